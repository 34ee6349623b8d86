//! Choosing the smallest runs of whole lines that hold the edit and can be formatted alone.

use std::ops::Range;

use super::align::Alignment;
use super::change::Change;
use super::source::Row;
use super::tokens::Kind;
use super::{imports, ties};

/// A span that would take in more untouched rows than this is no longer "only the edit".
const MAX_OLD_ROWS: usize = 60;

/// Rows of the edited text, and what the formatter makes of them.
#[derive(Clone, Debug, Default)]
pub struct Span {
    pub rows: Range<usize>,
    pub tokens: Range<usize>,
    /// Whether the formatter joined the first row to the one above.
    pub joined_above: bool,
    /// Whether the formatter joined the last row to the one below.
    pub joined_below: bool,
    /// Whether it must stay one line, because breaking it would move the old code in its brackets.
    pub unbroken: bool,
}

/// The spans to format, in order.
pub fn spans(alignment: &Alignment, change: &Change) -> Vec<Span> {
    let edited = &alignment.edited;
    let moved = imports::moved(alignment, change);
    let is_moved = |row: usize| {
        let next = moved.partition_point(|span| span.rows.end <= row);
        moved.get(next).is_some_and(|span| span.rows.contains(&row))
    };
    let is_wanted = |&piece: &usize| {
        let mut rows = alignment.extent(piece..piece + 1).0;
        is_edited(alignment, change, rows.clone()) && !rows.any(is_moved)
    };

    let mut runs = Vec::<Range<usize>>::new();
    for piece in (0..alignment.cuts.len() - 1).filter(is_wanted) {
        if runs.last().is_none_or(|run| run.end <= piece) {
            let run = grow(alignment, change, piece, &mut runs);
            runs.push(run);
        }
    }

    let mut spans = Vec::new();
    for run in runs {
        let whole = Span::of(alignment, run.clone());
        if !overreaches(alignment, change, &whole) && !whole.rows.clone().any(is_moved) {
            spans.push(whole);
            continue;
        }
        let alone = run.filter(is_wanted).map(|piece| Span {
            unbroken: !ties::by_layout(alignment, piece).is_empty(),
            ..Span::of(alignment, piece..piece + 1)
        });
        spans.extend(alone.filter(|span| {
            !overreaches(alignment, change, span) && (!span.unbroken || span.rows.len() == 1)
        }));
    }

    // Neighbours stand or fall together, unless old blank lines part them.
    spans.dedup_by(|span, above| {
        let merges = above.rows.end == span.rows.start
            && !(above.unbroken || span.unbroken)
            && edited.gap_above(span.rows.start).all(|line| change.wrote(line));
        if merges {
            (above.rows.end, above.tokens.end) = (span.rows.end, span.tokens.end);
            above.joined_below = span.joined_below;
        }
        merges
    });
    spans.retain(|span| !span.tokens.is_empty());
    spans.extend(moved);
    spans.sort_by_key(|span| span.rows.start);
    spans
}

impl Span {
    fn of(alignment: &Alignment, pieces: Range<usize>) -> Self {
        let [joined_above, joined_below] =
            [pieces.start, pieces.end].map(|cut| alignment.cuts[cut].joined);
        let (rows, tokens) = alignment.extent(pieces);
        Self { rows, tokens, joined_above, joined_below, unbroken: false }
    }
}

/// Whether the edit touched these rows. A line that only closes what the edit wrote counts too:
/// it equals the old one by chance.
fn is_edited(alignment: &Alignment, change: &Change, rows: Range<usize>) -> bool {
    let edited = &alignment.edited;
    let (first, wrote) = (edited.first(rows.start), |row| change.wrote_row(&edited.rows[row]));
    let only_closes = || {
        let mut kinds = edited.tokens[edited.tokens_of(rows.clone())].iter().map(|it| it.kind);
        kinds.all(|kind| matches!(kind, Kind::Close | Kind::Separator))
    };
    let opener = edited.partner[first].filter(|&open| open < first);
    change.touches(edited.lines_of(rows.clone()))
        || opener
            .is_some_and(|it| wrote(edited.row_of[it]) && wrote(rows.start - 1) && only_closes())
}

/// Widens a piece until it holds both ends of every bracket pair that must be formatted as one.
/// Takes in the `earlier` runs that it reaches.
fn grow(
    alignment: &Alignment,
    change: &Change,
    piece: usize,
    earlier: &mut Vec<Range<usize>>,
) -> Range<usize> {
    let (mut seen, mut wanted) = (piece..piece, piece..piece + 1);
    while seen != wanted {
        let next = if seen.end < wanted.end {
            seen.end += 1;
            seen.end - 1
        } else if let Some(run) = earlier.pop_if(|run| run.end >= seen.start) {
            (seen.start, wanted.start) = (run.start, wanted.start.min(run.start));
            continue;
        } else {
            seen.start -= 1;
            seen.start
        };
        let by_edit = ties::by_edit(alignment, change, next);
        for tied in ties::by_layout(alignment, next).into_iter().chain(by_edit) {
            wanted = wanted.start.min(tied)..wanted.end.max(tied + 1);
        }
    }
    seen
}

/// Whether a span takes in code that is not the edit's, such as the body of a callback whose first
/// line changed.
fn overreaches(alignment: &Alignment, change: &Change, span: &Span) -> bool {
    let edited = &alignment.edited;
    let rows = &edited.rows[span.rows.clone()];
    let (top, bottom) = (&rows[0], &rows[rows.len() - 1]);
    let (new, old): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| change.touches(row.lines.clone()));
    let is_nested_statement = |row: &&&Row| {
        edited.tokens[row.tokens.start].kind == Kind::Word
            && row.within.is_some_and(|open| open >= top.tokens.start && edited.opens_block(open))
    };
    let allowed = if change.wrote_row(top) && change.inserted(bottom) {
        // The edit put them in a new block.
        MAX_OLD_ROWS
    } else if change.kept_indent(top) {
        0
    } else {
        new.len()
    };
    old.len() > MAX_OLD_ROWS || old.iter().filter(is_nested_statement).count() > allowed
}
