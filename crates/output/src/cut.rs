//! The result of a cut, and its default wording.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::size::count_newlines;
use crate::{Keep, count_lines, format_size};

/// What was kept of some output and what was left out. Lines count from 1 and are those of the
/// full copy; sizes are those of the cleaned text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cut {
    /// The mode that was asked for.
    pub keep: Keep,
    /// Kept text and gaps, in order. Output that passes whole is one piece, or none if empty.
    pub pieces: Vec<Piece>,
    /// The lines of the whole output.
    pub total_lines: u64,
    /// The size of the whole output.
    pub total_bytes: u64,
    /// The NULs that cleaning removed.
    pub nul_bytes: u64,
    /// The overwritten progress that was dropped, which no gap counts.
    pub overwritten_bytes: u64,
    /// Where all of the output can be read, as it was received.
    pub full_copy: FullCopy,
}

/// A stretch of the output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Piece {
    /// It is shown.
    Kept(Kept),
    /// It is left out.
    Gap(Gap),
}

/// Text that is shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Kept {
    /// The first line of which something is here.
    pub first_line: u64,
    /// The last line of which something is here.
    pub last_line: u64,
    /// The text with its newlines.
    pub text: String,
}

/// Text that is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Gap {
    /// The first line of which something is missing.
    pub first_line: u64,
    /// The last line of which something is missing.
    pub last_line: u64,
    /// Whether the start of `first_line` is shown.
    pub starts_inside: bool,
    /// Whether the end of `last_line` is shown.
    pub ends_inside: bool,
    /// The lines of which nothing is shown.
    pub lines: u64,
    /// The size of what is missing.
    pub bytes: u64,
}

/// Where the whole output is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FullCopy {
    /// Nothing was left out, or no copy was asked for.
    #[default]
    None,
    /// In this file.
    Saved(PathBuf),
    /// Nowhere, for this reason.
    Failed(String),
}

impl FullCopy {
    /// The file, if there is one.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Saved(path) => Some(path),
            Self::None | Self::Failed(_) => None,
        }
    }

    /// What follows a marker: ` Full output: <path>`, that there is none, or nothing.
    pub fn pointer(&self) -> String {
        match self {
            Self::None => String::new(),
            Self::Saved(path) => format!(" Full output: {}", path.display()),
            Self::Failed(_) => " Full output unavailable (temp file write failed).".to_owned(),
        }
    }
}

impl Gap {
    /// `[… 4995 lines (183.7 KB) not shown]`, and `: lines 6-5000` within it if `with_range`.
    pub fn marker(&self, with_range: bool) -> String {
        let Self { first_line: first, last_line: last, .. } = *self;
        let size = format_size(self.bytes);
        let part = match (self.starts_inside, self.ends_inside) {
            (false, false) => None,
            _ if first == last => return format!("[… {size} of line {first} not shown]"),
            (true, false) => Some(format!("part of line {first}")),
            (false, true) => Some(format!("part of line {last}")),
            (true, true) => Some(format!("parts of lines {first} and {last}")),
        };
        let what = match part {
            None => counted(self.lines, "line"),
            Some(part) if self.lines == 0 => part,
            Some(part) => format!("{} and {part}", counted(self.lines, "line")),
        };
        match with_range {
            false => format!("[… {what} ({size}) not shown]"),
            true if first == last => format!("[… {what} ({size}) not shown: line {first}]"),
            true => format!("[… {what} ({size}) not shown: lines {first}-{last}]"),
        }
    }
}

impl Cut {
    /// Whether anything but colour codes was left out.
    pub fn is_cut(&self) -> bool {
        self.gaps().next().is_some() || self.nul_bytes > 0 || self.overwritten_bytes > 0
    }

