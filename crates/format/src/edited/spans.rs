//! Choosing the smallest runs of whole lines that hold the edit and can be formatted alone.

use std::ops::Range;

use super::align::Alignment;
use super::change::Change;
use super::imports;

/// A span that would take in more untouched rows than this is no longer "only the edit".
const MAX_OLD_ROWS: usize = 60;

/// Rows of the edited text, and what the formatter makes of them.
#[derive(Clone, Debug)]
pub struct Span {
    pub rows: Range<usize>,
    pub tokens: Range<usize>,
    /// Whether the formatter joined the first row to the one above.
    pub joined_above: bool,
    /// Whether the formatter joined the last row to the one below.
    pub joined_below: bool,
}

/// The spans to format, in order.
pub fn spans(alignment: &Alignment, change: &Change) -> Vec<Span> {
    let edited = &alignment.edited;
    let moved = imports::moved(alignment, change);
    let is_moved = |row: usize| {
        let next = moved.partition_point(|span| span.rows.end <= row);
        moved.get(next).is_some_and(|span| span.rows.contains(&row))
    };

    let mut runs = Vec::<Range<usize>>::new();
    for piece in 0..alignment.cuts.len() - 1 {
        let (mut rows, _) = alignment.extent(piece..piece + 1);
        let lines = edited.lines_of(rows.clone());
        let is_taken = runs.last().is_some_and(|run| run.end > piece);
        if !is_taken && change.touches(lines) && !rows.any(is_moved) {
            let run = grow(alignment, change, piece, &mut runs);
            runs.push(run);
        }
    }

    let is_old = |row: &usize| !change.touches(edited.rows[*row].lines.clone());
    let is_small = |run: &Range<usize>| {
        let (mut rows, _) = alignment.extent(run.clone());
        rows.clone().filter(is_old).count() <= MAX_OLD_ROWS && !rows.any(is_moved)
    };
    runs.retain(is_small);
    // Neighbours stand or fall together, unless old blank lines part them.
    runs.dedup_by(|run, above| {
        let mut gap = edited.gap_above(alignment.cuts[run.start].row);
        let merges = above.end == run.start && gap.all(|line| change.wrote(line));
        if merges {
            above.end = run.end;
        }
        merges
    });

    let span = |run: Range<usize>| {
        let (rows, tokens) = alignment.extent(run.clone());
        let joined = |cut: usize| alignment.cuts[cut].joined;
        Span { rows, tokens, joined_above: joined(run.start), joined_below: joined(run.end) }
    };
    let mut spans: Vec<_> = runs.into_iter().map(span).collect();
    spans.retain(|span| !span.tokens.is_empty());
    spans.extend(moved);
    spans.sort_by_key(|span| span.rows.start);
    spans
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
        for tied in tied_pieces(alignment, change, next) {
            wanted = wanted.start.min(tied)..wanted.end.max(tied + 1);
        }
    }
    seen
}

/// The pieces that hold the other ends of the brackets in `piece` that cannot be formatted apart.
fn tied_pieces(alignment: &Alignment, change: &Change, piece: usize) -> Vec<usize> {
    let Alignment { edited, formatted, .. } = alignment;
    let (rows, tokens) = alignment.extent(piece..piece + 1);
    let written = edited.tokens_of(rows);
    let ours = written.clone().filter_map(|token| {
        let other = edited.partner[token].filter(|other| !written.contains(other))?;
        let (open, close) = (token.min(other), token.max(other));
        (is_laid_out_anew(alignment, open, close) || is_new_pair(alignment, change, open, close))
            .then(|| alignment.piece_of_row(edited.row_of[other]))
    });
    let added = tokens.filter(|&token| alignment.backward[token].is_none());
    let theirs = added.filter_map(|token| formatted.partner[token]);
    ours.chain(theirs.map(|other| alignment.piece_of_token(other))).collect()
}

/// Whether the formatter removes this pair of brackets, or moves what is between them.
fn is_laid_out_anew(alignment: &Alignment, open: usize, close: usize) -> bool {
    let Alignment { edited, formatted, .. } = alignment;
    let Some(twin) = alignment.forward[open] else { return true };
    if edited.ends_row(open) != formatted.ends_row(twin) {
        return !edited.opens_block(open);
    }
    if !edited.ends_row(open) || edited.starts_row(open) || formatted.starts_row(twin) {
        return false;
    }
    // As when a chain of calls is broken into lines, or put on one.
    let moves_in = alignment
        .formatted_start(edited.row_of[open])
        .is_some_and(|start| formatted.depth(twin) > formatted.depth(start));
    let moves_out = alignment.edited_start(formatted.row_of[twin]).is_some_and(|start| {
        edited.depth(open) > edited.depth(start) && edited.depth(open) == edited.depth(close)
    });
    moves_in || moves_out
}

/// Whether the edit wrote this pair of brackets, so that all between them is in a new statement.
fn is_new_pair(alignment: &Alignment, change: &Change, open: usize, close: usize) -> bool {
    let edited = &alignment.edited;
    let (top, bottom) = (edited.row_of[open], edited.row_of[close]);
    let wrote = |row: usize| change.wrote(edited.rows[row].lines.start);
    // A new closing line often equals an old one by chance.
    let ends_rewrite = wrote(bottom - 1) && !change.kept_indent(&edited.rows[top]);
    let wraps = wrote(bottom)
        && change.inserted(&edited.rows[bottom])
        && edited.depth(edited.first(top + 1)) <= edited.depth(open);
    wrote(top) && (ends_rewrite || wraps)
}
