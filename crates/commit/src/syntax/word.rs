//! Words: their quoting, and the expansions in them.

use std::ops::Range;

use tree_sitter::Node;

use super::tree::{Parameter, Part, Piece, Word};
use super::{Reader, children, mask, name_length, parse_inner, parse_masked};
use crate::text::{Escapes, HOLE, unescape};

/// What may follow the name in `${…}`. Each comes before any shorter one that starts it.
const OPERATORS: [&str; 19] = [
    ":-", ":=", ":+", ":?", "##", "%%", "//", "^^", ",,", "-", "=", "+", "?", "#", "%", "/", "^",
    ",", ":",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    None,
    Double,
    Document,
}

impl Quoting {
    fn escapes(self, character: char) -> bool {
        match character {
            '$' | '`' | '\\' => true,
            '"' => self != Self::Document,
            _ => self == Self::None,
        }
    }
}

impl Reader<'_> {
    pub(super) fn word(&mut self, node: Node) -> Option<Word> {
        let mut word = Word::new();
        let segments = self.segments.take();
        self.span(&mut word, node.byte_range(), vec![node], Quoting::None)?;
        self.segments = segments;
        Some(word)
    }

    /// Text in which expansions work and quotes are plain characters, as in a heredoc's body.
    pub(super) fn document(&mut self, text: &str) -> Word {
        let mut word = Word::new();
        let read = self.deeper(|outer| {
            if !text.contains("$(") && !text.contains("${") {
                return outer.plain(&mut word, text, Quoting::Document);
            }
            let source = format!("\"{text}\"");
            let masked = mask::document(&source, outer.bounds.nesting)?;
            let tree = parse_masked(&masked, outer.bounds)?;
            let string = tree.root_node().descendant_for_byte_range(0, source.len())?;
            let mut reader = Reader::new(&source, &masked, outer.bounds);
            reader.span(&mut word, 1..source.len() - 1, children(string), Quoting::Document)
        });
        if read.is_none() {
            word.push(Part::literal(HOLE, true));
        }
        word
    }

    /// Reads the quotations and expansions among `nodes`, and the rest of `range` as plain text.
    fn span(
        &mut self,
        word: &mut Word,
        range: Range<usize>,
        mut nodes: Vec<Node>,
        quoting: Quoting,
    ) -> Option<()> {
        let mut at = range.start;
        nodes.reverse();
        while let Some(node) = nodes.pop() {
            match node.kind() {
                "concatenation" | "command_name" => nodes.extend(children(node).into_iter().rev()),
                "string"
                | "raw_string"
                | "ansi_c_string"
                | "expansion"
                | "command_substitution"
                | "process_substitution"
                | "arithmetic_expansion" => {
                    self.plain(word, self.source.get(at..node.start_byte())?, quoting)?;
                    self.construct(word, node, quoting != Quoting::None)?;
                    at = node.end_byte();
                }
                "subshell" | "array" => return None,
                _ => {}
            }
        }
        self.plain(word, self.source.get(at..range.end)?, quoting)
    }

    fn construct(&mut self, word: &mut Word, node: Node, quoted: bool) -> Option<()> {
        let text = self.text(node)?;
        let inside = |open: &str, close: &str| text.strip_prefix(open)?.strip_suffix(close);
        let part = |piece| Part { quoted, piece };
        let part = match node.kind() {
            "string" if text == "\"\"" => Part::literal("", true),
            "string" => {
                let range = node.start_byte() + 1..node.end_byte() - 1;
                return self.span(word, range, children(node), Quoting::Double);
            }
            "raw_string" => Part::literal(inside("'", "'")?, true),
            "ansi_c_string" => Part::literal(unescape(inside("$'", "'")?, Escapes::C), true),
            "expansion" => part(self.parameter(inside("${", "}")?)),
            "arithmetic_expansion" => part(Piece::Arithmetic(inside("$((", "))")?.to_owned())),
            _ => {
                let script = self.deeper(|inner| inner.script(children(node)))?;
                part(if text.starts_with('$') {
                    Piece::Output(script)
                } else {
                    Piece::OutputFile(script)
                })
            }
        };
        word.push(part);
        Some(())
    }

    /// Text with backslashes, backticks and `$name` in it.
    fn plain(&mut self, word: &mut Word, mut text: &str, quoting: Quoting) -> Option<()> {
        let quoted = quoting != Quoting::None;
        while let Some(at) = memchr::memchr3(b'\\', b'`', b'$', text.as_bytes()) {
            if at > 0 {
                word.push(Part::literal(&text[..at], quoted));
            }
            let (sign, rest) = text[at..].split_at(1);
            let mut length = 0;
            match (sign, rest.chars().next()) {
                ("\\", Some('\n')) => length = 1,
                ("\\", Some(next)) if quoting.escapes(next) => {
                    length = next.len_utf8();
                    word.push(Part::literal(next, true));
                }
                ("`", _) => {
                    let end = mask::find_unescaped(rest.as_bytes(), b'`')?;
                    word.push(Part { quoted, piece: self.backticks(&rest[..end]) });
                    length = end + 1;
                }
                // `$"…"` and `$[…]`.
                ("$", None) if !quoted => word.push(Part::literal(HOLE, true)),
                ("$", Some('[')) => word.push(Part::literal(HOLE, true)),
                ("$", _) if parameter_length(rest) > 0 => {
                    length = parameter_length(rest);
                    word.push(Part { quoted, piece: self.parameter(&rest[..length]) });
                }
                _ => word.push(Part::literal(sign, true)),
            }
            text = &rest[length..];
        }
        if !text.is_empty() {
            word.push(Part::literal(text, quoted));
        }
        Some(())
    }

    fn backticks(&mut self, source: &str) -> Piece {
        // They have an escaping of their own, which few get right.
        let source = Some(source).filter(|source| !source.contains('\\'));
        let script = self.deeper(|inner| parse_inner(source?, inner.bounds));
        script.map_or_else(|| Piece::Literal(HOLE.into()), Piece::Output)
    }

    /// The inside of `${…}`.
    fn parameter(&mut self, text: &str) -> Piece {
        let prefix = text
            .chars()
            .next()
            .filter(|sign| matches!(sign, '#' | '!') && name_length(&text[1..]) > 0);
        let text = &text[usize::from(prefix.is_some())..];
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (name, mut rest) = text.split_at(parameter_length(text).max(digits));
        let mut parameter = Parameter { prefix, name: name.to_owned(), ..Parameter::default() };
        if let Some((index, after)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            parameter.index = Some(self.document(index));
            rest = after;
        }
        if !rest.is_empty() {
            let operator = OPERATORS.into_iter().find(|operator| rest.starts_with(operator));
            let Some(operator) = operator else { return Piece::Literal(HOLE.into()) };
            let operand = &rest[operator.len()..];
            let quoted = operand.strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
            let operand = quoted.unwrap_or(operand);
            let is_simple = !operand.contains(['"', '\'', '\\', '~']);
            parameter.operator = operator;
            parameter.operand = self.document(if is_simple { operand } else { HOLE });
        }
        Piece::Parameter(parameter)
    }
}

/// The length of the parameter's name that follows a `$`.
fn parameter_length(text: &str) -> usize {
    let is_special =
        text.starts_with(|first: char| first.is_ascii_digit() || "@*#?$!-".contains(first));
    if is_special { 1 } else { name_length(text) }
}
