//! What the edit did to each line.

use std::ops::Range;

use toolrail_diff::Hunk;

use super::source::{Row, indent_of};

/// Where a line of the edited text comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    Old,
    /// It stands in the place of an old line, at the same indentation.
    Altered,
    /// It is part of what replaced some old lines.
    Rewritten,
    Inserted,
}

/// The lines that an edit wrote and removed.
#[derive(Debug)]
pub struct Change {
    pub hunks: Vec<Hunk>,
    origins: Vec<Origin>,
}

impl Change {
    pub fn between(before: &str, edited: &str) -> Self {
        // A last line does not change by getting a line break.
        let ended = |text: &str| text.lines().flat_map(|line| [line, "\n"]).collect::<String>();
        let hunks = toolrail_diff::hunks(&ended(before), &ended(edited));
        let (old, new): (Vec<_>, Vec<_>) = (before.lines().collect(), edited.lines().collect());
        let mut origins = vec![Origin::Old; new.len()];
        for hunk in &hunks {
            let filled = |line: &&str| !line.trim().is_empty();
            let mut replaced = old[hunk.before.clone()].iter().copied().filter(filled).peekable();
            let origin =
                if replaced.peek().is_some() { Origin::Rewritten } else { Origin::Inserted };
            origins[hunk.after.clone()].fill(origin);
            let written = hunk.after.clone().filter(|&line| filled(&new[line]));
            for (line, old) in written.zip(replaced) {
                if indent_of(new[line]) == indent_of(old) {
                    origins[line] = Origin::Altered;
                }
            }
        }
        Self { hunks, origins }
    }

    /// Whether the edit wrote this line.
    pub fn wrote(&self, line: usize) -> bool {
        self.origins.get(line).is_some_and(|&origin| origin != Origin::Old)
    }

    /// Whether the edit wrote the first line of this row.
    pub fn wrote_row(&self, row: &Row) -> bool {
        self.wrote(row.lines.start)
    }

    /// Whether the edit wrote one of these lines, or removed lines from between them.
    pub fn touches(&self, lines: Range<usize>) -> bool {
        let next = self.hunks.partition_point(|hunk| hunk.after.end <= lines.start);
        self.hunks.get(next).is_some_and(|hunk| hunk.after.start < lines.end)
    }

    /// Whether the row is new, with no old line in its place.
    pub fn inserted(&self, row: &Row) -> bool {
        self.origins[row.lines.start] == Origin::Inserted
    }

    /// Whether the row's indentation is one that the file had there before.
    pub fn kept_indent(&self, row: &Row) -> bool {
        matches!(self.origins[row.lines.start], Origin::Old | Origin::Altered)
    }
}
