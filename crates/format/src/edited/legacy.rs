//! Seeing that a file was not clean before the edit, without asking the formatter.

use super::align::Alignment;
use super::change::Change;
use super::language::Language;
use super::source::Source;
use super::steps::Steps;
use super::tokens::Kind;

/// Parts of the comments and attributes that turn a formatter off, which an edit may have removed.
const DIRECTIVES: [&str; 5] = ["fmt", "format", "ignore", "prettier", "stylua"];

/// Whether the formatter makes a change that the edit cannot have caused.
pub fn was_surely_unclean(alignment: &Alignment, change: &Change, before: &Source) -> bool {
    let edited = &alignment.edited;
    let (Some(first), Some(last)) = (change.hunks.first(), change.hunks.last()) else {
        return true;
    };
    if removes_directive(change, before) {
        return false;
    }
    // In Markdown, one item decides the markers and the indentation of the lists around it.
    let is_code = edited.language != Language::Markdown;
    let lacks = |step| Steps::of(&alignment.formatted).lacks(step);
    if is_code && Steps::of(before).usual().is_some_and(lacks) {
        return true;
    }

    // Pieces between two edited places may have been a comment or a string before.
    let pieces = alignment.cuts.len() - 1;
    let piece_at = |line: usize| {
        let row = edited.rows.partition_point(|row| row.lines.end <= line);
        alignment.piece_of_row(row).min(pieces - 1)
    };
    let (top, bottom) = (piece_at(first.after.start), piece_at(last.after.end));
    let starts_item = |&piece: &usize| starts_item(alignment, piece);
    let item_top = (0..top).rev().find(starts_item).unwrap_or(0);
    let item_bottom = (bottom + 1..pieces).find(starts_item).unwrap_or(pieces);
    let is_old =
        |&piece: &usize| !change.touches(edited.lines_of(alignment.extent(piece..piece + 1).0));
    (0..top).chain(bottom..pieces).filter(is_old).any(|piece| {
        is_code && is_misspelled(alignment, piece)
            || !(item_top..item_bottom).contains(&piece) && differs(alignment, piece)
    })
}

/// Whether the edit may have turned the formatter on for lines that it did not touch.
pub fn removes_directive(change: &Change, before: &Source) -> bool {
    let old_lines: Vec<_> = before.text.lines().collect();
    let mut removed = change.hunks.iter().flat_map(|hunk| &old_lines[hunk.before.clone()]);
    let is_directive = |line: &&str| {
        ["#", "/", "--"].iter().any(|comment| line.contains(comment))
            && DIRECTIVES.iter().any(|word| line.contains(word))
    };
    removed.any(is_directive)
}

/// Whether `piece` starts a paragraph at the top level. Layout does not carry over to the next one.
fn starts_item(alignment: &Alignment, piece: usize) -> bool {
    let (edited, row) = (&alignment.edited, alignment.cuts[piece].row);
    edited.rows[row].within.is_none()
        && edited.indent(row).is_empty()
        && !edited.gap_above(row).is_empty()
        && edited.marker(row).is_empty()
        && !matches!(edited.first_kind(row), Kind::Open | Kind::Close)
}

fn differs(alignment: &Alignment, piece: usize) -> bool {
    let Alignment { edited, formatted, .. } = alignment;
    let (rows, tokens) = alignment.extent(piece..piece + 1);
    let twins = tokens.filter(|&token| formatted.starts_row(token)).map(|it| formatted.row_of[it]);
    let theirs = twins.map(|row| (formatted.indent(row), formatted.content(row)));
    rows.map(|row| (edited.indent(row), edited.content(row))).ne(theirs)
}

/// Whether a one-line piece differs in a way that does not depend on the room around it: in tabs
/// against spaces, in its quotes or semicolons, or in where it has spaces at all.
fn is_misspelled(alignment: &Alignment, piece: usize) -> bool {
    let Alignment { edited, formatted, .. } = alignment;
    let (rows, tokens) = alignment.extent(piece..piece + 1);
    let Some(&twin) = formatted.row_of.get(tokens.start) else { return false };
    if edited.rows[rows.start].lines.len() > 1
        || rows.len() > 1
        || formatted.rows[twin].tokens != tokens
    {
        return false;
    }
    let (ours, theirs) = (edited.content(rows.start), formatted.content(twin));
    let indents = [edited.indent(rows.start), formatted.indent(twin)].map(|it| it.chars().next());
    // Commas, brackets and the quotes of keys come and go with the layout.
    let marks = |text: &str| text.matches([',', '(', '{', '|', '"', '\'']).count();
    matches!(indents, [Some(ours), Some(theirs)] if ours != theirs)
        || marks(ours) == marks(theirs)
            && !edited.is_import(rows.start)
            && ours.split_whitespace().ne(theirs.split_whitespace())
}
