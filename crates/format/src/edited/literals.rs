//! Where a string or a comment ends. One that is never closed runs as far as it could, so no text
//! is scanned twice.

use super::language::Language::{self, *};
use super::source::indent_of;
use super::tokens::is_word_byte;

/// Words after which JavaScript expects a value, so that `/` starts a regular expression.
const BEFORE_VALUE: [&str; 11] =
    ["return", "case", "typeof", "in", "of", "else", "void", "yield", "await", "from", "import"];

/// The length of the comment that starts at `at`, if one does.
pub fn comment(language: Language, text: &str, at: usize) -> Option<usize> {
    let (before, rest) = text.split_at(at);
    let starts_word = || before.bytes().next_back().is_none_or(|byte| byte.is_ascii_whitespace());
    match (language, rest.as_bytes()) {
        (Python | Toml, [b'#', ..]) => Some(line_length(rest)),
        (Shell | Yaml, [b'#', ..]) if starts_word() => Some(line_length(rest)),
        (Lua, [b'-', b'-', ..]) => {
            Some(long_bracket(&rest[2..]).map_or_else(|| line_length(rest), |length| 2 + length))
        }
        (Markdown, [b'<', b'!', b'-', b'-', ..]) => Some(through(rest, 4, "-->")),
        (Python | Toml | Shell | Yaml | Lua | Markdown, _) => None,
        // A URL in a style sheet or in the text of an element.
        (Script | Css, [b'/', b'/', ..])
            if ["http:", "https:", "url("].iter().any(|start| before.ends_with(start)) =>
        {
            None
        }
        (_, [b'/', b'/', ..]) => Some(line_length(rest)),
        (Rust, [b'/', b'*', ..]) => Some(nested_comment(rest.as_bytes())),
        (_, [b'/', b'*', ..]) => Some(through(rest, 2, "*/")),
        _ => None,
    }
}

/// The length of the string that starts at `at`, if one does. `previous` is the token before it.
pub fn string(language: Language, text: &str, at: usize, previous: &str) -> Option<usize> {
    let (before, rest) = text.split_at(at);
    let bytes = rest.as_bytes();
    let follows_word = || before.bytes().next_back().is_some_and(is_word_byte);
    let line_start = || before.trim_end_matches([' ', '\t']).bytes().next_back();
    let starts_line = || line_start().is_none_or(|byte| byte == b'\n');
    let one_line = || Some(quoted(bytes, &bytes[..1], false));
    let many_lines = || Some(quoted(bytes, &bytes[..1], true));
    match (language, bytes) {
        (Markdown, [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..]) if starts_line() => fence(rest),
        (Markdown, _) => None,

        (Yaml, [b'"' | b'\'', ..])
            if follows_word()
                || !(starts_line() || [":", "-", "[", "{", ","].contains(&previous)) =>
        {
            None
        }
        (Yaml, [b'|' | b'>', ..]) if before.ends_with(' ') => block_scalar(before, rest),

        (Toml, [b'\'', b'\'', b'\'', ..]) => Some(through(rest, 3, "'''")),
        (Python | Toml | C, [b'"', b'"', b'"', ..]) | (Python, [b'\'', b'\'', b'\'', ..]) => {
            Some(quoted(bytes, &bytes[..3], true))
        }
        (Shell | Toml | Yaml, [b'\'', ..]) if previous != "$" => Some(through(rest, 1, "'")),
        (Shell, [b'"', ..]) => Some(shell_string(bytes)),
        (Shell | Yaml, [b'"' | b'\'', ..]) | (Rust, [b'"', ..]) => many_lines(),

        (Rust, [b'r', b'"' | b'#', ..] | [b'b' | b'c', b'r', b'"' | b'#', ..]) => raw_rust(rest),
        // Otherwise it is a lifetime or a label.
        (Rust, [b'\'', ..]) => match rest.chars().take(3).collect::<Vec<_>>()[..] {
            [_, '\\', _] | [_, _, '\''] => one_line(),
            _ => None,
        },
        (Go, [b'`', ..]) => Some(through(rest, 1, "`")),
        (Lua, [b'[', ..]) => long_bracket(rest),
        (C, [b'"', ..]) if before.ends_with('R') => {
            let open = bytes.iter().take(18).position(|&byte| byte == b'(');
            let raw = |open| through(rest, open, &format!("){}\"", &rest[1..open]));
            open.map(raw).or_else(one_line)
        }
        // A separator in a number.
        (C, [b'\'', ..]) if follows_word() && previous.starts_with(char::is_numeric) => None,

        // An apostrophe in the text of an element.
        (Script, [b'\'', ..]) if follows_word() && !BEFORE_VALUE.contains(&previous) => None,
        // The value of an attribute may run over lines.
        (Script, [b'"', ..]) if before.ends_with('=') => many_lines(),
        (Script, [b'/', next, ..]) if *next != b'>' && expects_value(before, previous) => {
            Some(regular_expression(bytes))
        }
        (_, [b'"' | b'\'', ..]) => one_line(),
        _ => None,
    }
}

