//! Hides from tree-sitter-bash what it misreads.
//!
//! It goes wrong on two heredocs in a line, a `;` after a heredoc's opening, an indented or longer
//! terminator, a backslash at the start of a word or a line continuation within one, and the
//! expressions of `[ ]`. So it gets a copy of the same length in which a heredoc is a plain `<`
//! redirection and all literal text is filler. Its nodes then point at the real text.

use std::collections::HashMap;
use std::ops::Range;

use super::MAX_TOKENS;

const FILLER: u8 = b'.';
const BEFORE_A_COMMAND: [&[u8]; 8] =
    [b"if", b"then", b"elif", b"else", b"while", b"until", b"do", b"!"];

pub struct Masked {
    pub bytes: Vec<u8>,
    /// What the `<` at each offset really is.
    pub here: HashMap<usize, Here>,
}

pub enum Here {
    String,
    Document { body: Range<usize>, expands: bool, strips_tabs: bool },
}

pub fn script(source: &str, nesting: usize) -> Option<Masked> {
    let mut scanner = Scanner::new(source, nesting);
    scanner.code(false)?;
    Some(scanner.masked)
}

/// Masks a heredoc's body, which `source` holds between two added double quotes.
pub fn document(source: &str, nesting: usize) -> Option<Masked> {
    let mut scanner = Scanner::new(source, nesting);
    scanner.at = 1;
    while scanner.at < source.len() - 1 {
        scanner.literal_or_expansion()?;
    }
    (scanner.at < source.len()).then_some(scanner.masked)
}

struct Scanner<'a> {
    source: &'a [u8],
    at: usize,
    nesting: usize,
    tokens: usize,
    masked: Masked,
}

/// A heredoc whose body starts on the next line.
struct Opening {
    offset: usize,
    delimiter: Vec<u8>,
    expands: bool,
    strips_tabs: bool,
}

impl<'a> Scanner<'a> {
    fn new(source: &'a str, nesting: usize) -> Self {
        let masked = Masked { bytes: source.into(), here: HashMap::new() };
        Self { source: source.as_bytes(), at: 0, nesting, tokens: 0, masked }
    }

