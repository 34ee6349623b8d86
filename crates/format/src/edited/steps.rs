//! Finding what one level of indentation is in a text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::language::Language;
use super::source::Source;
use super::tokens::Kind;

/// How many of the nearest steps decide, in a file whose parts differ.
const NEARBY: usize = 24;

/// What a text adds to the indentation where it goes one level in, with the line.
#[derive(Debug)]
pub struct Steps<'a>(Vec<(usize, &'a str)>);

impl<'a> Steps<'a> {
    pub fn of(source: &Source<'a>) -> Self {
        let (mut into_blocks, mut others) = (Vec::new(), Vec::new());
        let code = (0..source.rows.len()).filter(|&row| source.first_kind(row) != Kind::Comment);
        for (above, row) in code.clone().zip(code.skip(1)) {
            let step = source.indent(row).strip_prefix(source.indent(above)).unwrap_or_default();
            if step.is_empty() || !source.marker(above).is_empty() {
                continue;
            }
            let opens_block = match source.code_before(source.first(row)).map(|it| source.word(it))
            {
                Some("{") => source.language != Language::Python,
                word => matches!(word, Some(":" | "then" | "do" | "else")),
            };
            let is_aligned = source.rows[row].within.is_some_and(|open| !source.ends_row(open));
            if opens_block {
                into_blocks.push((source.rows[row].lines.start, step));
            } else if !is_aligned && matches!(step, "\t" | "  " | "    ") {
                others.push((source.rows[row].lines.start, step));
            }
        }
        Self(if into_blocks.is_empty() { others } else { into_blocks })
    }

    /// The same steps, numbered as in the text with one line in place of each of the `gaps`.
    pub fn without(mut self, gaps: &[Range<usize>]) -> Self {
        for (line, _) in &mut self.0 {
            *line -=
                gaps.iter().map(|gap| (gap.start + 1..gap.end.min(*line)).len()).sum::<usize>();
        }
        self
    }

    /// The most common step around `line`. Where tabs and spaces are mixed, it goes on as `outer` ends.
    pub fn near(&self, line: usize, outer: &str) -> Option<&'a str> {
        let at = self.0.partition_point(|&(its_line, _)| its_line < line);
        let nearby = &self.0[at.saturating_sub(NEARBY / 2)..self.0.len().min(at + NEARBY / 2)];
        let alike = nearby.iter().filter(|(_, step)| step.chars().next() == outer.chars().last());
        most_common(alike).or_else(|| most_common(nearby.iter()))
    }

    /// Whether there are steps, and `step` is none of them.
    pub fn lacks(&self, step: &str) -> bool {
        !self.0.is_empty() && self.0.iter().all(|&(_, other)| other != step)
    }

    /// The most common step of all.
    pub fn usual(&self) -> Option<&'a str> {
        most_common(self.0.iter())
    }
}

/// Among equals, the shortest.
fn most_common<'a: 's, 's>(steps: impl Iterator<Item = &'s (usize, &'a str)>) -> Option<&'a str> {
    let mut counts = BTreeMap::<_, usize>::new();
    for &(_, step) in steps {
        *counts.entry(step).or_default() += 1;
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(step, _)| step)
}
