//! Sparing the insides of strings and comments.

use std::borrow::Cow;

use super::align::Alignment;
use super::change::Change;
use super::language::Language;
use super::tokens::Kind;

/// A formatted token on a row indented by `indent`. The inside of a string or a comment of several
/// lines is the one that was written: the formatter's is laid out for another indentation.
/// Only fenced code that is all new is taken from the formatter.
pub fn spell<'a>(
    alignment: &Alignment<'a>,
    change: &Change,
    token: usize,
    indent: &str,
) -> Cow<'a, str> {
    let Alignment { edited, formatted, .. } = alignment;
    let (theirs, kind) = (formatted.word(token), formatted.tokens[token].kind);
    let Some(twin) = alignment.backward[token] else { return theirs.into() };
    let ours = edited.word(twin);
    if kind != Kind::Embedded && !ours.contains('\n') && !theirs.contains('\n') {
        return theirs.into();
    }
    let row = edited.row_of[twin];
    let was = edited.indent(row);
    if edited.language == Language::Markdown && kind == Kind::Embedded {
        // Its closing line may equal an old one by chance.
        let mut code = ours.lines().zip(edited.rows[row].lines.start..).skip(1);
        let is_text = |line: &str| !line.trim().trim_matches(['`', '~']).is_empty();
        if code.all(|(line, number)| change.wrote(number) || !is_text(line)) {
            return moved(theirs, formatted.indent(formatted.row_of[token]), indent).into();
        }
    }
    let is_starred = ours.lines().skip(1).all(|line| line.trim_start().starts_with('*'));
    if kind == Kind::Comment && is_starred && edited.language.has_braces() {
        let lines = ours.split('\n').zip(edited.rows[row].lines.start..).enumerate();
        let aligned = lines.map(|(index, (line, number))| {
            let stays = index == 0 || was == indent && !change.wrote(number);
            if stays { line.to_owned() } else { format!("{indent} {}", line.trim()) }
        });
        return aligned.collect::<Vec<_>>().join("\n").into();
    }

    let blanks = |text: &'a str| text.bytes().filter(u8::is_ascii_whitespace);
    let text = match (kind, ours.strip_prefix("'''").and_then(|it| it.strip_suffix("'''"))) {
        (Kind::String, _) if blanks(ours).eq(blanks(theirs)) => theirs.into(),
        (_, Some(body)) if theirs.starts_with('"') && !body.ends_with('"') => {
            format!(r#""""{body}""""#).into()
        }
        _ => Cow::from(ours),
    };
    let moves_with_row = match edited.language {
        Language::Yaml | Language::Markdown => true,
        Language::Rust | Language::Go | Language::C => kind == Kind::Comment,
        _ => edited.is_docstring(twin),
    };
    if moves_with_row && was != indent { moved(&text, was, indent).into() } else { text }
}

/// `text` with its later lines indented by `indent` in place of `was`.
fn moved(text: &str, was: &str, indent: &str) -> String {
    let lines = text.split('\n').enumerate().map(|(index, line)| match line.strip_prefix(was) {
        Some(rest) if index > 0 && !line.is_empty() => indent.to_owned() + rest,
        _ => line.to_owned(),
    });
    lines.collect::<Vec<_>>().join("\n")
}
