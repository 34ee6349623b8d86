//! Drops text that a carriage return overwrote, as a terminal would.

use std::mem;

use memchr::{memchr, memrchr};

/// Text that runs on for longer than this is no progress bar, and is not held back.
const LONGEST_REDRAW: usize = 64 << 10;

#[derive(Debug, Default)]
pub struct Redraws {
    pub dropped_bytes: u64,
    /// The end of the last line, which may yet be overwritten.
    pending: String,
    /// Whether the start of `pending` has already been let through.
    is_overlong: bool,
}

impl Redraws {
    pub fn push(&mut self, text: &str, mut emit: impl FnMut(&str)) {
        // Only the line that was held back needs joining, and the rest is not copied.
        let (first, rest) = text.split_at(text.find('\n').map_or(text.len(), |at| at + 1));
        let mut joined = mem::take(&mut self.pending);
        joined.push_str(first);
        self.scan(&joined, &mut emit);
        if !rest.is_empty() {
            self.scan(rest, &mut emit);
        }
    }

    fn scan(&mut self, text: &str, mut emit: impl FnMut(&str)) {
        let bytes = text.as_bytes();
        let line_start =
            |from: usize, to: usize| memrchr(b'\n', &bytes[from..to]).map(|at| from + at + 1);
        let (mut emitted, mut searched) = (0, 0);
        while let Some(found) = memchr(b'\r', &bytes[searched..]) {
            let at = searched + found;
            searched = at + bytes[at..].iter().take_while(|byte| **byte == b'\r').count();
            if matches!(bytes.get(searched), None | Some(b'\n')) {
                continue;
            }
            let start = line_start(emitted, at);
            let was_let_through = mem::take(&mut self.is_overlong) && start.is_none();
            let mut start = start.unwrap_or(emitted);
            if was_let_through || searched - start > LONGEST_REDRAW {
                start = searched;
            }
            emit(&text[emitted..start]);
            self.dropped_bytes += (searched - start) as u64;
            emitted = searched;
        }
        let start = line_start(emitted, bytes.len());
        self.is_overlong &= start.is_none();
        let start = start.unwrap_or(emitted);
        self.is_overlong |= bytes.len() - start > LONGEST_REDRAW;
        let held = if self.is_overlong { bytes.len() } else { start };
        emit(&text[emitted..held]);
        self.pending = text[held..].to_owned();
    }

    /// The text that was held back.
    pub fn finish(&mut self) -> String {
        mem::take(&mut self.pending)
    }
}
