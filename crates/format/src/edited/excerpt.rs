//! Leaving out the statements of a script that are far from the edit, for a formatter that is slow.
//!
//! How a statement is laid out depends on what encloses it and on its neighbours, and these stay.
//! So does the first statement of each block, since an empty one is laid out differently. A comment
//! holds the place of the others. It moves if they would have to, and that is noticed.

use std::ops::Range;

use toolrail_diff::{Hunk, hunks, lines};

use super::change::Change;
use super::legacy;
use super::source::{Source, indent_of};
use super::tokens::Kind;

/// Starts the comment that stands for a gap.
const MARK: &str = "// toolrail gap ";
/// Leaving out fewer lines than this saves next to nothing.
const MIN_LINES: usize = 50;
/// Deeper blocks are kept whole.
const MAX_DEPTH: usize = 16;

/// Words that go on with the statement above.
const CONTINUATIONS: [&str; 11] = [
    "else",
    "catch",
    "finally",
    "while",
    "from",
    "as",
    "satisfies",
    "in",
    "instanceof",
    "extends",
    "implements",
];
/// Words that start a statement even where the one above has no semicolon.
const KEYWORDS: [&str; 9] =
    ["const", "let", "var", "function", "class", "export", "interface", "if", "for"];

/// The lines that are left out, in order.
#[derive(Debug)]
pub struct Gaps {
    pub before: Vec<Range<usize>>,
    pub edited: Vec<Range<usize>>,
}

impl Gaps {
    /// None if there is little to leave out, or any doubt about where the statements are.
    pub fn find(before: &Source, edited: &Source, change: &Change) -> Option<Self> {
        if edited.text.contains(MARK)
            || !is_read_for_sure(edited)
            || legacy::removes_directive(change, before)
        {
            return None;
        }
        let mut gaps = Vec::new();
        leave_out(edited, change, None, 0..edited.rows.len(), 0, &mut gaps);
        let earlier = |gap: &Range<usize>| {
            let above = change.hunks.iter().rfind(|hunk| hunk.after.end <= gap.start);
            let start = above.map_or(gap.start, |it| gap.start - it.after.end + it.before.end);
            // Otherwise these lines were part of a comment or a string.
            let last = before.rows.binary_search_by_key(&(start + gap.len()), |row| row.lines.end);
            last.is_ok().then_some(start..start + gap.len())
        };
        let before = gaps.iter().map(earlier).collect::<Option<_>>()?;
        let is_worth_it = gaps.iter().map(Range::len).sum::<usize>() >= MIN_LINES;
        is_worth_it.then_some(Self { before, edited: gaps })
    }

    /// `edited` with the changes from its `excerpt` to `formatted`. None if one borders on a gap,
    /// since it may go on there.
    pub fn fill(&self, edited: &str, excerpt: &str, formatted: &str) -> Option<String> {
        let short = lines(excerpt);
        let borders_gap = |Hunk { before, .. }: &Hunk| {
            let around = &short[before.start.saturating_sub(1)..short.len().min(before.end + 1)];
            around.iter().any(|line| line.contains(MARK))
        };
        if hunks(excerpt, formatted).iter().any(borders_gap) {
            return None;
        }
        let (whole, mut gaps) = (lines(edited), self.edited.iter());
        let restore = |line: &str| match line.contains(MARK) {
            true => Some(whole[gaps.next()?.clone()].concat()),
            false => Some(line.to_owned()),
        };
        lines(formatted).into_iter().map(restore).collect()
    }
}

/// `text` with one line of comment in place of each of the `gaps`.
pub fn without(text: &str, gaps: &[Range<usize>]) -> String {
    let lines = lines(text);
    let (mut out, mut next) = (String::new(), 0);
    for (number, gap) in gaps.iter().enumerate() {
        let (hidden, last) = (&lines[gap.clone()], lines[gap.end - 1]);
        let indent = indent_of(hidden.iter().find(|line| !line.trim().is_empty()).unwrap_or(&""));
        let ending = &last[last.trim_end_matches(['\r', '\n']).len()..];
        out.extend(lines[next..gap.start].iter().copied());
        out.extend([indent, MARK, &number.to_string(), ending]);
        next = gap.end;
    }
    out + &lines[next..].concat()
}

