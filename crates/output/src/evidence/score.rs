//! Gives each line a worth: what it says, how rare it is, and what it stands beside.

use std::mem;

use rustc_hash::FxHashMap;

use super::line::Line;
use super::repeats;
use super::shape::Tally;
use super::words::Tone;

/// A layout that occurs more often than this is routine.
const ROUTINE_COUNT: u32 = 30;
/// How many lines on each side decide whether a plain line stands out.
const NEIGHBOURS: usize = 8;
/// A block ends where its share of the worth falls below this.
const LEAST_SHARE: f32 = 0.05;
/// A line with a failure word that is worth less than this is taken for noise.
const LEAST_FAILURE: f32 = 0.3;
/// A message at so few locations is that many failures, as when several assertions fail alike.
const FEW_PLACES: u32 = 12;
/// So much of the end is kept even beside hundreds of failures.
const SUMMARY_LINES: usize = 5;
const SUMMARY_BYTES: f32 = 200.0;

/// What a line is worth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    pub value: f32,
    /// Whether it is part of a failure, and so may take more than the room for routine lines.
    pub is_failure: bool,
}

/// How much of the share that reaches a line of each kind it keeps and passes on.
struct Decay {
    blank: f32,
    indented: f32,
    unusual: f32,
    routine: f32,
    pass: f32,
}

const DOWNWARDS: Decay =
    Decay { blank: 0.95, indented: 0.95, unusual: 0.8, routine: 0.5, pass: 0.2 };
const UPWARDS: Decay = Decay { blank: 0.85, indented: 0.85, unusual: 0.8, routine: 0.6, pass: 0.2 };

/// What a line is worth by itself, if `alike` lines are of its kind.
pub fn promise(line: &Line, alike: u32) -> f32 {
    let (weight, need_for_rarity) = match line.tone {
        _ if line.is_blank => return 0.0,
        Tone::Pass => return 0.0,
        Tone::Plain => (0.25, 0.7),
        Tone::Warning => (0.12, 0.3),
        Tone::Complaint => (0.5, 0.3),
        Tone::Failure => (1.0, 0.07),
    };
    let located = if line.has_location { 2.0 } else { 1.0 };
    // The program under test logs errors that it goes on to handle.
    let logged = if line.is_stamped { 0.5 } else { 1.0 };
    weight * located * logged / (alike as f32).powf(need_for_rarity)
}

/// The worth of each of `lines`. `layouts` counts those of the whole output.
pub fn worths(lines: &[Line], layouts: &Tally, has_succeeded: bool) -> Vec<Worth> {
    let is_routine = |line: &Line| {
        line.tone == Tone::Pass || (!line.is_blank && layouts.count(line.layout) > ROUTINE_COUNT)
    };
    let mut scores = Scores {
        lines,
        is_routine: lines.iter().map(is_routine).collect(),
        worths: vec![Worth::default(); lines.len()],
    };
    scores.add_findings(layouts, has_succeeded);
    scores.discount_copies();
    scores.add_ends();
    scores.worths
}

struct Scores<'a> {
    lines: &'a [Line<'a>],
    is_routine: Vec<bool>,
    worths: Vec<Worth>,
}

