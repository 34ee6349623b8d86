//! From a command's text to its syntax tree.
//!
//! [`mask`] hides what tree-sitter-bash misreads, tree-sitter finds the structure, and
//! [`statement`], [`command`] and [`word`] turn that into the [`tree`] that is evaluated. Each
//! step answers `None` for what it is not sure of, and the command then goes unjudged.

mod command;
mod mask;
mod statement;
pub mod tree;
mod word;

use std::ops::Range;
use std::time::Instant;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Point, Tree};

use self::mask::{Here, Masked};
use self::tree::Script;

/// Quotes, substitutions and compound commands may lie this deep within each other.
pub const MAX_NESTING: usize = 32;
/// Words, operators and quotations. Parsing takes about a kilobyte of memory for each.
pub const MAX_TOKENS: usize = 100_000;
const LONG_HEREDOC_BYTES: usize = 2048;

/// A script, and where its simple commands stand. Those inside a word are not counted.
pub struct Parsed {
    pub script: Script,
    pub segments: Vec<Range<usize>>,
}

/// How far a parse may go.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub nesting: usize,
    pub deadline: Instant,
}

pub fn parse(source: &str, bounds: Bounds) -> Option<Parsed> {
    read(source, bounds, Some(Vec::new()))
}

/// A script within the command, such as the argument of `eval`. It has no segments of its own.
pub fn parse_inner(source: &str, bounds: Bounds) -> Option<Script> {
    read(source, bounds, None).map(|parsed| parsed.script)
}

fn read(source: &str, bounds: Bounds, segments: Option<Vec<Range<usize>>>) -> Option<Parsed> {
    let masked = mask::script(source, bounds.nesting)?;
    let tree = parse_masked(&masked, bounds)?;
    let mut reader = Reader { segments, ..Reader::new(source, &masked, bounds) };
    let script = reader.script(children(tree.root_node()))?;
    Some(Parsed { script, segments: reader.segments.unwrap_or_default() })
}

fn parse_masked(masked: &Masked, bounds: Bounds) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;
    parser.set_included_ranges(&outside_long_heredocs(masked)).ok()?;
    // Recovery from an error can take quadratic time, and its result would not be trusted.
    let mut give_up = |state: &ParseState| state.has_error() || Instant::now() > bounds.deadline;
    let options = ParseOptions::new().progress_callback(&mut give_up);
    let mut read = |offset: usize, _| masked.bytes.get(offset..).unwrap_or_default();
    let tree = parser.parse_with_options(&mut read, None, Some(options))?;
    (!tree.root_node().has_error()).then_some(tree)
}

/// A heredoc's body is masked as blanks, which tree-sitter would step through one by one.
fn outside_long_heredocs(masked: &Masked) -> Vec<tree_sitter::Range> {
    let mut edges = vec![0, masked.bytes.len()];
    for here in masked.here.values() {
        if let Here::Document { body, .. } = here
            && body.len() > LONG_HEREDOC_BYTES
        {
            edges.extend([body.start, body.end]);
        }
    }
    edges.sort_unstable();
    let range = |pair: &[usize]| tree_sitter::Range {
        start_byte: pair[0],
        end_byte: pair[1],
        start_point: Point::new(0, pair[0]),
        end_point: Point::new(0, pair[1]),
    };
    edges.chunks_exact(2).map(range).collect()
}

/// Reads tree-sitter's nodes, taking their text from the unmasked source.
struct Reader<'a> {
    source: &'a str,
    masked: &'a Masked,
    bounds: Bounds,
    /// `None` where commands do not count as segments.
    segments: Option<Vec<Range<usize>>>,
}

impl<'a> Reader<'a> {
    fn new(source: &'a str, masked: &'a Masked, bounds: Bounds) -> Self {
        Self { source, masked, bounds, segments: None }
    }

    fn text(&self, node: Node) -> Option<&'a str> {
        self.source.get(node.byte_range())
    }

    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.bounds.nesting = self.bounds.nesting.checked_sub(1)?;
        let result = read(self);
        self.bounds.nesting += 1;
        result
    }
}

fn children(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).collect()
}

fn field<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}

/// The length of the variable name that starts `text`.
pub fn name_length(text: &str) -> usize {
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        return 0;
    }
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()
}
