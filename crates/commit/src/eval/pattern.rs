//! The shell patterns that are evaluated: plain text with at most a `*` at each end, and the
//! regular expressions of `=~`.

use regex::RegexBuilder;

use crate::text::is_known;

/// A replacement may make a text this long.
const MAX_REPLACED_BYTES: usize = 1 << 20;
/// Compiling and running a regular expression costs at most as much as copying this many bytes.
pub const REGEX_COST: usize = 1 << 18;
const MAX_REGEX_BYTES: usize = 1 << 16;
const MAX_SEARCH_BYTES: usize = 1024;

pub struct Pattern<'a> {
    open_start: bool,
    text: &'a str,
    open_end: bool,
}

impl<'a> Pattern<'a> {
    pub fn new(pattern: &'a str) -> Option<Self> {
        let text = pattern.trim_matches('*');
        let (open_start, open_end) = (pattern.starts_with('*'), pattern.ends_with('*'));
        is_plain(text).then_some(Self { open_start, text, open_end })
    }

    pub fn matches(&self, value: &str) -> Option<bool> {
        match (self.open_start, self.open_end) {
            (true, true) if self.text.is_empty() => Some(true),
            _ if !is_known(value) => None,
            (true, true) => Some(value.contains(self.text)),
            (true, false) => Some(value.ends_with(self.text)),
            (false, true) => Some(value.starts_with(self.text)),
            (false, false) => Some(value == self.text),
        }
    }

    pub fn strip_start<'v>(&self, value: &'v str, longest: bool) -> Option<&'v str> {
        let rest = match (self.open_start, self.open_end, longest) {
            (_, true, _) => return None,
            (false, ..) => value.strip_prefix(self.text),
            (true, _, true) => value.rsplit_once(self.text).map(|(_, rest)| rest),
            (true, _, false) => value.split_once(self.text).map(|(_, rest)| rest),
        };
        Some(rest.unwrap_or(value))
    }

    pub fn strip_end<'v>(&self, value: &'v str, longest: bool) -> Option<&'v str> {
        let rest = match (self.open_start, self.open_end, longest) {
            (true, ..) => return None,
            (_, false, _) => value.strip_suffix(self.text),
            (_, true, true) => value.split_once(self.text).map(|(rest, _)| rest),
            (_, true, false) => value.rsplit_once(self.text).map(|(rest, _)| rest),
        };
        Some(rest.unwrap_or(value))
    }
}

/// `${value/old/new}`, where `operand` is `old/new`.
pub fn replace(value: &str, operand: &str, everywhere: bool) -> Option<String> {
    let (old, new) = operand.split_once('/').unwrap_or((operand, ""));
    let is_simple =
        is_plain(old) && !old.is_empty() && !old.starts_with(['#', '%']) && !new.contains('&');
    let most = if everywhere { value.len() } else { 1 };
    let is_small = most.saturating_mul(new.len()) <= MAX_REPLACED_BYTES;
    (is_simple && is_small).then(|| value.replacen(old, new, most))
}

/// Makes quoted text stand for itself in a [`Pattern`].
pub fn escape(text: &str) -> String {
    text.replace('*', r"\*")
}

/// Whether `[[ text =~ expression ]]` holds.
pub fn is_found(expression: &str, text: &str) -> Option<bool> {
    let fits = |text: &str| text.len() <= MAX_SEARCH_BYTES && is_known(text);
    // Escapes such as `\d` mean something else to each C library.
    let is_portable =
        expression.split('\\').skip(1).all(|rest| !rest.starts_with(char::is_alphanumeric));
    if !(fits(expression) && fits(text) && is_portable) {
        return None;
    }
    let regex = RegexBuilder::new(expression)
        .dot_matches_new_line(true)
        .size_limit(MAX_REGEX_BYTES)
        .build();
    Some(regex.ok()?.is_match(text))
}

fn is_plain(text: &str) -> bool {
    is_known(text) && !text.contains(['*', '?', '[', '(', '\\'])
}
