//! The part of bash's grammar that decides what a commit's message is.

use std::rc::Rc;

pub type Script = Vec<Chain>;

/// Pipelines joined by `&&` and `||`.
#[derive(Default)]
pub struct Chain {
    pub pipelines: Vec<Pipeline>,
    pub in_background: bool,
}

#[derive(Default)]
pub struct Pipeline {
    /// Whether `||` stands before it.
    pub after_failure: bool,
    pub negated: bool,
    pub commands: Vec<Command>,
}

#[derive(Default)]
pub struct Command {
    pub assignments: Vec<Assignment>,
    pub words: Vec<Word>,
    pub redirects: Vec<Redirect>,
    pub form: Form,
    /// Its index among the script's segments.
    pub segment: Option<usize>,
}

#[derive(Default)]
pub enum Form {
    #[default]
    Simple,
    /// `export`, `local` and the like, whose assignments follow the name.
    Declaration,
    Group(Script),
    Subshell(Script),
    /// Each condition with its body. The condition of `else` is empty.
    If(Vec<(Script, Script)>),
    While {
        condition: Script,
        until: bool,
        body: Script,
    },
    For {
        name: String,
        items: Vec<Word>,
        body: Script,
    },
    Case {
        value: Word,
        arms: Vec<Arm>,
    },
    Function {
        name: String,
        body: Rc<Command>,
    },
    Arithmetic(String),
}

pub struct Arm {
    pub patterns: Vec<Word>,
    pub body: Script,
    pub falls_through: bool,
}

pub struct Assignment {
    pub name: String,
    pub appends: bool,
    pub value: Value,
}

pub enum Value {
    Scalar(Word),
    Array(Vec<Word>),
}

pub struct Redirect {
    pub descriptor: u32,
    pub operator: Operator,
    pub target: Word,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Read,
    /// A heredoc or a here-string: the target is the text itself.
    Here,
    Write,
    Append,
    Duplicate,
}

pub type Word = Vec<Part>;

pub struct Part {
    pub quoted: bool,
    pub piece: Piece,
}

pub enum Piece {
    Literal(String),
    Parameter(Parameter),
    /// `$(…)` or backticks.
    Output(Script),
    /// `<(…)`.
    OutputFile(Script),
    Arithmetic(String),
}

/// `$name`, or `${name[index] operator operand}`.
#[derive(Default)]
pub struct Parameter {
    /// The `#` that asks for a length, or the `!` that asks for indices or an indirection.
    pub prefix: Option<char>,
    pub name: String,
    pub index: Option<Word>,
    pub operator: &'static str,
    pub operand: Word,
}

impl Part {
    pub fn literal(text: impl Into<String>, quoted: bool) -> Self {
        Self { quoted, piece: Piece::Literal(text.into()) }
    }
}
