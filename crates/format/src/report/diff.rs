//! What changed in one file, in words and as a unified diff.

use std::fmt::Write;
use std::ops::Range;

use toolrail_diff::{Hunk, item_hunks};

const CONTEXT: usize = 3;
const MAX_RANGES: usize = 12;
const BOM: &[u8] = "\u{feff}".as_bytes();

/// The lines in which two versions of a file differ. They must differ.
#[derive(Debug)]
pub struct Difference<'a> {
    before: Vec<&'a [u8]>,
    after: Vec<&'a [u8]>,
    hunks: Vec<Hunk>,
}

/// What is left for the diffs of one report.
#[derive(Debug)]
pub struct Budget {
    lines: usize,
    bytes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { lines: 60, bytes: 6000 }
    }
}

impl<'a> Difference<'a> {
    pub fn between(before: &'a [u8], after: &'a [u8]) -> Self {
        // An edit tool matches on the text behind the mark, so `oldText` must not have it.
        let unmarked = before.strip_prefix(BOM).zip(after.strip_prefix(BOM));
        let (before, after) = unmarked.unwrap_or((before, after));
        let lines =
            |text: &'a [u8]| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>();
        let (before, after) = (lines(before), lines(after));
        let hunks = item_hunks(before.iter().copied(), after.iter().copied());
        Self { before, after, hunks }
    }

    /// From the first line that differs to the last, in the later text's numbers.
    pub fn span(&self) -> String {
        let lines = whole(&self.hunks).after;
        match lines.len() {
            0 if self.after.is_empty() => "all lines removed".into(),
            0 if lines.start == 0 => "lines removed before line 1".into(),
            0 => format!("lines removed after line {}", lines.start),
            1 => format!("line {} changed", lines.end),
            _ => format!("lines {}–{} changed", lines.start + 1, lines.end),
        }
    }

    /// The changed parts of the span, if it has several. Near ones merge until the list is short.
    pub fn ranges(&self) -> Option<String> {
        let mut gap = 2 * CONTEXT;
        while self.groups(gap).count() > MAX_RANGES {
            gap *= 2;
        }
        let name = |group| match whole(group).after {
            lines if lines.len() > 1 => format!("{}–{}", lines.start + 1, lines.end),
            // A removal is named by the line before it.
            lines => lines.end.max(1).to_string(),
        };
        let names: Vec<String> = self.groups(gap).map(name).collect();
        (names.len() > 1).then(|| names.join(", "))
    }

    /// The diff, if it is text and fits in what is left of `budget`.
    pub fn unified(&self, budget: &mut Budget) -> Option<String> {
        let changed: usize =
            self.hunks.iter().map(|hunk| hunk.before.len() + hunk.after.len()).sum();
        if changed > budget.lines {
            return None;
        }
        let mut diff = String::new();
        for group in self.groups(2 * CONTEXT) {
            self.write_group(group, &mut diff)?;
        }
        let lines = budget.lines.checked_sub(diff.lines().count())?;
        *budget = Budget { lines, bytes: budget.bytes.checked_sub(diff.len())? };
        diff.pop();
        Some(diff)
    }

    fn groups(&self, gap: usize) -> impl Iterator<Item = &[Hunk]> {
        self.hunks.chunk_by(move |first, next| next.after.start - first.after.end <= gap)
    }

    fn write_group(&self, group: &[Hunk], diff: &mut String) -> Option<()> {
        let Hunk { before, after } = whole(group);
        let above = after.start.min(CONTEXT);
        let below = (self.after.len() - after.end).min(CONTEXT);
        let widen = |lines: &Range<usize>| header_range(lines.start - above..lines.end + below);
        writeln!(diff, "@@ -{} +{} @@", widen(&before), widen(&after)).ok()?;
        let mut next = after.start - above;
        for hunk in group {
            write_lines(' ', &self.after[next..hunk.after.start], diff)?;
            write_lines('-', &self.before[hunk.before.clone()], diff)?;
            write_lines('+', &self.after[hunk.after.clone()], diff)?;
            next = hunk.after.end;
        }
        write_lines(' ', &self.after[next..next + below], diff)
    }
}

/// One hunk from the start of the first to the end of the last.
fn whole(hunks: &[Hunk]) -> Hunk {
    let (Some(first), Some(last)) = (hunks.first(), hunks.last()) else {
        return Hunk { before: 0..0, after: 0..0 };
    };
    Hunk { before: first.before.start..last.before.end, after: first.after.start..last.after.end }
}

fn header_range(lines: Range<usize>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => lines.end.to_string(),
        count => format!("{},{count}", lines.start + 1),
    }
}

fn write_lines(prefix: char, lines: &[&[u8]], diff: &mut String) -> Option<()> {
    for line in lines {
        diff.push(prefix);
        diff.push_str(str::from_utf8(line).ok().filter(|line| !line.contains('\0'))?);
        if !line.ends_with(b"\n") {
            diff.push_str("\n\\ No newline at end of file\n");
        }
    }
    Some(())
}
