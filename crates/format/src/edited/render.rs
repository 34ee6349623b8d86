//! Writing out the formatted spans, and the blank lines around them.

use std::borrow::Cow;
use std::ops::Range;

use super::align::Alignment;
use super::change::Change;
use super::indent::Indenter;
use super::language::Language;
use super::source::Source;
use super::spans::Span;
use super::text::Patch;
use super::tokens::Kind;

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
    before: &Source,
    spans: &[Span],
) -> Vec<Proposal> {
    let Alignment { edited, formatted, .. } = alignment;
    let lines = toolrail_diff::lines(edited.text);
    let mut indenter = Indenter::new(alignment, change, before, spans);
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
    let last = formatted.word(tokens.end - 1);
    // What ends the joined line is not the end of this one.
    if span.joined_below && last == "," && edited.word(written.end - 1) != last && tokens.len() > 1
    {
        tokens.end -= 1;
    }
    let keeps_markers = continues_list(edited, &span.rows);

    let mut out = String::new();
    let rows = formatted.row_of[tokens.start]..formatted.row_of[tokens.end - 1] + 1;
    for row in rows.clone() {
        let own = &formatted.rows[row].tokens;
        let own = own.start.max(tokens.start)..own.end.min(tokens.end);
        let (theirs, twin) = (formatted.marker(row), alignment.edited_row(row));
        let ours = twin.filter(|_| keeps_markers && !theirs.is_empty()).map(|it| edited.marker(it));
        let marker = ours.filter(|ours| !ours.is_empty()).unwrap_or(theirs);
        let indent = indenter.place(span, row, marker.len());
        if row > rows.start {
            out += &"\n".repeat(formatted.gap_above(row).len());
        }
        out += &indent;
        // In code without semicolons, this one ends the statement above.
        if row == rows.start
            && edited.word(written.start) == ";"
            && formatted.word(own.start) != ";"
        {
            out.push(';');
        }

        let mut content = String::new();
        let mut read = formatted.tokens[own.start].start;
        for token in own.clone() {
            content += &formatted.text[read..formatted.tokens[token].start];
            content += &spell(alignment, change, token, &indent);
            read = formatted.tokens[token].end;
        }
        if formatted.starts_row(own.end) {
            // Spaces at the end of a line are a line break in Markdown.
            content += formatted.text[read..].split('\n').next().unwrap_or_default();
        }
        out +=
            &content.strip_prefix(theirs).map_or(content.clone(), |rest| marker.to_owned() + rest);
        out.push('\n');
    }
    out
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

/// A formatted token on a row indented by `indent`. The inside of a string or a comment of several
/// lines is the one that was written: the formatter's is laid out for another indentation.
fn spell<'a>(
    alignment: &Alignment<'a>,
    change: &Change,
    token: usize,
    indent: &str,
) -> Cow<'a, str> {
    let Alignment { edited, formatted, .. } = alignment;
    let (theirs, kind) = (formatted.word(token), formatted.tokens[token].kind);
    let Some(twin) = alignment.backward[token] else { return theirs.into() };
    let ours = edited.word(twin);
    if kind != Kind::Embedded && !ours.contains('\n') && !theirs.contains('\n') {
        return theirs.into();
    }
    let row = edited.row_of[twin];
    let was = edited.indent(row);
    let is_starred = ours.lines().skip(1).all(|line| line.trim_start().starts_with('*'));
    if kind == Kind::Comment && is_starred && edited.language.has_braces() {
        let lines = ours.split('\n').zip(edited.rows[row].lines.start..).enumerate();
        let aligned = lines.map(|(index, (line, number))| {
            let stays = index == 0 || was == indent && !change.wrote(number);
            if stays { line.to_owned() } else { format!("{indent} {}", line.trim()) }
        });
        return aligned.collect::<Vec<_>>().join("\n").into();
    }

    let blanks = |text: &'a str| text.bytes().filter(u8::is_ascii_whitespace);
    let text = match (kind, ours.strip_prefix("'''").and_then(|it| it.strip_suffix("'''"))) {
        (Kind::String, _) if blanks(ours).eq(blanks(theirs)) => theirs.into(),
        (_, Some(body)) if theirs.starts_with('"') && !body.ends_with('"') => {
            format!(r#""""{body}""""#).into()
        }
        _ => Cow::from(ours),
    };
    let moves_with_row = match edited.language {
        Language::Yaml | Language::Markdown => true,
        Language::Rust | Language::Go | Language::C => kind == Kind::Comment,
        _ => edited.is_docstring(twin),
    };
    if !moves_with_row || was == indent {
        return text;
    }
    let lines = text.split('\n').enumerate().map(|(index, line)| match line.strip_prefix(was) {
        Some(rest) if index > 0 && !line.is_empty() => indent.to_owned() + rest,
        _ => line.to_owned(),
    });
    lines.collect::<Vec<_>>().join("\n").into()
}
