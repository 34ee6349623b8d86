//! What can be wrong with a subject.

/// A part of `type(scope): description`, or the whole line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Header,
    Type,
    Scope,
    Description,
}

#[derive(Debug)]
pub struct Fault {
    pub rule: String,
    pub problem: Problem,
}

/// `wanted` is true where a rule says "always", and false where it says "never".
#[derive(Debug)]
pub enum Problem {
    NoType,
    Padded,
    SpaceAfterType,
    NoSpaceAfterColon,
    BadScope,
    Empty {
        field: Field,
        wanted: bool,
    },
    Listed {
        field: Field,
        found: String,
        wanted: bool,
        list: Vec<String>,
    },
    Case {
        field: Field,
        wanted: bool,
        cases: Vec<String>,
    },
    TooLong {
        field: Field,
        length: usize,
        most: usize,
    },
    TooShort {
        field: Field,
        length: usize,
        least: usize,
    },
    Ending {
        wanted: bool,
        mark: String,
    },
    Exclamation {
        wanted: bool,
    },
    /// In commitlint's own words.
    Said(String),
}

impl Fault {
    pub fn of_form(problem: Problem) -> Self {
        Self { rule: "header-format".to_owned(), problem }
    }
}
