//! The start and the end of a stream, and how much of each fits.

use crate::cut::{Place, Span};
use crate::size::count_newlines;
use crate::{Limits, count_lines};

/// Remembers a little more than `reach` bytes at each end.
#[derive(Debug)]
pub struct Ends {
    reach: usize,
    head: String,
    tail: String,
    pub end: Place,
}

impl Ends {
    pub fn new(max_bytes: usize) -> Self {
        // The extra bytes show whether a cut at the limit falls on a line end.
        let reach = max_bytes.saturating_add(8);
        Self { reach, head: String::new(), tail: String::new(), end: Place::START }
    }

    pub fn push(&mut self, text: &str) {
        if self.head.len() as u64 == self.end.offset {
            self.head.push_str(first_bytes(text, self.reach - self.head.len()));
        }
        let last = last_bytes(text, self.reach);
        if last.len() < text.len() {
            self.tail.clear();
        } else if self.tail.len() / 2 > self.reach {
            self.tail = last_bytes(&self.tail, self.reach).to_owned();
        }
        self.tail.push_str(last);
        self.end = self.end.after(text);
    }

    /// All of the text, if it is short enough to be remembered.
    pub fn whole(&self) -> Option<&str> {
        (self.head.len() as u64 == self.end.offset).then_some(&self.head)
    }

    /// Both ends within `room`. The tail gets what the head leaves.
    pub fn select(&self, room: Limits, head_percent: u8) -> [Span<'_>; 2] {
        let share =
            |limit: usize| (limit as u128 * u128::from(head_percent.min(100)) / 100) as usize;
        let head_room =
            Limits { max_bytes: share(room.max_bytes), max_lines: share(room.max_lines) };
        // A line that no room could show whole is split, so that the room is not left unused.
        let has_both_ends = (1..100).contains(&head_percent);
        let longest = if has_both_ends { room.max_bytes / 2 } else { room.max_bytes };
        let head = self.head_within(head_room, longest);
        let mut tail_room = room.less(head.len(), count_lines(head));
        if head_percent >= 100 {
            tail_room.max_bytes = 0;
        }
        let unseen = usize::try_from(self.end.offset - head.len() as u64).unwrap_or(usize::MAX);
        tail_room.max_bytes = tail_room.max_bytes.min(unseen);
        let tail = self.tail_within(tail_room, longest);
        let start = Place {
            offset: self.end.offset - tail.len() as u64,
            line: self.end.line - count_newlines(tail) as u64,
            is_line_start: matches!(
                self.tail[..self.tail.len() - tail.len()].bytes().next_back(),
                None | Some(b'\n')
            ),
        };
        [Span { start: Place::START, text: head }, Span { start, text: tail }]
    }

    /// Whole lines, and the start of the next if there are none or it is over `longest` bytes.
    fn head_within(&self, room: Limits, longest: usize) -> &str {
        let fitting = first_bytes(&self.head, room.max_bytes);
        let lines = fitting.split_inclusive('\n').take(room.max_lines);
        let fitting = &fitting[..lines.map(str::len).sum()];
        let whole = fitting.rfind('\n').map_or(0, |at| at + 1);
        let next = &self.head[whole..];
        let is_long = next.find('\n').unwrap_or(next.len()) > longest;
        if whole == 0 || (is_long && whole < room.max_bytes / 2) {
            fitting
        } else {
            &fitting[..whole]
        }
    }

    /// Whole lines, and the end of the one before if there are none or it is long.
    fn tail_within(&self, room: Limits, longest: usize) -> &str {
        let fitting = last_bytes(&self.tail, room.max_bytes);
        let lines = fitting.split_inclusive('\n').rev().take(room.max_lines);
        let from = self.tail.len() - lines.map(str::len).sum::<usize>();
        let line_start = self.tail[..from].rfind('\n').map_or(0, |at| at + 1);
        let line_end = self.tail[from..].find('\n').map_or(self.tail.len(), |at| from + at + 1);
        let is_long = line_end - line_start > longest && line_end - from > 1;
        let may_split = line_start == from || line_end == self.tail.len() || is_long;
        &self.tail[if may_split { from } else { line_end }..]
    }
}

pub fn first_bytes(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}

pub fn last_bytes(text: &str, most: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(most))..]
}
