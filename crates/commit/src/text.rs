//! Text that may be only partly known before the command runs.
//!
//! It is an ordinary string in which a marker stands for what is missing, so it can be joined,
//! split and even parsed as a script like any other.

/// Stands for any text at all. No shell word can hold a NUL.
pub const HOLE: &str = "\0";

/// Starts a name that the system makes up, such as a temporary file's. It is no part of a
/// judged subject, yet it leads to the same file each time.
pub const NAME: &str = "\u{1}";

/// A hole that is exactly one argument, as `"$file"` is. A bare one at the start of an argument
/// may stand for any number of them.
pub const ONE_ARGUMENT: &str = "\u{1}\0";

/// Whether `text` is empty, if that is known.
pub fn is_empty(text: &str) -> Option<bool> {
    (!text.starts_with(HOLE) && !text.starts_with(ONE_ARGUMENT)).then_some(text.is_empty())
}

/// The start of `text`, as far as it is certain.
pub fn known_start(text: &str) -> &str {
    memchr::memchr2(0, 1, text.as_bytes()).map_or(text, |end| &text[..end])
}

pub fn is_known(text: &str) -> bool {
    known_start(text).len() == text.len()
}

/// What is certain of a text that is either `one` or `other`.
pub fn either(one: &str, other: &str) -> String {
    if one == other {
        return one.to_owned();
    }
    let same = known_start(one).chars().zip(other.chars()).take_while(|(a, b)| a == b);
    same.map(|(shared, _)| shared).chain(HOLE.chars()).collect()
}

/// A file's bytes as text, without a byte order mark.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned()
}

/// The dialects of backslash escapes. They differ in octal numbers and in quotes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Escapes {
    /// `$'…'` and printf's format.
    C,
    /// `echo -e` and printf's `%b`.
    Echo,
}

/// Decodes backslash escapes. The rest of the text is unknown after one that cuts it short.
pub fn unescape(mut text: &str, dialect: Escapes) -> String {
    let mut decoded = String::new();
    while let Some((plain, escape)) = text.split_once('\\') {
        decoded.push_str(plain);
        let Some((character, length)) = escaped(escape, dialect) else { return decoded + HOLE };
        decoded.push(character);
        text = &escape[length..];
    }
    decoded + text
}

/// The character that a backslash before `escape` makes, and how many bytes of it that takes.
fn escaped(escape: &str, dialect: Escapes) -> Option<(char, usize)> {
    let number = |skip: usize, radix: u32, most: usize, below: u32| {
        let digits = escape[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let code = u32::from_str_radix(&escape[skip..skip + digits], radix).ok()?;
        // A lone byte above ASCII is a piece of a character.
        let character = char::from_u32(code).filter(|_| (2..below).contains(&code))?;
        Some((character, skip + digits))
    };
    let character = match (escape.chars().next(), dialect) {
        (Some('n'), _) => '\n',
        (Some('t'), _) => '\t',
        (Some('r'), _) => '\r',
        (Some('a'), _) => '\x07',
        (Some('b'), _) => '\x08',
        (Some('v'), _) => '\x0b',
        (Some('f'), _) => '\x0c',
        (Some('e' | 'E'), _) => '\x1b',
        (Some('\\'), _) => '\\',
        (Some(quote @ ('\'' | '"' | '?')), Escapes::C) => quote,
        (Some('x'), _) => return number(1, 16, 2, 0x80),
        (Some('u'), _) => return number(1, 16, 4, u32::MAX),
        (Some('U'), _) => return number(1, 16, 8, u32::MAX),
        (Some('0'), Escapes::Echo) => return number(1, 8, 3, 0x80),
        (Some('0'..='7'), Escapes::C) => return number(0, 8, 3, 0x80),
        (Some('c' | '1'..='7'), _) => return None,
        _ => return Some(('\\', 0)),
    };
    Some((character, 1))
}
