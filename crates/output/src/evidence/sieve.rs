//! Thins a stream of any length to the stretches that are worth scoring.
//!
//! Up to a few megabytes, everything is kept. Beyond that, each window is skimmed once for lines
//! of a new kind, and only their surroundings stay, the least promising giving way first.

use std::mem;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr, memrchr_iter};

use super::line::{Line, READ_BYTES};
use super::shape::{self, Tally};
use super::{score, words};
use crate::count_lines;
use crate::cut::{Place, Span};

/// How much is skimmed at once, and how much of the end is always scored in full.
const WINDOW_BYTES: usize = 1 << 20;
/// Short lines would make too many of them to hold.
const WINDOW_LINES: usize = 40_000;
const LINES_BEFORE: usize = 40;
const LINES_AFTER: usize = 80;
const BYTES_BEFORE: usize = 2 << 10;
const BYTES_AFTER: usize = 4 << 10;
/// How many of a window's lines are read closely.
const MOST_CANDIDATES: usize = 500;
/// Once a window has so many different errors, one more is no news.
const MOST_COMPLAINTS: usize = 3000;
const MOST_EXCERPTS_PER_WINDOW: usize = 64;
const MOST_EXCERPTS: usize = 256;

#[derive(Debug)]
pub struct Sieve {
    window: String,
    window_start: Place,
    /// How much of the window's start has been skimmed, and is only there as context.
    skimmed: usize,
    excerpts: Vec<Excerpt>,
    layouts: Tally,
    /// Lines with a failure word, less their digits.
    complaints: Tally,
}

#[derive(Debug)]
struct Excerpt {
    start: Place,
    text: String,
    promise: f32,
}

impl Sieve {
    pub fn new() -> Self {
        Self {
            window: String::new(),
            window_start: Place::START,
            skimmed: 0,
            excerpts: Vec::new(),
            layouts: Tally::default(),
            complaints: Tally::default(),
        }
    }

    pub fn push(&mut self, text: &str) {
        self.window.push_str(text);
        while self.window.len() > 2 * WINDOW_BYTES {
            self.advance(self.line_start_near(WINDOW_BYTES));
        }
    }

    /// The lines that stayed, in order, and how often each layout occurs in the whole stream.
    pub fn finish(&mut self) -> (Vec<Line<'_>>, &Tally) {
        let too_early = memrchr_iter(b'\n', self.window.as_bytes()).nth(WINDOW_LINES);
        if let Some(newline) = too_early.filter(|at| *at >= self.skimmed) {
            self.advance(newline + 1);
        }
        self.excerpts.sort_by_key(|excerpt| excerpt.start.offset);
        let excerpts =
            self.excerpts.iter().map(|kept| Span { start: kept.start, text: &kept.text });
        let mut lines = Vec::with_capacity(count_lines(&self.window));
        let mut reached = 0_u64;
        for span in excerpts.chain([Span { start: self.window_start, text: &self.window }]) {
            let overlap = reached.saturating_sub(span.start.offset) as usize;
            if let Some((seen, text)) = span.text.split_at_checked(overlap) {
                lines.extend(Line::all_of(Span { start: span.start.after(seen), text }));
                reached = span.start.offset + span.text.len() as u64;
            }
        }
        let counted = self.window_start.offset + self.skimmed as u64;
        // Skimming has no time for margins, so it saw another layout in such lines.
        for line in lines.iter().filter(|line| line.start.offset >= counted || line.has_margin) {
            self.layouts.add(line.layout);
        }
        (lines, &self.layouts)
    }

    /// Swaps the window's text before `until` for excerpts of it.
    fn advance(&mut self, until: usize) {
        let candidates = self.skim(self.skimmed..until);
        self.keep_around(candidates);
        let from = self.context_start(until);
        self.window_start = self.window_start.after(&self.window[..from]);
        self.window.drain(..from);
        self.skimmed = until - from;
    }

