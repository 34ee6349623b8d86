//! Writing out the formatted spans, and the blank lines around them.

use std::ops::Range;

use super::align::Alignment;
use super::change::Change;
use super::indent::Indenter;
use super::language::Language;
use super::source::Source;
use super::spans::Span;
use super::spell::spell;
use super::steps::Steps;
use super::text::Patch;

/// A patch, and the lines of the formatted text that it stands for.
#[derive(Debug)]
pub struct Proposal {
    pub patch: Patch,
    pub formatted_lines: Range<usize>,
}

/// The patches that would format `spans`, in order. None of them is without effect.
pub fn proposals(
    alignment: &Alignment,
    change: &Change,
    own_steps: Steps,
    spans: &[Span],
) -> Vec<Proposal> {
    let Alignment { edited, formatted, .. } = alignment;
    let lines = toolrail_diff::lines(edited.text);
    let mut indenter = Indenter::new(alignment, change, own_steps, spans);
    let mut proposals = blank_lines(alignment, change, spans, &lines);
    for span in spans {
        let row = |token: usize| &formatted.rows[formatted.row_of[token]];
        proposals.push(Proposal {
            patch: Patch {
                lines: edited.lines_of(span.rows.clone()),
                text: render(alignment, change, &mut indenter, span),
            },
            formatted_lines: row(span.tokens.start).lines.start..row(span.tokens.end - 1).lines.end,
        });
    }
    proposals.retain(|Proposal { patch, .. }| lines[patch.lines.clone()].concat() != patch.text);
    proposals.sort_by_key(|Proposal { patch, .. }| (patch.lines.start, patch.lines.end));
    proposals
}

/// Gives the formatter's number of blank lines to the gaps that the edit wrote in, and to those
/// around a block that it inserted. Old blank lines stay.
fn blank_lines(
    alignment: &Alignment,
    change: &Change,
    spans: &[Span],
    lines: &[&str],
) -> Vec<Proposal> {
    let Alignment { edited, formatted, .. } = alignment;
    let inserted = |row: usize| edited.rows.get(row).is_some_and(|row| change.inserted(row));
    let gaps = alignment.cuts.iter().filter(|cut| !cut.joined).filter_map(|cut| {
        let next = spans.partition_point(|span| span.rows.end <= cut.row);
        let in_span = spans.get(next).is_some_and(|span| span.rows.start < cut.row);
        let beside_block = [cut.row.checked_sub(2), Some(cut.row)]
            .into_iter()
            .flatten()
            .any(|row| inserted(row) && inserted(row + 1));
        let gap = edited.gap_above(cut.row);
        if in_span || !(beside_block || gap.clone().any(|line| change.wrote(line))) {
            return None;
        }
        let row = formatted.row_of.get(cut.token).copied().unwrap_or(formatted.rows.len());
        let formatted_lines = formatted.gap_above(row);
        let old: Vec<_> = gap.clone().filter(|&at| !change.wrote(at)).map(|at| lines[at]).collect();
        let text = "\n".repeat(formatted_lines.len().saturating_sub(old.len())) + &old.concat();
        Some(Proposal { patch: Patch { lines: gap, text }, formatted_lines })
    });
    gaps.collect()
}

fn render(alignment: &Alignment, change: &Change, indenter: &mut Indenter, span: &Span) -> String {
    let Alignment { edited, formatted, .. } = alignment;
    let written = edited.tokens_of(span.rows.clone());
    let mut tokens = span.tokens.clone();
    // A comma that only belongs to the formatter's layout, which is not taken here.
    let adds_comma = formatted.word(tokens.end - 1) == "," && edited.word(written.end - 1) != ",";
    if (span.joined_below || span.unbroken) && adds_comma && tokens.len() > 1 {
        tokens.end -= 1;
    }
    let keeps_markers = continues_list(edited, &span.rows);

    let (mut out, mut indent) = (String::new(), String::new());
    let rows = formatted.row_of[tokens.start]..formatted.row_of[tokens.end - 1] + 1;
    for row in rows.clone() {
        let own = &formatted.rows[row].tokens;
        let own = own.start.max(tokens.start)..own.end.min(tokens.end);
        let (theirs, twin) = (formatted.marker(row), alignment.edited_row(row));
        let ours = twin.filter(|_| keeps_markers && !theirs.is_empty()).map(|it| edited.marker(it));
        let marker = ours.filter(|ours| !ours.is_empty()).unwrap_or(theirs);

        if row == rows.start {
            indent = indenter.place(span, row, marker.len());
            out += &indent;
            // In code without semicolons, this one ends the statement above.
            if edited.word(written.start) == ";" && formatted.word(own.start) != ";" {
                out.push(';');
            }
        } else if span.unbroken {
            join(&mut out, formatted.word(own.start));
        } else {
            indent = indenter.place(span, row, marker.len());
            out.extend(["\n".repeat(1 + formatted.gap_above(row).len()), indent.clone()]);
        }
        let text = text_of(alignment, change, own, &indent);
        match text.strip_prefix(theirs) {
            Some(item) => out.extend([marker, item]),
            None => out += &text,
        }
    }
    // Some formatters leave a last line without its break.
    let is_unended = formatted.tokens[tokens.end - 1].end == formatted.text.len();
    if is_unended && span.rows.end == edited.rows.len() { out } else { out + "\n" }
}

/// Formatted tokens of one row, with the spaces between them.
fn text_of(alignment: &Alignment, change: &Change, tokens: Range<usize>, indent: &str) -> String {
    let formatted = &alignment.formatted;
    let mut text = String::new();
    let mut read = formatted.tokens[tokens.start].start;
    for token in tokens.clone() {
        text += &formatted.text[read..formatted.tokens[token].start];
        text += &spell(alignment, change, token, indent);
        read = formatted.tokens[token].end;
    }
    if formatted.starts_row(tokens.end) {
        // Spaces at the end of a line are a line break in Markdown.
        text += formatted.text[read..].split('\n').next().unwrap_or_default();
    }
    text
}

/// Readies `line` to be continued by `next`, which the formatter put on a new line.
fn join(line: &mut String, next: &str) {
    if matches!(next, ")" | "]" | "}") && line.ends_with(',') {
        line.pop();
    }
    if !matches!(next, ")" | "]" | ".") && !line.ends_with(['(', '[']) {
        line.push(' ');
    }
}

/// Whether `rows` may be in a list with other items, which another marker would split.
fn continues_list(edited: &Source, rows: &Range<usize>) -> bool {
    let neighbours =
        [rows.start.checked_sub(1), Some(rows.end).filter(|&it| it < edited.rows.len())];
    let in_list = |row: usize| !edited.marker(row).is_empty() || !edited.indent(row).is_empty();
    let wide = |row: usize| edited.marker(row).len() > 2;
    neighbours.into_iter().flatten().any(in_list)
        && (edited.language == Language::Markdown
            || edited.rows.len() > rows.end && wide(rows.start) && in_list(rows.end))
}
