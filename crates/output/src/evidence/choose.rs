//! Takes the set of lines with the most worth that fits.
//!
//! Each byte gets a price, and a gap costs its marker. At a given price, one pass finds the most
//! profitable set; the price is then bisected until that set just fits. Paying for gaps is what
//! keeps blocks whole.

use std::collections::{BTreeSet, BinaryHeap};

use super::line::Line;
use super::score::{self, Worth};
use super::{Sieve, data};
use crate::Limits;
use crate::cut::Span;
use crate::ends::{first_bytes, last_bytes};

/// The room for lines that are no part of a failure, whatever the cap.
const ROUTINE_BYTES: usize = 8 << 10;
/// About what a marker takes.
const MARKER_BYTES: usize = 52;
/// A gap is priced above its marker, and has a cost even when room is free: it is hard to read.
const GAP_BYTES: f32 = 2.0 * MARKER_BYTES as f32;
const GAP_NUISANCE: f32 = 0.15;
/// Added to each line's price, so that runs of very short lines are no bargain.
const LINE_TOLL_BYTES: f32 = 15.0;
/// A line may take an eighth of the room, and always this much.
const SHORTEST_CLIP: usize = 120;
const PRICELESS: f32 = 1e4;
const BISECTIONS: usize = 11;

/// A log's lines, each with its worth.
#[derive(Debug)]
pub struct Ranking<'a> {
    lines: Vec<Line<'a>>,
    worths: Vec<Worth>,
}

/// A line as the choice sees it.
#[derive(Clone, Copy)]
struct Item {
    value: f32,
    bytes: usize,
    lines: usize,
    /// Whether the sieve left nothing out before it.
    follows: bool,
}

impl<'a> Ranking<'a> {
    /// `None` if the output is data.
    pub fn of(sieve: &'a mut Sieve, exit_code: Option<i32>) -> Option<Self> {
        let (mut lines, layouts) = sieve.finish();
        if data::looks_like_data(&lines, exit_code) {
            return None;
        }
        // A time on nearly every line is a collector's, and sets no line apart.
        if lines.iter().filter(|line| line.is_stamped).count() * 10 > lines.len() * 9 {
            lines.iter_mut().for_each(|line| line.is_stamped = false);
        }
        Some(Self { worths: score::worths(&lines, layouts, exit_code == Some(0)), lines })
    }

    /// The text to show in `room`. `frame_bytes` have already been spent outside it.
    pub fn select(&self, room: Limits, frame_bytes: usize) -> Vec<Span<'a>> {
        let routine_bytes = room.max_bytes.min(ROUTINE_BYTES.saturating_sub(frame_bytes));
        let longest = |at: usize| {
            let bytes = if self.worths[at].is_failure { room.max_bytes } else { routine_bytes };
            (bytes / 8).max(SHORTEST_CLIP)
        };
        let items = self.items(longest, |at| self.worths[at].value);
        let mut chosen = choose(&items, Limits { max_bytes: routine_bytes, ..room });
        if room.max_bytes > routine_bytes {
            let items = self.items(longest, |at| match chosen.binary_search(&at) {
                Ok(_) => PRICELESS,
                Err(_) if self.worths[at].is_failure => self.worths[at].value,
                // More routine lines are only taken to close a very small gap.
                Err(_) => -GAP_NUISANCE * self.lines[at].text.len() as f32 / GAP_BYTES,
            });
            chosen = choose(&items, room);
        }
        chosen.into_iter().flat_map(|at| clip(&self.lines[at], longest(at))).collect()
    }

    fn items(&self, longest: impl Fn(usize) -> usize, value: impl Fn(usize) -> f32) -> Vec<Item> {
        let item = |(at, line): (usize, &Line)| {
            let (bytes, lines) = match is_too_long(line, longest(at)) {
                true => (longest(at) + MARKER_BYTES, 3),
                false => (line.text.len(), 1),
            };
            let follows = at == 0 || self.lines[at - 1].touches(line);
            Item { value: value(at), bytes, lines, follows }
        };
        self.lines.iter().enumerate().map(item).collect()
    }
}

fn is_too_long(line: &Line, longest: usize) -> bool {
    line.text.len() > longest + MARKER_BYTES
}

