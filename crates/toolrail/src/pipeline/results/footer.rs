//! The footer that says what a cut result shows, and where the rest is.

use toolrail_output::{Cut, FullCopy, Gap, Keep, Limits, Piece, format_size};

use crate::protocol::results::Extent;

/// More ranges than this are left to the markers between them.
const MAX_RANGES: usize = 2;

/// The whole of which a cut text may be only a part.
#[derive(Clone, Copy, Debug)]
pub struct Whole {
    /// Its lines before the text.
    pub lines_before: u64,
    pub lines: u64,
    pub bytes: u64,
}

impl Whole {
    pub fn of(cut: &Cut) -> Self {
        Self { lines_before: 0, lines: cut.total_lines, bytes: cut.total_bytes }
    }
}

/// `[Showing 298 of 5000 lines (1.1 KB of 23.3 KB, limit 300 lines/50 KB): lines 1-298. RECOVERY]`
pub fn line(cut: &Cut, limits: Limits, whole: &Whole, recovery: &str) -> String {
    let Extent { shown_lines, shown_bytes, .. } = Extent::of(cut, limits);
    format!(
        "[Showing {shown_lines} of {} lines ({} of {}, limit {} lines/{}){}. {recovery}]",
        whole.lines,
        format_size(shown_bytes),
        format_size(whole.bytes),
        limits.max_lines,
        format_size(limits.max_bytes as u64),
        ranges(cut, whole.lines_before),
    )
}

fn ranges(cut: &Cut, lines_before: u64) -> String {
    let is_split = |line| {
        cut.gaps().any(|gap| {
            (gap.starts_inside && gap.first_line == line)
                || (gap.ends_inside && gap.last_line == line)
        })
    };
    let mut ranges: Vec<_> = cut
        .kept()
        .map(|kept| match (kept.first_line + lines_before, kept.last_line + lines_before) {
            (first, last) if first < last => format!("lines {first}-{last}"),
            (line, _) if is_split(kept.first_line) => format!("part of line {line}"),
            (line, _) => format!("line {line}"),
        })
        .collect();
    ranges.dedup();
    if (1..=MAX_RANGES).contains(&ranges.len()) {
        format!(": {}", ranges.join(" and "))
    } else {
        String::new()
    }
}

/// The marker of `gap` above a footer. Whole lines missing at the end need none.
pub fn marker(cut: &Cut, gap: &Gap, lines_before: u64) -> String {
    if cut.pieces.last() == Some(&Piece::Gap(*gap)) && !gap.starts_inside {
        return String::new();
    }
    let (first_line, last_line) = (gap.first_line + lines_before, gap.last_line + lines_before);
    Gap { first_line, last_line, ..*gap }.marker(cut.keep == Keep::Evidence)
}

/// The kept text with its markers, which leave it to the footer to name the full copy.
pub fn body(cut: &Cut) -> String {
    let cut = Cut { full_copy: FullCopy::None, ..cut.clone() };
    without_final_newline(&cut.render_with(|gap| marker(&cut, gap, 0))).to_owned()
}

pub fn without_final_newline(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}

/// The texts that are not empty, a blank line between each two.
pub fn paragraphs(texts: &[&str]) -> String {
    texts.iter().copied().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}
