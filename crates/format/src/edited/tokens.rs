//! Cutting a text into tokens. This only has to be nearly right: where it errs, the formatter
//! rejects the result and the edit stays as written.

use super::language::Language;
use super::literals;

/// What a token is, as far as layout goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Sign,
    /// A comma, a semicolon or a backslash, which formatters add and remove freely.
    Separator,
    Open,
    Close,
    String,
    /// Text that a formatter may take for code in another language, such as a template literal.
    Embedded,
    Comment,
}

/// A piece of the text with no layout in it.
#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
    /// A hash that is the same however a formatter spells the token.
    pub key: u32,
}

/// Whether `byte` can be part of a name or a number.
pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// The tokens of `text`, which hold all of it but the white space between them.
pub fn tokens(language: Language, text: &str) -> Vec<Token> {
    let mut lexer = Lexer { language, text, previous: "", braces: Vec::new(), heredoc: None };
    let mut tokens = Vec::with_capacity(text.len() / 5);
    let mut start = 0;
    while let Some(&byte) = text.as_bytes().get(start) {
        if byte.is_ascii_whitespace() && (byte != b'\n' || lexer.heredoc.is_none()) {
            start += 1;
            continue;
        }
        let (kind, length) = lexer.token_at(start);
        // A string that is never closed leaves the last line breaks alone.
        let bytes = &text.as_bytes()[start..start + length];
        let Some(last) = bytes.iter().rposition(|&byte| byte != b'\n') else { break };
        let end = start + last + 1;
        if kind != Kind::Comment {
            lexer.previous = &text[start..end];
        }
        let key = if kind == Kind::Embedded { 0 } else { lexer.key(&text[start..end]) };
        tokens.push(Token { kind, start, end, key });
        start = end;
    }
    tokens
}

/// How many of the first `bytes` belong together.
fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| belongs(byte)).count()
}

struct Lexer<'a> {
    language: Language,
    text: &'a str,
    /// The last token that was no comment.
    previous: &'a str,
    /// For each open brace, whether it is the `${` of a template literal.
    braces: Vec<bool>,
    /// The closing word of the here-document that starts on the next line.
    heredoc: Option<&'a str>,
}

impl Lexer<'_> {
    fn token_at(&mut self, at: usize) -> (Kind, usize) {
        let (language, rest) = (self.language, &self.text[at..]);
        let bytes = rest.as_bytes();
        // Most tokens are names, and only Rust has strings that start like one.
        if bytes[0].is_ascii_alphanumeric()
            && !matches!(language, Language::Rust | Language::Markdown)
        {
            return (Kind::Word, run(bytes, is_word_byte));
        }
        if let Some(length) = literals::comment(language, self.text, at) {
            return (Kind::Comment, length);
        }
        if let Some(length) = literals::string(language, self.text, at, self.previous) {
            let embedded = language == Language::Markdown;
            return (if embedded { Kind::Embedded } else { Kind::String }, length);
        }
        match (language, bytes[0]) {
            (Language::Markdown, sign) if sign == b'_' || !is_word_byte(sign) => {
                (Kind::Sign, run(bytes, |byte| byte == sign))
            }
            (Language::Markdown, _) => {
                (Kind::Word, run(bytes, |byte| is_word_byte(byte) && byte != b'_'))
            }
            (Language::Script, sign @ (b'`' | b'}'))
                if sign == b'`' || self.braces.pop() == Some(true) =>
            {
                let length = literals::template_piece(bytes);
                if rest[..length].ends_with("${") {
                    self.braces.push(true);
                }
                (Kind::Embedded, length)
            }
            (Language::Script, b'{') => {
                self.braces.push(false);
                (Kind::Open, 1)
            }
            (Language::Shell, b'\n') => {
                let word = self.heredoc.take();
                (Kind::String, literals::through_line(rest, |line| Some(line) == word))
            }
            (Language::Shell, b'<') => {
                self.heredoc = self.heredoc.or_else(|| literals::heredoc_word(rest));
                (Kind::Sign, run(bytes, |byte| byte == b'<'))
            }
            (Language::Shell, b'\\') if bytes.get(1).is_some_and(u8::is_ascii_punctuation) => {
                (Kind::Sign, 2)
            }
            (_, b'(' | b'[' | b'{') => (Kind::Open, 1),
            (_, b')' | b']' | b'}') => (Kind::Close, 1),
            (_, b',' | b';' | b'\\') => (Kind::Separator, 1),
            (_, byte) if is_word_byte(byte) => (Kind::Word, run(bytes, is_word_byte)),
            _ => (Kind::Sign, 1),
        }
    }

    /// FNV-1a over what formatters leave alone: not case, white space, quotes or escapes.
    fn key(&self, token: &str) -> u32 {
        let token = match (self.language, token.as_bytes()) {
            (Language::Markdown, [b'*' | b'_' | b'-' | b'+', ..]) => "*",
            _ => token,
        };
        let kept = |byte: &u8| !byte.is_ascii_whitespace() && !matches!(byte, b'\'' | b'"' | b'\\');
        token.bytes().filter(kept).fold(0x811c_9dc5, |hash, byte| {
            (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193)
        })
    }
}