    /// The pieces that are shown.
    pub fn kept(&self) -> impl DoubleEndedIterator<Item = &Kept> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Kept(kept) => Some(kept),
            Piece::Gap(_) => None,
        })
    }

    /// The pieces that are left out.
    pub fn gaps(&self) -> impl DoubleEndedIterator<Item = &Gap> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Gap(gap) => Some(gap),
            Piece::Kept(_) => None,
        })
    }

    /// The kept text with a marker on a line of its own for each gap. The first marker points to
    /// the full copy.
    pub fn render(&self) -> String {
        let with_range = self.keep == Keep::Evidence;
        let mut pointer = Some(self.full_copy.pointer());
        self.render_with(|gap| gap.marker(with_range) + &pointer.take().unwrap_or_default())
    }

    /// As [`Cut::render`], in the caller's words. An empty marker takes no line.
    pub fn render_with(&self, mut marker: impl FnMut(&Gap) -> String) -> String {
        let mut text = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Kept(kept) => text.push_str(&kept.text),
                Piece::Gap(gap) => push_line(&mut text, &marker(gap)),
            }
        }
        if let Some(dropped) = self.dropped_marker() {
            push_line(&mut text, &dropped);
        }
        text
    }

    /// The closing marker for NULs and overwritten progress, which belong to no gap. It points to
    /// the full copy if there is no gap to do so.
    pub fn dropped_marker(&self) -> Option<String> {
        let nuls = counted(self.nul_bytes, "NUL byte");
        let progress = format!("{} of overwritten text", format_size(self.overwritten_bytes));
        let what = match (self.nul_bytes, self.overwritten_bytes) {
            (0, 0) => return None,
            (_, 0) => nuls,
            (0, _) => progress,
            _ => format!("{nuls} and {progress}"),
        };
        let pointer = self.gaps().next().is_none().then(|| self.full_copy.pointer());
        Some(format!("[… {what} not shown]{}", pointer.unwrap_or_default()))
    }
}

fn push_line(text: &mut String, line: &str) {
    if line.is_empty() {
        return;
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.push_str(line);
    text.push('\n');
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A place in the text that is being cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub offset: u64,
    pub line: u64,
    pub is_line_start: bool,
}

impl Place {
    pub const START: Self = Self { offset: 0, line: 1, is_line_start: true };

    pub fn after(self, text: &str) -> Self {
        Self {
            offset: self.offset + text.len() as u64,
            line: self.line + count_newlines(text) as u64,
            is_line_start: if text.is_empty() { self.is_line_start } else { text.ends_with('\n') },
        }
    }

    /// The line of the byte before this place.
    pub fn line_before(self) -> u64 {
        self.line - u64::from(self.is_line_start)
    }
}

/// Text chosen to be kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span<'a> {
    pub start: Place,
    pub text: &'a str,
}

/// Joins ordered spans of a text that stops at `end`, with a gap wherever they do not meet.
pub(crate) fn pieces(spans: &[Span], end: Place) -> Vec<Piece> {
    let gap = |from: Place, to: Place, ends_inside: bool| {
        let (first_line, last_line) = (from.line, to.line_before());
        let starts_inside = !from.is_line_start;
        let partly_shown = u64::from(starts_inside) + u64::from(ends_inside);
        let lines = (last_line + 1 - first_line).saturating_sub(partly_shown);
        let bytes = to.offset - from.offset;
        Piece::Gap(Gap { first_line, last_line, starts_inside, ends_inside, lines, bytes })
    };
    let mut pieces = Vec::new();
    let mut reached = Place::START;
    for Span { start, text } in spans.iter().filter(|span| !span.text.is_empty()) {
        if start.offset > reached.offset {
            pieces.push(gap(reached, *start, !start.is_line_start));
        }
        reached = start.after(text);
        let last_line = start.line + count_lines(text) as u64 - 1;
        if let Some(Piece::Kept(kept)) = pieces.last_mut() {
            kept.text.push_str(text);
            kept.last_line = last_line;
        } else {
            let text = (*text).to_owned();
            pieces.push(Piece::Kept(Kept { first_line: start.line, last_line, text }));
        }
    }
    if end.offset > reached.offset {
        pieces.push(gap(reached, end, false));
    }
    pieces
}