/// The length of a template literal's text, from its backtick or `}` through the next backtick or `${`.
pub fn template_piece(bytes: &[u8]) -> usize {
    let mut at = 1;
    while at < bytes.len() {
        match bytes[at..] {
            [b'`', ..] => return at + 1,
            [b'$', b'{', ..] => return at + 2,
            [b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
    bytes.len()
}

/// The word that will end the here-document that `rest` announces.
pub fn heredoc_word(rest: &str) -> Option<&str> {
    let rest = rest.strip_prefix("<<")?;
    let word = rest.trim_start_matches(['-', ' ', '\'', '"', '\\']);
    let length = word.bytes().take_while(|&byte| is_word_byte(byte) || byte == b'-').count();
    word.starts_with(|c: char| c.is_alphabetic() || c == '_').then(|| &word[..length])
}

/// The length of `rest` through the first later line that `closes` accepts.
pub fn through_line(rest: &str, closes: impl Fn(&str) -> bool) -> usize {
    let mut end = line_length(rest);
    for line in rest.split('\n').skip(1) {
        end += 1 + line.len();
        if closes(line.trim()) {
            break;
        }
    }
    end
}

fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

fn through(rest: &str, skip: usize, close: &str) -> usize {
    rest[skip..].find(close).map_or(rest.len(), |at| skip + at + close.len())
}

fn quoted(bytes: &[u8], quote: &[u8], many_lines: bool) -> usize {
    let mut at = quote.len();
    while at < bytes.len() {
        match bytes[at] {
            b'\\' => at += 2,
            b'\n' if !many_lines => return at,
            _ if bytes[at..].starts_with(quote) => return at + quote.len(),
            _ => at += 1,
        }
    }
    bytes.len()
}

/// Quotes inside `$(…)` and `${…}` do not end a shell's string.
fn shell_string(bytes: &[u8]) -> usize {
    let mut closers = vec![b'"'];
    let mut at = 1;
    while let Some(&closer) = closers.last()
        && at < bytes.len()
    {
        let mut length = 1;
        match (closer, &bytes[at..]) {
            (_, [byte, ..]) if *byte == closer => closers.truncate(closers.len() - 1),
            (b'\'', _) => {}
            (_, [b'\\', ..]) => length = 2,
            (_, [b'$', open @ (b'(' | b'{'), ..]) => {
                closers.push(if *open == b'(' { b')' } else { b'}' });
                length = 2;
            }
            (b')', [b'(', ..]) => closers.push(b')'),
            (_, [quote @ b'"', ..]) | (b')', [quote @ b'\'', ..]) => closers.push(*quote),
            _ => {}
        }
        at += length;
    }
    at.min(bytes.len())
}

fn nested_comment(bytes: &[u8]) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < bytes.len() {
        (depth, at) = match bytes[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    at
}

fn raw_rust(rest: &str) -> Option<usize> {
    let hashes = rest.trim_start_matches(['b', 'c', 'r']);
    let body = hashes.trim_start_matches('#').strip_prefix('"')?;
    let close = format!("\"{}", &hashes[..hashes.len() - body.len() - 1]);
    Some(through(rest, rest.len() - body.len(), &close))
}

fn long_bracket(rest: &str) -> Option<usize> {
    let body = rest.strip_prefix('[')?.trim_start_matches('=').strip_prefix('[')?;
    let opening = rest.len() - body.len();
    Some(through(rest, opening, &rest[..opening].replace('[', "]")))
}

fn fence(rest: &str) -> Option<usize> {
    let mark = rest.chars().next()?;
    let info = rest[..line_length(rest)].trim_start_matches(mark);
    let length = line_length(rest) - info.len();
    let closes = |line: &str| line.len() >= length && line.chars().all(|c| c == mark);
    (!info.contains('`')).then(|| through_line(rest, closes))
}

fn block_scalar(before: &str, rest: &str) -> Option<usize> {
    let after = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit() || "+- ".contains(c));
    if !after.starts_with(['\n', '#']) {
        return None;
    }
    let key_line = before.rsplit('\n').next()?;
    let mut least = indent_of(key_line).len() + 1;
    let (mut at, mut end) = (line_length(rest), line_length(rest));
    for line in rest.split('\n').skip(1) {
        at += 1 + line.len();
        if line.trim().is_empty() {
            continue;
        }
        if indent_of(line).len() < least {
            break;
        }
        if end == line_length(rest) {
            least = indent_of(line).len();
        }
        end = at;
    }
    Some(end)
}

fn expects_value(before: &str, previous: &str) -> bool {
    match previous.as_bytes() {
        [] => true,
        [b'>'] => before.trim_end().ends_with("=>"),
        [sign] => b"([{,;=:?!&|+".contains(sign),
        _ => BEFORE_VALUE.contains(&previous),
    }
}

fn regular_expression(bytes: &[u8]) -> usize {
    let (mut at, mut in_class) = (1, false);
    while at < bytes.len() {
        match bytes[at] {
            b'\n' => return at,
            b'/' if !in_class => return at + 1,
            b'\\' => at += 1,
            bracket @ (b'[' | b']') => in_class = bracket == b'[',
            _ => {}
        }
        at += 1;
    }
    bytes.len()
}
