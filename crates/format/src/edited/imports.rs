//! Edited imports that the formatter sorts to another place. They are formatted where they stand,
//! since sorting would move lines that the edit did not touch.

use std::collections::HashMap;
use std::ops::Range;

use super::align::Alignment;
use super::change::Change;
use super::source::Source;
use super::spans::Span;
use super::tokens::Kind;

/// A span for each edited import that was moved, in order.
pub fn moved(alignment: &Alignment, change: &Change) -> Vec<Span> {
    let Alignment { edited, formatted, .. } = alignment;
    let touched: Vec<_> =
        imports(edited).filter(|rows| change.touches(edited.lines_of(rows.clone()))).collect();
    if touched.is_empty() {
        return Vec::new();
    }
    let by_names: HashMap<_, _> = imports(formatted)
        .map(|rows| formatted.tokens_of(rows))
        .map(|tokens| (names(formatted, tokens.clone()), tokens))
        .collect();
    let span = |rows: Range<usize>| {
        let wanted = names(edited, edited.tokens_of(rows.clone()));
        let pieces = alignment.piece_of_row(rows.start)..alignment.piece_of_row(rows.end - 1) + 1;
        let (aligned_rows, aligned) = alignment.extent(pieces);
        let in_place = aligned_rows == rows && names(formatted, aligned) == wanted;
        let tokens = by_names.get(&wanted).filter(|_| !in_place)?.clone();
        Some(Span { rows, tokens, ..Span::default() })
    };
    touched.into_iter().filter_map(span).collect()
}

/// The rows of each import.
fn imports(source: &Source) -> impl Iterator<Item = Range<usize>> {
    let mut free = 0;
    (0..source.rows.len()).filter_map(move |row| {
        if row < free || !source.is_import(row) {
            return None;
        }
        let closers = source.rows[row].tokens.clone().filter_map(|token| source.partner[token]);
        free = closers.map(|close| source.row_of[close]).fold(row, usize::max) + 1;
        Some(row..free)
    })
}

/// The names among some tokens, whatever their order.
fn names(source: &Source, tokens: Range<usize>) -> Vec<u32> {
    let named =
        source.tokens[tokens].iter().filter(|t| matches!(t.kind, Kind::Word | Kind::String));
    let mut keys: Vec<_> = named.map(|token| token.key).collect();
    keys.sort_unstable();
    keys
}
