// The outline of a JavaScript or TypeScript text, as TypeScript's parser sees it.
import ts from "typescript";

const LOGICAL = [ts.SyntaxKind.AmpersandAmpersandToken, ts.SyntaxKind.BarBarToken];

/** Parentheses, and the inner `&&` of `a && (b && c)`: the tree around them holds all of the meaning. */
function isOnlyGrouping(node) {
  if (ts.isParenthesizedExpression(node) || ts.isParenthesizedTypeNode(node)) return true;
  const operator = node.operatorToken?.kind;
  return (
    LOGICAL.includes(operator) &&
    ts.walkUpParenthesizedExpressions(node.parent).operatorToken?.kind === operator
  );
}

export function outlineScript(text, extension) {
  const file = ts.createSourceFile(`file${extension}`, text, ts.ScriptTarget.Latest, true);
  if (file.parseDiagnostics.length > 0) return null;
  const [statements, strings, meaning] = [[], [], []];

  function visit(node) {
    const start = file.getLineAndCharacterOfPosition(node.getStart());
    const end = file.getLineAndCharacterOfPosition(node.end);
    if ((ts.isStatement(node) && !ts.isBlock(node)) || ts.isClassElement(node)) {
      statements.push({
        start: start.line,
        end: end.line + 1,
        column: start.character,
        endColumn: end.character,
        movable: ts.isBlock(node.parent),
      });
    }
    if (ts.isTemplateLiteralToken(node) || ts.isStringLiteral(node)) {
      for (let line = start.line + 1; line <= end.line; line++) strings.push(line);
    }
    if (ts.isEmptyStatement(node) || ts.isSemicolonClassElement(node)) return;
    if (isOnlyGrouping(node)) return ts.forEachChild(node, visit);
    // A key means the same with and without quotes.
    const kind = node.parent?.name === node ? "name" : node.kind;
    meaning.push(kind, node === file ? "" : node.text, node.operator, node.flags & ts.NodeFlags.BlockScoped);
    ts.forEachChild(node, visit);
    meaning.push("end");
  }

  visit(file);
  return { statements, strings, meaning: meaning.join(" ") };
}