    fn rest(&self) -> &'a [u8] {
        &self.source[self.at..]
    }

    fn hide(&mut self, length: usize, with: u8) -> Option<()> {
        self.masked.bytes.get_mut(self.at..self.at + length)?.fill(with);
        self.at += length;
        Some(())
    }

    fn count_token(&mut self) -> Option<()> {
        self.tokens += 1;
        (self.tokens <= MAX_TOKENS).then_some(())
    }

    fn deeper(&mut self, skip: usize, scan: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.count_token()?;
        self.nesting = self.nesting.checked_sub(1)?;
        self.at += skip;
        scan(self)?;
        self.nesting += 1;
        Some(())
    }

    /// Commands, up to the end or past the `)` that closes them.
    fn code(&mut self, enclosed: bool) -> Option<()> {
        let mut openings = Vec::new();
        let mut open_cases = 0_usize;
        let (mut at_command, mut in_test, mut piped) = (true, false, false);
        loop {
            if !matches!(self.rest(), [] | [b' ' | b'\t' | b'\n', ..]) {
                self.count_token()?;
            }
            match self.rest() {
                [] => return (!enclosed && openings.is_empty()).then_some(()),
                [b' ' | b'\t', ..] => self.at += 1,
                [b'\\', b'\n', ..] => self.hide(2, b' ')?,
                rest @ [b'#', ..] => self.hide(line_length(rest), b' ')?,
                [b'\n', ..] if in_test => self.hide(1, b' ')?,
                [b'&' | b'|' | b'(' | b')' | b'<' | b'>', ..] if in_test => self.hide(1, FILLER)?,
                [b'\n', rest @ ..] => {
                    // After a long pipeline, the next line can be taken for more arguments.
                    let ends_pipeline = piped && !at_command && !rest.starts_with(b";");
                    self.hide(1, if ends_pipeline { b';' } else { b'\n' })?;
                    for opening in openings.drain(..) {
                        self.body(opening, enclosed)?;
                    }
                    (at_command, piped) = (true, false);
                }
                [b'<', b'<', b'<', ..] => {
                    self.masked.here.insert(self.at, Here::String);
                    self.at += 1;
                    self.hide(2, b' ')?;
                }
                [b'<', b'<', ..] => openings.push(self.opening()?),
                [b'<' | b'>', b'&' | b'|', ..] | [b'&', b'>', ..] => self.at += 2,
                [b'<' | b'>', ..] => self.at += 1,
                [b'(', b'(', ..] => self.deeper(2, Self::arithmetic)?,
                [b'(', ..] => self.deeper(1, |inner| inner.code(true))?,
                [b')', ..] if open_cases == 0 => {
                    self.at += 1;
                    return (enclosed && openings.is_empty()).then_some(());
                }
                [operator @ (b';' | b'&' | b'|' | b')'), ..] => {
                    self.at += 1;
                    at_command = true;
                    piped = *operator == b'|' || (piped && *operator == b'&');
                }
                _ => {
                    let start = self.at;
                    let word = self.word()?;
                    match word {
                        b"]]" => in_test = false,
                        b"{" | b"}" => self.masked.bytes[start] = word[0],
                        _ if !at_command => {}
                        b"!" => self.masked.bytes[start] = b'!',
                        b"[[" => in_test = true,
                        b"case" => open_cases += 1,
                        b"esac" => open_cases = open_cases.saturating_sub(1),
                        b"time" | b"-p" => {
                            self.masked.bytes[start..self.at].fill(b' ');
                            continue;
                        }
                        _ => {}
                    }
                    at_command = word == b"{" || (at_command && BEFORE_A_COMMAND.contains(&word));
                }
            }
        }
    }

    fn word(&mut self) -> Option<&'a [u8]> {
        let start = self.at;
        loop {
            match self.rest() {
                []
                | [b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'<' | b'>', ..] => {
                    return Some(&self.source[start..self.at]);
                }
                [b'=', ..] | [b'+', b'=', ..] if self.at > start => self.at += 1,
                [byte, ..] if byte.is_ascii_alphanumeric() || *byte == b'_' => self.at += 1,
                _ => self.quotation_or_other()?,
            }
        }
    }

    fn quotation_or_other(&mut self) -> Option<()> {
        match self.rest() {
            [b'\'', rest @ ..] => self.hide_between(1, memchr::memchr(b'\'', rest)?),
            [b'$', b'\'', rest @ ..] => self.hide_between(2, find_unescaped(rest, b'\'')?),
            [b'"', ..] => self.deeper(1, |inner| {
                while *inner.rest().first()? != b'"' {
                    inner.literal_or_expansion()?;
                }
                inner.at += 1;
                Some(())
            }),
            _ => self.literal_or_expansion(),
        }
    }

    fn hide_between(&mut self, opening: usize, length: usize) -> Option<()> {
        self.count_token()?;
        self.at += opening;
        self.hide(length, FILLER)?;
        self.at += 1;
        Some(())
    }

    fn literal_or_expansion(&mut self) -> Option<()> {
        match self.rest() {
            [b'\\', _, ..] | [b'$', b'$', ..] => self.hide(2, FILLER),
            [b'`', rest @ ..] => {
                self.count_token()?;
                self.hide(find_unescaped(rest, b'`')? + 2, FILLER)
            }
            [b'$', b'(', b'(', ..] => self.deeper(3, Self::arithmetic),
            [b'$', b'(', ..] => self.deeper(2, |inner| inner.code(true)),
            [b'$', b'{', ..] => self.deeper(2, |inner| {
                let start = inner.at;
                while *inner.rest().first()? != b'}' {
                    inner.quotation_or_other()?;
                }
                inner.masked.bytes[start..inner.at].fill(b'x');
                inner.at += 1;
                Some(())
            }),
            _ => self.hide(1, FILLER),
        }
    }

    /// The inside of `((…))`, past its end.
    fn arithmetic(&mut self) -> Option<()> {
        let mut open = 0_usize;
        while open > 0 || !self.rest().starts_with(b"))") {
            let byte = *self.rest().first()?;
            open = (open + usize::from(byte == b'(')).checked_sub(usize::from(byte == b')'))?;
            self.hide(1, if byte == b';' { b';' } else { b'1' })?;
        }
        self.at += 2;
        Some(())
    }

    fn opening(&mut self) -> Option<Opening> {
        let offset = self.at;
        let strips_tabs = self.rest().starts_with(b"<<-");
        self.at += 2 + usize::from(strips_tabs);
        self.at += self.rest().iter().take_while(|byte| b" \t".contains(byte)).count();
        let word = self.word().filter(|word| !word.is_empty())?;
        self.masked.bytes[offset + 1..self.at].fill(FILLER);
        let delimiter: Vec<u8> =
            word.iter().copied().filter(|byte| !b"'\"\\".contains(byte)).collect();
        Some(Opening { offset, expands: delimiter.len() == word.len(), delimiter, strips_tabs })
    }

    fn body(&mut self, opening: Opening, enclosed: bool) -> Option<()> {
        let Opening { offset, delimiter, expands, strips_tabs } = opening;
        let start = self.at;
        loop {
            let line = &self.rest()[..line_length(self.rest())];
            let tabs = line.iter().take_while(|byte| strips_tabs && **byte == b'\t').count();
            if let Some(after) = line[tabs..].strip_prefix(delimiter.as_slice())
                && (after.is_empty() || (enclosed && after.trim_ascii_start().starts_with(b")")))
            {
                let body = start..self.at;
                self.masked.here.insert(offset, Here::Document { body, expands, strips_tabs });
                let ends_line = after.is_empty() && self.rest().len() > line.len();
                return self.hide(line.len() - after.len() + usize::from(ends_line), b' ');
            }
            self.hide(line.len() + 1, b' ')?;
        }
    }
}

fn line_length(text: &[u8]) -> usize {
    memchr::memchr(b'\n', text).unwrap_or(text.len())
}

/// The offset of the first `wanted` that no backslash escapes.
pub fn find_unescaped(text: &[u8], wanted: u8) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr2(wanted, b'\\', text.get(at..)?)?;
        if text[at] == wanted {
            return Some(at);
        }
        at += 2;
    }
}