impl Scores<'_> {
    fn add_findings(&mut self, layouts: &Tally, has_succeeded: bool) {
        for (at, (line, repeat)) in self.lines.iter().zip(repeats::of(self.lines)).enumerate() {
            if line.is_blank || line.tone == Tone::Pass {
                continue;
            }
            // A new message is rare even in a common layout, if that layout has few messages. All
            // diagnostics look alike, so there the others count for less.
            let others = (repeat.wordings - 1).max(1);
            let others = if line.has_location { others.isqrt() } else { others };
            let alike = layouts.count(line.layout).min(repeat.total.saturating_mul(others));
            let late = 1.0 + 1.6 / (1.0 + self.bytes_after(line) / 8000.0);
            let mut repeated = (repeat.rank as f32).sqrt() * (repeat.total as f32).powf(0.3);
            if line.has_location && !line.is_stamped && repeat.total <= FEW_PLACES {
                repeated = repeated.powf(0.25);
            }
            let value = promise(line, alike) * self.contrast(at) * late / repeated;
            // One fault in many places is worth little each time, but each place needs a fix.
            let is_diagnostic = line.tone == Tone::Failure && line.has_location && !line.is_stamped;
            let is_failure = (line.tone >= Tone::Complaint && value > LEAST_FAILURE)
                || (is_diagnostic && !has_succeeded);
            if value > 0.01 || is_failure {
                self.add_block(at, Worth { value, is_failure });
            }
        }
    }

    /// A rare line with nothing else to show is news only among routine ones.
    fn contrast(&self, at: usize) -> f32 {
        if self.lines[at].tone != Tone::Plain || self.lines[at].has_location {
            return 1.0;
        }
        let around = at.saturating_sub(NEIGHBOURS)..self.lines.len().min(at + NEIGHBOURS + 1);
        let routine = self.is_routine[around.clone()].iter().filter(|is| **is).count();
        let blank = self.lines[around].iter().filter(|line| line.is_blank).count();
        (routine as f32 / (2 * NEIGHBOURS - blank).max(1) as f32).powi(2)
    }

    /// Shares a line's worth with the lines around it, and with the heading above it.
    fn add_block(&mut self, at: usize, worth: Worth) {
        let lines = self.lines;
        let below = (at + 1..lines.len()).take_while(|at| lines[at - 1].touches(&lines[*at]));
        let above = (0..at).rev().take_while(|at| lines[*at].touches(&lines[at + 1]));
        self.raise(at, worth, 1.0);
        self.spread(at, worth, below, &DOWNWARDS);
        self.spread(at, worth, above.clone(), &UPWARDS);
        let is_heading = |other: &usize| {
            let line = &lines[*other];
            (!line.is_blank && line.indent < lines[at].indent)
                || (at - other < 30 && line.is_title())
        };
        let reach = if lines[at].indent > 0 { 200 } else { 30 };
        if lines[at].tone >= Tone::Complaint
            && let Some(heading) = above.take(reach).find(is_heading)
        {
            self.raise(heading, worth, 0.8);
        }
    }

    fn spread(
        &mut self,
        from: usize,
        worth: Worth,
        path: impl Iterator<Item = usize>,
        decay: &Decay,
    ) {
        let origin = &self.lines[from];
        let mut wants_location = origin.tone >= Tone::Complaint && !origin.has_location;
        let mut share = 1.0_f32;
        for at in path {
            let line = &self.lines[at];
            share *= match line.tone {
                _ if line.is_blank => decay.blank,
                Tone::Pass => decay.pass,
                _ if line.indent > origin.indent => decay.indented,
                _ if self.is_routine[at] => decay.routine,
                _ => decay.unusual,
            };
            if share < LEAST_SHARE {
                break;
            }
            // Where it happened is worth as much as what happened, even a few lines away.
            let says_where = line.has_location && mem::take(&mut wants_location);
            self.raise(at, worth, if says_where { 2.0 * share.powf(0.25) } else { share });
        }
    }

    fn raise(&mut self, at: usize, worth: Worth, share: f32) {
        let raised = &mut self.worths[at];
        raised.value = raised.value.max(worth.value * share);
        raised.is_failure |= worth.is_failure && share > 0.3;
    }

    /// Of equal lines, such as the frames that every stack trace ends with, one keeps its worth.
    fn discount_copies(&mut self) {
        let mut best = FxHashMap::default();
        for (at, line) in self.lines.iter().enumerate() {
            if self.worths[at].value == 0.0 {
                continue;
            }
            let holder = best.entry(line.content.trim_ascii_end()).or_insert(at);
            if *holder != at {
                let is_better = self.worths[at].value > self.worths[*holder].value;
                let copy = if is_better { mem::replace(holder, at) } else { at };
                self.worths[copy].value *= 0.3;
            }
        }
    }

    /// The end holds the summary, and the start says what ran.
    fn add_ends(&mut self) {
        for (at, line) in self.lines.iter().enumerate() {
            let after = self.bytes_after(line);
            let is_summary = self.lines.len() - at <= SUMMARY_LINES && after < SUMMARY_BYTES;
            let summary = if is_summary { 4.0 } else { 0.0 };
            let end = 1.5 / (1.0 + after / 150.0);
            let start = 0.3 / (1.0 + line.start.offset as f32 / 100.0);
            let interest = if self.is_routine[at] { 0.2 } else { 1.0 };
            self.worths[at].value += summary + interest * (end + start);
        }
    }

    fn bytes_after(&self, line: &Line) -> f32 {
        (self.lines.last().map_or(0, Line::end) - line.end()) as f32
    }
}
