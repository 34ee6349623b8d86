//! Reads a JavaScript or TypeScript config without running it, if all it does is export a literal.

use serde_json::Value;

const TYPES_PACKAGE: &str = "@commitlint/types";
const SEVERITIES: [(&str, &str); 3] = [
    ("RuleConfigSeverity.Disabled", "0"),
    ("RuleConfigSeverity.Warning", "1"),
    ("RuleConfigSeverity.Error", "2"),
];

pub fn exported(source: &str) -> Option<Value> {
    let source = skip_preamble(source);
    let (start, end) = (source.find('{')?, source.rfind('}')? + 1);
    let (before, mut after) = (tokens(&source[..start]), tokens(&source[end..]));
    if let ["satisfies" | "as", _, ..] = after[..] {
        after.drain(..2);
    }
    let is_exported = match (&before[..], &after[..]) {
        (["export", "default"] | ["module.exports"], []) => true,
        (
            ["const", name] | ["const", name, _],
            ["export", "default", same] | ["module.exports", same],
        ) => name == same,
        _ => false,
    };
    let literal = source.get(start..end).filter(|_| is_exported)?.to_owned();
    json5::from_str(
        &SEVERITIES.iter().fold(literal, |text, (name, level)| text.replace(name, level)),
    )
    .ok()
}

fn tokens(code: &str) -> Vec<&str> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let words = lines.flat_map(|line| line.split([' ', '\t', ';', ':', '=']));
    words.filter(|word| !word.is_empty()).collect()
}

/// Passes over comments, `"use strict"` and imports of commitlint's types.
fn skip_preamble(mut source: &str) -> &str {
    loop {
        source = source.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
        let rest = if source.starts_with("//") {
            source.split_once('\n').map(|(_, rest)| rest)
        } else if source.starts_with("/*") {
            source.split_once("*/").map(|(_, rest)| rest)
        } else {
            match source.splitn(3, ['"', '\'']).collect::<Vec<_>>()[..] {
                ["", "use strict", rest] => Some(rest),
                [start, TYPES_PACKAGE, rest] if start.starts_with("import ") => Some(rest),
                _ => None,
            }
        };
        match rest {
            Some(rest) => source = rest,
            None => return source,
        }
    }
}