    /// Counts the lines, and returns the first of each layout and of each complaint, with how
    /// common its layout was by then.
    fn skim(&mut self, range: Range<usize>) -> Vec<(u32, Range<usize>)> {
        let text = &self.window.as_bytes()[range.clone()];
        let lower = text.to_ascii_lowercase();
        let next_word =
            |from: usize| words::find_verdict(&lower[from..]).map_or(usize::MAX, |at| from + at);
        let mut candidates = Vec::new();
        let (mut start, mut word, mut follows_complaint) = (0, next_word(0), false);
        let mut new_complaints = 0;
        loop {
            // Lines of a few bytes cost as much as any, and only a verdict makes them news.
            while let Some(len) = slight_lines(&text[start..]).filter(|len| start + len <= word) {
                start += len;
            }
            let Some(end) = memchr(b'\n', &text[start..]).map(|at| start + at + 1) else { break };
            let at = mem::replace(&mut start, end)..end;
            let line = &text[at.clone()];
            let letters = || shape::letters(&line[..line.len().min(READ_BYTES)]);
            // A flood of errors is common, and need not be searched or counted line by line.
            if follows_complaint && self.complaints.has(letters()) {
                continue;
            }
            if word < at.start {
                word =
                    if new_complaints < MOST_COMPLAINTS { next_word(at.start) } else { usize::MAX };
            }
            follows_complaint = word < end;
            let is_new = follows_complaint && self.complaints.add(letters()) == 1;
            new_complaints += usize::from(is_new);
            let count = self.layouts.add(shape::layout(line));
            if is_new || count == 1 {
                candidates.push((count, range.start + at.start..range.start + end));
            }
        }
        candidates
    }

    fn keep_around(&mut self, mut candidates: Vec<(u32, Range<usize>)>) {
        candidates.sort_by_key(|(count, _)| *count);
        candidates.truncate(MOST_CANDIDATES);
        let promise = |at: &Range<usize>| {
            let line = Line::read(Place::START, &self.window[at.clone()]);
            // Repeats are not counted here, so rarity has to weigh more than it will later.
            let alike = self.layouts.count(shape::layout(line.text.as_bytes()));
            score::promise(&line, alike) / (alike as f32).powf(0.3)
        };
        let mut best: Vec<_> = candidates.iter().map(|(_, at)| (promise(at), at.start)).collect();
        if self.window_start == Place::START {
            best.push((f32::MAX, 0));
        }
        best.sort_by(|a, b| b.0.total_cmp(&a.0));
        best.truncate(MOST_EXCERPTS_PER_WINDOW);
        best.sort_by_key(|(_, at)| *at);
        let (mut start, mut placed) = (self.window_start, 0);
        for (promise, at) in best {
            let from = self.context_start(at).max(placed);
            start = start.after(&self.window[placed..from]);
            placed = from;
            let text = self.window[from..self.context_end(at)].to_owned();
            self.excerpts.push(Excerpt { start, text, promise });
        }
        self.excerpts.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        self.excerpts.truncate(MOST_EXCERPTS);
    }

    fn context_start(&self, at: usize) -> usize {
        let from = self.line_start_near(at.saturating_sub(BYTES_BEFORE));
        let mut newlines = memrchr_iter(b'\n', &self.window.as_bytes()[from..at]);
        newlines.nth(LINES_BEFORE).map_or(from, |newline| from + newline + 1)
    }

    fn context_end(&self, at: usize) -> usize {
        let to = self.line_start_near(self.window.len().min(at + BYTES_AFTER)).max(at);
        let mut newlines = memchr_iter(b'\n', &self.window.as_bytes()[at..to]);
        newlines.nth(LINES_AFTER).map_or(to, |newline| at + newline + 1)
    }

    /// The start of the line at `at`, or `at` itself deep inside a long line.
    fn line_start_near(&self, at: usize) -> usize {
        let from = at.saturating_sub(BYTES_BEFORE);
        match memrchr(b'\n', &self.window.as_bytes()[from..at]) {
            Some(newline) => from + newline + 1,
            None if from == 0 => 0,
            None => self.window.floor_char_boundary(at),
        }
    }
}

/// The length of the whole lines among the first 32 bytes, if they have hardly any letters.
fn slight_lines(text: &[u8]) -> Option<usize> {
    let bytes: &[u8; 32] = text.first_chunk()?;
    let count = |is: fn(u8) -> bool| bytes.iter().map(|byte| u8::from(is(*byte))).sum::<u8>();
    if count(|byte| byte >= b'A') > 2 * count(|byte| byte == b'\n') + 2 {
        return None;
    }
    bytes.iter().rposition(|byte| *byte == b'\n').map(|at| at + 1)
}
