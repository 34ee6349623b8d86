//! A line, and the signals read from it alone.

use std::iter;

use memchr::memchr;

use super::margin::Margin;
use super::shape;
use super::words::{self, Tone};
use crate::cut::{Place, Span};
use crate::ends::first_bytes;

/// How much of a line is read for signals.
pub const READ_BYTES: usize = 400;

#[derive(Debug)]
pub struct Line<'a> {
    pub start: Place,
    /// With its newline. Of a very long line, this may be only a part.
    pub text: &'a str,
    /// The part that is read for signals: no margin, no indentation.
    pub content: &'a str,
    pub has_margin: bool,
    pub indent: usize,
    pub is_blank: bool,
    pub is_stamped: bool,
    pub tone: Tone,
    pub has_location: bool,
    pub layout: u64,
    pub message: u64,
}

impl<'a> Line<'a> {
    pub fn read(start: Place, text: &'a str) -> Self {
        let read = first_bytes(text, READ_BYTES);
        let margin = Margin::of(read);
        let read = &read[margin.len..];
        let layout = shape::layout(read.as_bytes());
        let content = read.trim_ascii_start();
        Self {
            start,
            text,
            content,
            has_margin: margin.len > 0,
            indent: read.len() - content.len(),
            is_blank: content.is_empty(),
            tone: words::tone(content),
            has_location: words::has_location(content),
            layout,
            is_stamped: margin.has_time,
            message: shape::message(content, layout),
        }
    }

    pub fn all_of(span: Span<'a>) -> impl Iterator<Item = Self> {
        let mut next = span.start;
        let mut rest = span.text;
        iter::from_fn(move || {
            let len = memchr(b'\n', rest.as_bytes()).map_or(rest.len(), |at| at + 1);
            let text = &rest[..len];
            rest = &rest[len..];
            let start = next;
            next = Place {
                offset: start.offset + text.len() as u64,
                line: start.line + 1,
                is_line_start: true,
            };
            (len > 0).then(|| Self::read(start, text))
        })
    }

    /// `____ test_total ____`, `--- stdout ---`.
    pub fn is_title(&self) -> bool {
        let text = self.content.trim_ascii_end();
        ["__", "--", "==", "**"].iter().any(|rule| text.starts_with(rule) && text.ends_with(rule))
            && text.contains(char::is_alphabetic)
    }

    /// Whether `next` starts where this line ends.
    pub fn touches(&self, next: &Self) -> bool {
        self.end() == next.start.offset
    }

    pub fn end(&self) -> u64 {
        self.start.offset + self.text.len() as u64
    }
}
