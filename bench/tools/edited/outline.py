"""Reads a JSON list of Python texts, and writes the outline of each as CPython sees it."""

import ast
import json
import sys


def outline(text):
    try:
        tree = ast.parse(text)
    except SyntaxError:
        return None
    statements, strings = [], []
    for node in ast.walk(tree):
        if isinstance(node, (ast.Constant, ast.JoinedStr)):
            strings += range(node.lineno, node.end_lineno) if is_one_literal(text, node) else []
        elif isinstance(node, ast.stmt):
            first = min([node, *getattr(node, "decorator_list", [])], key=lambda it: it.lineno)
            statements.append(
                {
                    "start": first.lineno - 1,
                    "end": node.end_lineno,
                    "column": node.col_offset,
                    "endColumn": node.end_col_offset,
                    "movable": isinstance(node, (ast.Assign, ast.For, ast.With, ast.Raise, ast.Try)),
                }
            )
    return {"statements": statements, "strings": strings, "meaning": ast.dump(tree)}


def is_one_literal(text, node):
    """Strings that are only written side by side have code between their lines."""
    if node.lineno == node.end_lineno:
        return False
    first = text.split("\n", node.lineno)[node.lineno - 1]
    return '"""' in first or "'''" in first or first.rstrip().endswith("\\")


json.dump([outline(text) for text in json.load(sys.stdin.buffer)], sys.stdout)