/// The line, or its two ends if it is too long.
fn clip<'a>(line: &Line<'a>, longest: usize) -> Vec<Span<'a>> {
    let Line { start, text, .. } = *line;
    if !is_too_long(line, longest) {
        return vec![Span { start, text }];
    }
    let end = last_bytes(text, longest / 4);
    vec![
        Span { start, text: first_bytes(text, longest - longest / 4) },
        Span { start: start.after(&text[..text.len() - end.len()]), text: end },
    ]
}

/// The places of the best items that fit.
fn choose(items: &[Item], room: Limits) -> Vec<usize> {
    // Under a tight line limit, a line costs its share of that limit, however short it is.
    let least_bytes = room.max_bytes as f32 / room.max_lines.max(1) as f32;
    let fitting = |price: f32| {
        let taken = most_profitable(items, price, least_bytes);
        let (bytes, lines) = size(items, &taken);
        (bytes <= room.max_bytes && lines <= room.max_lines).then_some(taken)
    };
    let (mut cheap, mut dear) = (1e-7_f32, 1e1_f32);
    let best = fitting(cheap).unwrap_or_else(|| {
        let mut best = Vec::new();
        for _ in 0..BISECTIONS {
            let price = (cheap * dear).sqrt();
            match fitting(price) {
                Some(taken) => (dear, best) = (price, taken),
                None => cheap = price,
            }
        }
        best
    });
    fill_up(items, best, room).collect()
}

/// The set grows in steps as the price falls, so room may be left. It goes to the best lines
/// beside those already taken, which opens no new gap.
fn fill_up(items: &[Item], taken: Vec<usize>, room: Limits) -> impl Iterator<Item = usize> {
    let (bytes, lines) = size(items, &taken);
    let mut room = room.less(bytes, lines);
    let neighbours = |at: usize| {
        let before = at.checked_sub(1).filter(|_| items[at].follows);
        let after = items.get(at + 1).is_some_and(|next| next.follows).then_some(at + 1);
        // The bits of floats that are not negative sort as the floats do.
        let wanted = before.into_iter().chain(after).filter(|at| items[*at].value >= 0.0);
        wanted.map(|at| (items[at].value.to_bits(), at))
    };
    let mut open: BinaryHeap<_> = taken.iter().copied().flat_map(neighbours).collect();
    let mut taken = BTreeSet::from_iter(taken);
    while let Some((_, at)) = open.pop() {
        let Item { mut bytes, mut lines, follows, .. } = items[at];
        let closes_gap =
            follows && at > 0 && taken.contains(&(at - 1)) && taken.contains(&(at + 1));
        if closes_gap {
            (bytes, lines) = (bytes.saturating_sub(MARKER_BYTES), lines - 1);
        }
        if bytes <= room.max_bytes && lines <= room.max_lines && taken.insert(at) {
            room = room.less(bytes, lines);
            open.extend(neighbours(at));
        }
    }
    taken.into_iter()
}

/// The items whose worth exceeds their price and that of their gaps by the most: Viterbi's
/// algorithm over the two states "taken" and "left out".
fn most_profitable(items: &[Item], price: f32, least_bytes: f32) -> Vec<usize> {
    let gap = price * GAP_BYTES.max(least_bytes) + GAP_NUISANCE;
    // How much better it is to have taken an item than to have left it out.
    let mut lead = 0.0_f32;
    let mut leads = Vec::with_capacity(items.len());
    for item in items {
        let bytes = (item.bytes as f32 + LINE_TOLL_BYTES).max(least_bytes * item.lines as f32);
        let inherited = if item.follows { lead.clamp(-gap, 0.0) } else { -gap };
        lead = item.value - price * bytes + inherited;
        leads.push(lead);
    }
    let mut taken = Vec::new();
    let mut joins_next = true;
    for (at, lead) in leads.into_iter().enumerate().rev() {
        let is_taken = lead > if joins_next { -gap } else { 0.0 };
        if is_taken {
            taken.push(at);
        }
        joins_next = is_taken && items[at].follows;
    }
    taken.reverse();
    taken
}

/// Bytes and lines, with a marker for each gap but the first, which the frame holds.
fn size(items: &[Item], taken: &[usize]) -> (usize, usize) {
    let (mut bytes, mut lines, mut next, mut gaps) = (0, 0, 0, 0_usize);
    for at in taken {
        gaps += usize::from(*at != next || !items[*at].follows);
        bytes += items[*at].bytes;
        lines += items[*at].lines;
        next = at + 1;
    }
    let markers = (gaps + usize::from(next < items.len())).saturating_sub(1);
    (bytes + markers * MARKER_BYTES, lines + markers)
}
