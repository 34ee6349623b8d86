//! Takes the set of lines with the most worth that fits.
//!
//! Each byte gets a price, and a gap costs its marker. At a given price, one pass finds the most
//! profitable set; the price is then bisected until that set just fits. Paying for gaps is what
//! keeps blocks whole.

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
const BISECTIONS: usize = 14;

/// A log's lines, each with its worth.
#[derive(Debug)]
pub struct Ranking<'a> {
    lines: Vec<Line<'a>>,
    worths: Vec<Worth>,
}

/// A line as the choice sees it.
#[derive(Clone, Copy)]
struct Item {
    at: usize,
    value: f32,
    bytes: usize,
    lines: usize,
    /// Whether the item before is also the line before.
    follows: bool,
}

impl<'a> Ranking<'a> {
    /// `None` if the output is data.
    pub fn of(sieve: &'a mut Sieve, exit_code: Option<i32>) -> Option<Self> {
        let (lines, layouts) = sieve.finish();
        (!data::looks_like_data(&lines, exit_code))
            .then(|| Self { worths: score::worths(&lines, layouts), lines })
    }

    /// The lines to show in `room`. `frame_bytes` have already been spent outside it.
    pub fn select(&self, room: Limits, frame_bytes: usize) -> Vec<Span<'a>> {
        let longest = (room.max_bytes / 8).clamp(120, 2048);
        let routine_bytes = room.max_bytes.min(ROUTINE_BYTES.saturating_sub(frame_bytes));
        let items = self.items(longest, |_, worth| Some(worth.value));
        let mut chosen = choose(&items, Limits { max_bytes: routine_bytes, ..room });
        if room.max_bytes > routine_bytes {
            let items = self.items(longest, |at, worth| match chosen.binary_search(&at) {
                Ok(_) => Some(1e4),
                Err(_) => worth.is_failure.then_some(worth.value),
            });
            chosen = choose(&items, room);
        }
        let mut spans = Vec::new();
        for Line { start, text, .. } in chosen.into_iter().map(|at| &self.lines[at]) {
            if clipped_len(text, longest).is_none() {
                spans.push(Span { start: *start, text });
                continue;
            }
            let end = last_bytes(text, longest / 4);
            spans.push(Span { start: *start, text: first_bytes(text, longest - longest / 4) });
            spans.push(Span { start: start.after(&text[..text.len() - end.len()]), text: end });
        }
        spans
    }

    fn items(&self, longest: usize, value: impl Fn(usize, Worth) -> Option<f32>) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        for (at, line) in self.lines.iter().enumerate() {
            let Some(value) = value(at, self.worths[at]) else { continue };
            let (bytes, lines) =
                clipped_len(line.text, longest).map_or((line.text.len(), 1), |len| (len, 3));
            let follows = items.last().map_or(at == 0, |last| self.lines[last.at].touches(line));
            items.push(Item { at, value, bytes, lines, follows });
        }
        items
    }
}

/// What a line takes with its middle left out, if that is shorter.
fn clipped_len(text: &str, longest: usize) -> Option<usize> {
    Some(longest + MARKER_BYTES).filter(|len| *len < text.len())
}

/// The line numbers of the best items that fit.
fn choose(items: &[Item], room: Limits) -> Vec<usize> {
    // Under a tight line limit, a line costs its share of that limit, however short it is.
    let least_bytes = room.max_bytes as f32 / room.max_lines.max(1) as f32;
    let (mut cheap, mut dear) = (1e-7_f32, 1e2_f32);
    let mut best = Vec::new();
    for _ in 0..BISECTIONS {
        let price = (cheap * dear).sqrt();
        let taken = most_profitable(items, price, least_bytes);
        if fits(items, &taken, room) {
            (dear, best) = (price, taken);
        } else {
            cheap = price;
        }
    }
    // The set grows in steps, so room may be left. It goes to the best line beside a taken one.
    loop {
        let beside = |(place, at): (usize, &usize)| {
            let before = (items[*at].follows && *at > 0).then(|| (place, at - 1));
            let after =
                items.get(at + 1).is_some_and(|next| next.follows).then(|| (place + 1, at + 1));
            before.into_iter().chain(after)
        };
        let (bytes, lines) = size(items, &best);
        let open = best.iter().enumerate().flat_map(beside).filter(|(_, at)| {
            bytes + items[*at].bytes <= room.max_bytes
                && lines + items[*at].lines <= room.max_lines
                && best.binary_search(at).is_err()
        });
        let Some((place, at)) = open.max_by(|a, b| items[a.1].value.total_cmp(&items[b.1].value))
        else {
            break;
        };
        best.insert(place, at);
    }
    best.into_iter().map(|at| items[at].at).collect()
}

fn most_profitable(items: &[Item], price: f32, least_bytes: f32) -> Vec<usize> {
    let gap = price * (2.0 * MARKER_BYTES as f32).max(least_bytes) + 0.1;
    // How much better it is to have taken the item before than to have left it.
    let mut lead = 0.0_f32;
    let mut leads = Vec::with_capacity(items.len());
    for item in items {
        let cost = item.bytes as f32 + 15.0;
        let profit = item.value - price * cost.max(least_bytes * item.lines as f32);
        lead = profit + if item.follows { lead.clamp(-gap, 0.0) } else { -gap };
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

fn fits(items: &[Item], taken: &[usize], room: Limits) -> bool {
    let (bytes, lines) = size(items, taken);
    bytes <= room.max_bytes && lines <= room.max_lines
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
