//! Telling where statements start, from the tokens around a line break.

use super::language::Language;
use super::source::Source;
use super::tokens::Kind;

impl Source<'_> {
    /// Whether the line break above `row` surely lies between statements, or between a statement
    /// and the braces or the header around it. A formatter may join such lines; an edit must not.
    pub fn is_statement_boundary(&self, row: usize) -> bool {
        let (first, within) = (self.first(row), self.rows[row].within);
        if self.language == Language::Python {
            return within.is_none();
        }
        let Some(previous) = self.code_before(first).filter(|_| self.language.has_braces()) else {
            return false;
        };
        // Indented braces would look lost if only one of a pair were joined.
        let header = self.partner[previous].filter(|_| self.word(previous) == ")");
        let is_indented = || self.depth(first) > self.depth(header.unwrap_or(previous));
        match (self.word(previous), self.word(first)) {
            (_, "}") => self.partner[first].is_some_and(|open| self.opens_block(open)),
            _ if within.is_some_and(|open| !self.opens_block(open)) => false,
            ("{" | ";", _) => true,
            (_, "{") => self.opens_block(first) && is_indented(),
            ("}", _) => self.first_kind(row) == Kind::Word,
            ("else" | "do", _) => true,
            (")", _) => header
                .and_then(|open| self.code_before(open))
                .is_some_and(|keyword| matches!(self.word(keyword), "if" | "for" | "while")),
            (":", _) => matches!(self.word(self.first(self.row_of[previous])), "case" | "default"),
            _ => false,
        }
    }

    /// Whether the bracket `open` holds statements or members, not the parts of a value.
    pub fn opens_block(&self, open: usize) -> bool {
        if self.word(open) != "{" || !self.language.has_braces() {
            return false;
        }
        let Some(previous) = self.code_before(open) else { return true };
        let starts_with_field = || match [1, 2, 3].map(|ahead| self.word(open + ahead)) {
            [_, ":", third] => third != ":",
            [first, second, _] => first == "." || second == "," || second == "}",
        };
        match (self.language, self.word(previous)) {
            (Language::Css, _) => true,
            (Language::Script, ":") => {
                matches!(self.word(self.first(self.row_of[previous])), "case" | "default")
            }
            (Language::Script, "(" | "," | "=" | "[" | "?" | "|" | "&" | "<" | ".") => false,
            (Language::Script, word) => !matches!(
                word,
                "return"
                    | "import"
                    | "export"
                    | "default"
                    | "const"
                    | "let"
                    | "var"
                    | "type"
                    | "as"
            ),
            (Language::Rust, ":") => false,
            (Language::Rust, name) => {
                !(name.starts_with(char::is_uppercase) && starts_with_field())
            }
            (_, sign) => !matches!(sign, "(" | "," | "=" | "return"),
        }
    }

    /// Whether `row` starts an import, which some formatters sort among its neighbours.
    pub fn is_import(&self, row: usize) -> bool {
        let words = || self.rows[row].tokens.clone().take(5).map(|token| self.word(token));
        match self.language {
            Language::Rust => {
                words().any(|word| matches!(word, "use" | "mod" | "extern"))
                    && (self.content(row).contains(';') || words().any(|word| word == "use"))
            }
            Language::Go => self.rows[row]
                .within
                .and_then(|open| self.code_before(open))
                .is_some_and(|keyword| self.word(keyword) == "import"),
            Language::C | Language::Script => {
                words().take(2).any(|word| matches!(word, "include" | "import" | "using"))
            }
            _ => false,
        }
    }

    /// Whether `token` is a Python docstring, whose indentation is no part of its meaning.
    pub fn is_docstring(&self, token: usize) -> bool {
        let row = &self.rows[self.row_of[token]];
        self.language == Language::Python
            && row.within.is_none()
            && token - row.tokens.start <= usize::from(self.word(row.tokens.start) == "r")
            && self.ends_row(token)
            && self.code_before(row.tokens.start).is_some_and(|colon| self.word(colon) == ":")
    }
}
