//! Giving formatted rows the file's own indentation.
//!
//! The formatter's indentation says how rows nest. A row then goes where its untouched siblings
//! are, or else one of the file's own steps in from its parent.

use super::align::Alignment;
use super::change::Change;
use super::language::Language;
use super::source::{Source, width};
use super::spans::Span;
use super::steps::Steps;
use super::tokens::Kind;

/// Where a formatted row stands among the others.
#[derive(Clone, Copy, Debug, Default)]
struct Node<'a> {
    parent: Option<usize>,
    /// The nearest row above with the same parent and depth.
    sibling: Option<usize>,
    /// The indentation of the nearest untouched sibling above, and below.
    old: [Option<&'a str>; 2],
}

/// Places the rows of spans, from the top of the file down.
#[derive(Debug)]
pub struct Indenter<'a> {
    alignment: &'a Alignment<'a>,
    change: &'a Change,
    own_steps: Steps<'a>,
    formatter_step: &'a str,
    nodes: Vec<Node<'a>>,
    /// The indentation given to each formatted row so far, and the width of its list marker.
    placed: Vec<Option<(String, usize)>>,
}

impl<'a> Indenter<'a> {
    pub fn new(
        alignment: &'a Alignment<'a>,
        change: &'a Change,
        own_steps: Steps<'a>,
        spans: &[Span],
    ) -> Self {
        let formatted = &alignment.formatted;
        let mut untouched = vec![true; alignment.edited.rows.len()];
        for span in spans {
            untouched[span.rows.clone()].fill(false);
        }
        let old_indent = |row: usize| {
            // Comments and braces often stand at a depth of their own.
            let tells = !matches!(formatted.first_kind(row), Kind::Comment | Kind::Close)
                && formatted.content(row) != "{";
            let twin = alignment.edited_row(row).filter(|&twin| tells && untouched[twin]);
            twin.map(|twin| alignment.edited.indent(twin))
        };
        let own: Vec<_> = (0..formatted.rows.len()).map(old_indent).collect();
        let mut nodes = nest(formatted);
        for row in 0..nodes.len() {
            nodes[row].old[0] = nodes[row].sibling.and_then(|up| own[up].or(nodes[up].old[0]));
        }
        for row in (0..nodes.len()).rev() {
            if let Some(up) = nodes[row].sibling {
                nodes[up].old[1] = own[row].or(nodes[row].old[1]);
            }
        }
        Self {
            alignment,
            change,
            own_steps,
            formatter_step: Steps::of(formatted).usual().unwrap_or("  "),
            placed: vec![None; nodes.len()],
            nodes,
        }
    }

    /// The indentation for the part of a formatted row that is in `span`, which will start with a
    /// list marker `marker` bytes long.
    pub fn place(&mut self, span: &Span, row: usize, marker: usize) -> String {
        let Alignment { edited, formatted, .. } = self.alignment;
        let is_first = row == formatted.row_of[span.tokens.start];
        let indent = if is_first && span.joined_above {
            self.below_header(span.rows.start)
        } else if is_first && self.stays(span.rows.start, row) {
            let indent = edited.indent(span.rows.start).to_owned();
            if formatted.first_kind(row) == Kind::Comment {
                // Code that was commented out at the margin must not draw the rows below there.
                return indent;
            }
            indent
        } else {
            self.by_nesting(span, row)
        };
        self.placed[row] = Some((indent.clone(), marker));
        indent
    }

    /// Whether the edited row `written` is still where the file had it, under the same parent.
    fn stays(&self, written: usize, row: usize) -> bool {
        let edited = &self.alignment.edited;
        let has_moved = |parent: usize| match (&self.placed[parent], self.written_indent(parent)) {
            (Some((placed, _)), Some(written)) => placed != written,
            _ => false,
        };
        self.change.kept_indent(&edited.rows[written])
            && !self.nodes[row].parent.is_some_and(has_moved)
    }

    /// For an edited row that the formatter would have put on the line of its `if` or its brace.
    fn below_header(&self, row: usize) -> String {
        let edited = &self.alignment.edited;
        let first = edited.first(row);
        let header = edited.code_before(first).filter(|&header| {
            !self.change.kept_indent(&edited.rows[row])
                && !matches!(edited.word(first), "{" | "}")
                && !matches!(edited.word(header), ";" | "}")
        });
        header.map_or_else(
            || edited.indent(row).to_owned(),
            |header| {
                let start = edited.partner[header].map_or(header, |other| other.min(header));
                let outer = edited.indent(edited.row_of[start]);
                outer.to_owned() + self.step(row, outer)
            },
        )
    }

