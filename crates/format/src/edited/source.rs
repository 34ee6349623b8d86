//! A text with its tokens, bracket pairs and rows.

use std::ops::Range;

use super::language::Language;
use super::tokens::{Kind, Token, tokens};

/// A line that is not blank, together with the lines that its strings and comments run on to.
#[derive(Clone, Debug)]
pub struct Row {
    pub tokens: Range<usize>,
    pub lines: Range<usize>,
    /// Where its indentation is in the text.
    indent: Range<usize>,
    /// The innermost bracket that is open at its first token, and not closed by it.
    pub within: Option<usize>,
}

/// A text whose lines end in LF.
#[derive(Debug)]
pub struct Source<'a> {
    pub language: Language,
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub rows: Vec<Row>,
    /// For each token, its row.
    pub row_of: Vec<usize>,
    /// For each token, the other bracket of its pair.
    pub partner: Vec<Option<usize>>,
}

/// The spaces and tabs that `line` starts with.
pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The columns that `indent` takes up.
pub fn width(indent: &str) -> usize {
    indent.bytes().fold(0, |at, byte| if byte == b'\t' { at + 8 - at % 8 } else { at + 1 })
}

impl<'a> Source<'a> {
    pub fn new(language: Language, text: &'a str) -> Self {
        let tokens = tokens(language, text);
        let mut rows = Vec::<Row>::new();
        let mut row_of = Vec::with_capacity(tokens.len());
        let mut brackets = Brackets { partner: vec![None; tokens.len()], ..Brackets::default() };
        let breaks = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
        let (mut line, mut read) = (0, 0);
        for (index, token) in tokens.iter().enumerate() {
            let sign = text.as_bytes()[token.start];
            if token.kind == Kind::Close {
                brackets.close(index, sign);
            }
            let gap = &text[read..token.start];
            let gap_breaks = breaks(gap);
            if gap_breaks > 0 || index == 0 {
                line += gap_breaks;
                let start = gap.rfind('\n').map_or(0, |at| read + at + 1);
                let indent = start..start + indent_of(&text[start..]).len();
                let within = brackets.open.last().map(|&(open, _)| open);
                rows.push(Row { tokens: index..index, lines: line..line, indent, within });
            }
            if token.kind == Kind::Open {
                brackets.open(index, sign);
            }
            if token.kind != Kind::Word {
                line += breaks(&text[token.start..token.end]);
            }
            read = token.end;
            row_of.push(rows.len() - 1);
            if let Some(row) = rows.last_mut() {
                (row.tokens.end, row.lines.end) = (index + 1, line + 1);
            }
        }
        Self { language, text, tokens, rows, row_of, partner: brackets.partner }
    }

    /// A token's text, or nothing past the end.
    pub fn word(&self, token: usize) -> &'a str {
        self.tokens.get(token).map_or("", |token| &self.text[token.start..token.end])
    }

    /// The nearest token before `token` that is no comment, within reason.
    pub fn code_before(&self, token: usize) -> Option<usize> {
        (0..token).rev().take(100).find(|&token| self.tokens[token].kind != Kind::Comment)
    }

    /// A row's first token.
    pub fn first(&self, row: usize) -> usize {
        self.rows[row].tokens.start
    }

    /// The kind of a row's first token.
    pub fn first_kind(&self, row: usize) -> Kind {
        self.tokens[self.first(row)].kind
    }

    /// Whether a row starts at `token`. The end of the text counts.
    pub fn starts_row(&self, token: usize) -> bool {
        self.row_of.get(token).is_none_or(|&row| self.first(row) == token)
    }

    /// Whether only a comment follows `token` in its row.
    pub fn ends_row(&self, token: usize) -> bool {
        self.starts_row(token + 1)
            || self.tokens[token + 1].kind == Kind::Comment && self.starts_row(token + 2)
    }

    /// The tokens of some rows.
    pub fn tokens_of(&self, rows: Range<usize>) -> Range<usize> {
        let at = |row| self.rows.get(row).map_or(self.tokens.len(), |row: &Row| row.tokens.start);
        at(rows.start)..at(rows.end)
    }

    /// The lines of one or more rows.
    pub fn lines_of(&self, rows: Range<usize>) -> Range<usize> {
        self.rows[rows.start].lines.start..self.rows[rows.end - 1].lines.end
    }

    /// The blank lines above a row; past the last row, those that end the text.
    pub fn gap_above(&self, row: usize) -> Range<usize> {
        let start = row.checked_sub(1).map_or(0, |above| self.rows[above].lines.end);
        start..self.rows.get(row).map_or_else(|| self.text.lines().count(), |row| row.lines.start)
    }

    /// A row's indentation.
    pub fn indent(&self, row: usize) -> &'a str {
        &self.text[self.rows[row].indent.clone()]
    }

    /// The columns by which the row of `token` is indented.
    pub fn depth(&self, token: usize) -> usize {
        width(self.indent(self.row_of[token]))
    }

    /// A row's text, from its first token through its last.
    pub fn content(&self, row: usize) -> &'a str {
        let tokens = &self.rows[row].tokens;
        &self.text[self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end]
    }

    /// The list marker that a row starts with.
    pub fn marker(&self, row: usize) -> &'a str {
        self.language.marker(self.content(row))
    }
}

/// Pairs brackets, passing over the stray ones in prose and in a shell's `case`.
#[derive(Default)]
struct Brackets {
    /// The tokens that are still open, with their shapes.
    open: Vec<(usize, usize)>,
    open_of_shape: [usize; 3],
    partner: Vec<Option<usize>>,
}

impl Brackets {
    const ROUND: usize = 0;

    fn shape(sign: u8) -> usize {
        match sign {
            b'(' | b')' => Self::ROUND,
            b'[' | b']' => 1,
            _ => 2,
        }
    }

    fn open(&mut self, token: usize, sign: u8) {
        self.open.push((token, Self::shape(sign)));
        self.open_of_shape[Self::shape(sign)] += 1;
    }

    fn close(&mut self, token: usize, sign: u8) {
        let shape = Self::shape(sign);
        let is_next = self.open.last().is_some_and(|&(_, last)| last == shape);
        if self.open_of_shape[shape] == 0 || shape == Self::ROUND && !is_next {
            return;
        }
        while let Some((open, its_shape)) = self.open.pop() {
            self.open_of_shape[its_shape] -= 1;
            if its_shape == shape {
                (self.partner[open], self.partner[token]) = (Some(token), Some(open));
                return;
            }
        }
    }
}
