//! Tells which lines repeat one another.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::line::Line;
use super::shape::{self, Tally};
use super::vocabulary::FAIL_MARKS;
use super::words::Tone;

/// So many messages must fit a template before they count as one.
const LEAST_SIBLINGS: u32 = 5;

/// How a line stands among those with its message.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    /// 1 for the first of them.
    pub rank: u32,
    pub total: u32,
    /// How many messages have its layout.
    pub wordings: u32,
}

pub fn of(lines: &[Line]) -> Vec<Repeat> {
    let templates = templates(lines);
    let message = |line: &Line| templates.get(&line.message).copied().unwrap_or(line.message);
    let (mut messages, mut wordings) = (Tally::default(), Tally::default());
    let rank = |line: &Line| {
        let rank = messages.add(message(line));
        if rank == 1 {
            wordings.add(line.layout);
        }
        rank
    };
    let ranks: Vec<_> = lines.iter().map(rank).collect();
    let repeat = |(line, rank): (&Line, u32)| Repeat {
        rank,
        total: messages.count(message(line)),
        wordings: wordings.count(line.layout),
    };
    lines.iter().zip(ranks).map(repeat).collect()
}

/// Alarming messages that differ in one word, such as `could not send the # mail`, are one. This
/// gives the template of each that has enough such siblings.
fn templates(lines: &[Line]) -> FxHashMap<u64, u64> {
    let mut candidates = FxHashMap::default();
    let mut siblings = Tally::default();
    // The word that differs may be all that tells two tests apart.
    let names_a_test = |line: &Line| FAIL_MARKS.iter().any(|mark| line.content.contains(mark));
    for line in lines.iter().filter(|line| line.tone >= Tone::Warning) {
        if let Entry::Vacant(entry) = candidates.entry(line.message)
            && !names_a_test(line)
        {
            for template in entry.insert(shape::templates(line.content)) {
                siblings.add(*template);
            }
        }
    }
    let commonest = |(message, templates): (u64, Vec<u64>)| {
        let template = templates.into_iter().max_by_key(|template| siblings.count(*template))?;
        (siblings.count(template) >= LEAST_SIBLINGS).then_some((message, template))
    };
    candidates.into_iter().filter_map(commonest).collect()
}