    fn by_nesting(&self, span: &Span, row: usize) -> String {
        let formatted = &self.alignment.formatted;
        let (node, first) = (self.nodes[row], formatted.first(row));
        if is_directive(formatted, row) {
            return formatted.indent(row).to_owned();
        }
        if let Some(open) = formatted.partner[first].filter(|&open| open < first)
            && formatted.depth(open) == formatted.depth(first)
        {
            return self.indent(formatted.row_of[open]).to_owned();
        }
        let above = node.sibling.and_then(|up| Some((up, self.placed[up].as_ref()?.0.as_str())));
        if let Some((up, indent)) = above
            && formatted.rows[up].tokens.end > span.tokens.start
        {
            return indent.to_owned();
        }
        let siblings = [above.map(|(_, indent)| indent), node.old[0], node.old[1]];
        let written = self.written_indent(row).filter(|&indent| siblings.contains(&Some(indent)));
        if let Some(indent) = written.or(siblings.into_iter().flatten().next()) {
            return indent.to_owned();
        }
        match node.parent {
            Some(parent) => self.indent(parent).to_owned() + &self.offset(span, parent, row),
            None => formatted.indent(row).to_owned(),
        }
    }

    /// What `row` adds to the indentation of its parent.
    fn offset(&self, span: &Span, parent: usize, row: usize) -> String {
        let Alignment { edited, formatted, .. } = self.alignment;
        let columns = width(formatted.indent(row)) - width(formatted.indent(parent));
        let marker = formatted.marker(parent).len();
        if marker > 0 || formatted.language == Language::Markdown {
            let written = self.alignment.edited_row(parent).map(|twin| edited.marker(twin).len());
            let placed = self.placed[parent].as_ref().map(|&(_, marker)| marker);
            let content = " ".repeat(placed.or(written).unwrap_or(marker));
            return content + &self.levels(span, parent, columns.saturating_sub(marker));
        }
        // A tab is one level, even where macros that come back with spaces outnumber the tabs.
        if formatted.indent(row).strip_prefix(formatted.indent(parent)) == Some("\t") {
            return self.step(span.rows.start, self.indent(parent)).to_owned();
        }
        if columns == width(self.formatter_step) {
            return self.levels(span, parent, columns);
        }
        // Macros and ignored code come back as they went in.
        let written = self.written_indent(row).zip(self.written_indent(parent));
        let written = written.and_then(|(inner, outer)| inner.strip_prefix(outer));
        let under_bracket = formatted.rows[row]
            .within
            .is_some_and(|open| formatted.row_of[open] == parent && !formatted.ends_row(open));
        match written {
            _ if under_bracket && !formatted.indent(row).ends_with('\t') => " ".repeat(columns),
            Some(offset) if width(offset) == columns => offset.to_owned(),
            _ => self.levels(span, parent, columns),
        }
    }

    /// So many of the formatter's columns, in the file's own steps if they are whole steps.
    fn levels(&self, span: &Span, parent: usize, columns: usize) -> String {
        let step = width(self.formatter_step);
        if columns.is_multiple_of(step) && self.alignment.edited.language != Language::Markdown {
            self.step(span.rows.start, self.indent(parent)).repeat(columns / step)
        } else {
            " ".repeat(columns)
        }
    }

    /// One level of the file's indentation near an edited row, to follow `outer`.
    fn step(&self, row: usize, outer: &str) -> &'a str {
        let line = self.alignment.edited.rows[row].lines.start;
        self.own_steps.near(line, outer).unwrap_or(self.formatter_step)
    }

    /// The indentation that a formatted row has in the result, or that its statement has.
    fn indent(&self, row: usize) -> &str {
        let Alignment { edited, formatted, .. } = self.alignment;
        if let Some((placed, _)) = &self.placed[row] {
            return placed;
        }
        let Some(token) = self.alignment.edited_start(row) else { return formatted.indent(row) };
        // The `)` that ends a long header counts for the line that the header starts on.
        let open = edited.partner[token].filter(|&open| open < token && !edited.starts_row(token));
        edited.indent(edited.row_of[open.unwrap_or(token)])
    }

    fn written_indent(&self, row: usize) -> Option<&'a str> {
        self.alignment.edited_row(row).map(|twin| self.alignment.edited.indent(twin))
    }
}

/// The parent and the sibling of each row, going by its indentation.
fn nest<'a>(source: &Source) -> Vec<Node<'a>> {
    let mut nodes = vec![Node::default(); source.rows.len()];
    let mut within: Vec<_> = source.rows.iter().map(|row| row.within).collect();
    let mut path = Vec::<(usize, usize)>::new();
    for row in (0..source.rows.len()).filter(|&row| !is_directive(source, row)) {
        let (first, depth) = (source.first(row), width(source.indent(row)));
        // A `});` is where the row that opened both brackets is.
        if let Some(open) = source.partner[first].filter(|&open| open < first) {
            within[row] = within[source.row_of[open]];
        }
        while let Some((up, its_depth)) = path.pop_if(|&mut (_, its_depth)| its_depth >= depth) {
            if its_depth == depth && within[up] == within[row] {
                nodes[row].sibling = Some(up);
            }
        }
        nodes[row].parent = path.last().map(|&(parent, _)| parent);
        path.push((row, depth));
    }
    nodes
}

/// Preprocessor lines stand at the margin, however deep they are.
fn is_directive(source: &Source, row: usize) -> bool {
    source.language == Language::C && source.word(source.first(row)) == "#"
}
