//! Pairs of brackets whose two ends, and all between them, can only be formatted together.

use super::align::Alignment;
use super::change::Change;

/// The other pieces that `piece` needs because of what the formatter does to its brackets.
pub fn by_layout(alignment: &Alignment, piece: usize) -> Vec<usize> {
    let tokens = alignment.extent(piece..piece + 1).1;
    let added = tokens.clone().filter(|&token| alignment.backward[token].is_none());
    let others = added.filter_map(|token| alignment.formatted.partner[token]);
    let mut tied =
        by_pair(alignment, piece, |open, close| is_laid_out_anew(alignment, open, close));
    tied.extend(others.filter(|it| !tokens.contains(it)).map(|it| alignment.piece_of_token(it)));
    tied
}

/// The other pieces that `piece` needs because the edit wrote a pair of brackets around old lines.
pub fn by_edit(alignment: &Alignment, change: &Change, piece: usize) -> Vec<usize> {
    let edited = &alignment.edited;
    by_pair(alignment, piece, |open, close| {
        let (top, bottom) = (edited.row_of[open], edited.row_of[close]);
        let row = |row: usize| &edited.rows[row];
        // In a block that was written anew, lines can equal old ones by chance.
        let is_rewrite = change.wrote_row(row(bottom - 1)) && !change.kept_indent(row(top));
        let wraps = change.inserted(row(bottom))
            && edited.depth(edited.first(top + 1)) <= edited.depth(open);
        change.wrote_row(row(top)) && (is_rewrite || wraps)
    })
}

/// The pieces with the far ends of the edited text's pairs that reach out of `piece`.
fn by_pair(alignment: &Alignment, piece: usize, ties: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let edited = &alignment.edited;
    let tokens = edited.tokens_of(alignment.extent(piece..piece + 1).0);
    let far_end = |token: usize| {
        let other = edited.partner[token].filter(|other| !tokens.contains(other))?;
        ties(token.min(other), token.max(other))
            .then(|| alignment.piece_of_row(edited.row_of[other]))
    };
    tokens.clone().filter_map(far_end).collect()
}

/// Whether the formatter removes this pair of brackets, or moves what is between them.
fn is_laid_out_anew(alignment: &Alignment, open: usize, close: usize) -> bool {
    let Alignment { edited, formatted, forward, .. } = alignment;
    let (Some(open_twin), Some(close_twin)) = (forward[open], forward[close]) else { return true };
    if edited.ends_row(open) != formatted.ends_row(open_twin) {
        return !edited.opens_block(open);
    }
    if !edited.ends_row(open) || edited.starts_row(open) || formatted.starts_row(open_twin) {
        return false;
    }
    // As when a chain of calls is broken into lines, or put on one.
    let moves_in = alignment
        .formatted_start(edited.row_of[open])
        .is_some_and(|start| formatted.depth(close_twin) > formatted.depth(start));
    let moves_out = alignment.edited_start(formatted.row_of[open_twin]).is_some_and(|start| {
        edited.depth(open) > edited.depth(start) && edited.depth(open) == edited.depth(close)
    });
    moves_in || moves_out
}