/// Whether nothing hints that code was taken for a string, or a string for code.
fn is_read_for_sure(source: &Source) -> bool {
    let mut backticks = 0;
    let is_plain = |token: usize| {
        let word = source.word(token);
        let hides_backtick = || word.matches('`').count() % 2 == 1;
        match source.tokens[token].kind {
            Kind::Open | Kind::Close => source.partner[token].is_some(),
            Kind::String => !hides_backtick(),
            Kind::Comment => source.starts_row(token) || !hides_backtick(),
            Kind::Embedded => {
                backticks += usize::from(word.starts_with('`'));
                backticks += usize::from(word.len() > 1 && word.ends_with('`'));
                true
            }
            _ => true,
        }
    };
    (0..source.tokens.len()).all(is_plain) && backticks % 2 == 0
}

/// Adds the gaps in the `rows` of the block that `open` starts, or of the whole text.
fn leave_out(
    source: &Source,
    change: &Change,
    open: Option<usize>,
    rows: Range<usize>,
    depth: usize,
    gaps: &mut Vec<Range<usize>>,
) {
    if rows.is_empty() || depth > MAX_DEPTH {
        return;
    }
    let is_start = |&row: &usize| {
        source.rows[row].within == open
            && source.indent(row) == source.indent(rows.start)
            && starts_statement(source, row)
    };
    let later = (rows.start + 1..rows.end).filter(is_start);
    let starts: Vec<_> = [rows.start].into_iter().chain(later).chain([rows.end]).collect();
    let last = starts.len() - 1;
    // With the lines around them, so that an edit of a blank line or a brace counts too.
    let is_touched = |rows: Range<usize>| {
        let above = source.gap_above(rows.start).start.saturating_sub(1);
        let below = source.rows.get(rows.end).map_or(usize::MAX, |row| row.lines.start + 1);
        change.touches(above..below)
    };
    for at in 0..last {
        let own = starts[at]..starts[at + 1];
        let with_neighbours = starts[at.saturating_sub(1)]..starts[last.min(at + 2)];
        if at == 0 || is_touched(with_neighbours) || speaks_to_others(source, own.start) {
            for (open, rows) in blocks(source, own) {
                leave_out(source, change, Some(open), rows, depth + 1, gaps);
            }
            continue;
        }
        let lines = source.gap_above(own.start).start..source.lines_of(own).end;
        match gaps.last_mut().filter(|gap| gap.end == lines.start) {
            Some(gap) => gap.end = lines.end,
            None => gaps.push(lines),
        }
    }
}

/// The outermost blocks in `rows` whose statements have their lines to themselves.
fn blocks(source: &Source, rows: Range<usize>) -> Vec<(usize, Range<usize>)> {
    let (mut found, mut tokens) = (Vec::new(), source.tokens_of(rows));
    while let Some(open) = tokens.find(|&token| source.opens_block(token)) {
        if let Some(close) = source.partner[open]
            && source.ends_row(open)
            && source.starts_row(close)
        {
            found.push((open, source.row_of[open] + 1..source.row_of[close]));
            tokens.start = close;
        }
    }
    found
}

/// The first token from `row` on that is no comment.
fn first_code(source: &Source, row: usize) -> Option<usize> {
    (source.first(row)..source.tokens.len()).find(|&it| source.tokens[it].kind != Kind::Comment)
}

/// Whether a statement, or the comments above it, start at `row`.
fn starts_statement(source: &Source, row: usize) -> bool {
    let above = source.code_before(source.first(row)).filter(|&it| source.row_of[it] + 1 == row);
    let Some((end, start)) = above.and_then(|end| Some((end, first_code(source, row)?))) else {
        return false;
    };
    let word = source.word(start);
    let ends_block = |close: usize| {
        source.word(close) == "}" && source.partner[close].is_some_and(|it| source.opens_block(it))
    };
    let has_ended = match source.word(end) {
        ";" => true,
        _ if ends_block(end) => true,
        ")" if ends_block(end - 1) => true,
        _ => {
            let opened = source.row_of[source.partner[end].unwrap_or(end)];
            KEYWORDS.contains(&word)
                && source.tokens[end].kind != Kind::Sign
                && !matches!(source.word(source.first(opened)), "@" | "if" | "else" | "for")
        }
    };
    has_ended
        && (matches!(source.tokens[start].kind, Kind::Word | Kind::String)
            || matches!(word, "@" | "#"))
        && !CONTINUATIONS.contains(&word)
}

/// Whether the statement at `row` can bear on distant ones: plugins sort imports, and one member
/// whose name needs quotes may bring them to all.
fn speaks_to_others(source: &Source, row: usize) -> bool {
    first_code(source, row).is_none_or(|start| {
        let mut head = source.tokens[start..].iter().map(|token| token.kind);
        source.word(start) == "import"
            || source.word(start) == "export" && matches!(source.word(start + 1), "{" | "*")
            || head.find(|&kind| kind != Kind::Word) == Some(Kind::String)
    })
}
