//! A file's text apart from how it is stored: its byte order mark and its line endings.

use std::borrow::Cow;
use std::ops::Range;

use toolrail_diff::{Hunk, hunks, lines};

const BOM: &str = "\u{feff}";

/// New text for some lines. It has LF endings.
#[derive(Clone, Debug)]
pub struct Patch {
    pub lines: Range<usize>,
    pub text: String,
}

/// `text` with LF endings and no byte order mark.
pub fn plain(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix(BOM).unwrap_or(text);
    if text.contains("\r\n") { text.replace("\r\n", "\n").into() } else { text.into() }
}

/// Whether two texts have the same byte order mark, and one and the same line ending.
pub fn stored_alike(one: &str, other: &str) -> bool {
    one.starts_with(BOM) == other.starts_with(BOM)
        && (!one.contains('\n')
            || sole_ending(one).is_some_and(|it| Some(it) == sole_ending(other)))
}

/// The patches that turn one plain text into another.
pub fn patches(from: &str, to: &str) -> Vec<Patch> {
    let new = lines(to);
    let patch = |hunk: Hunk| Patch { lines: hunk.before, text: new[hunk.after].concat() };
    hunks(from, to).into_iter().map(patch).collect()
}

/// The edited file as it is stored.
#[derive(Debug)]
pub struct Stored<'a> {
    bom: &'static str,
    /// Its lines, with LF endings.
    plain: Vec<&'a str>,
    /// For each line, whether it is stored with CRLF.
    is_crlf: Vec<bool>,
}

impl<'a> Stored<'a> {
    /// Lines that the edit `wrote` with an ending foreign to the rest get the one that the file had.
    pub fn new(before: &str, edited: &str, plain: &'a str, wrote: impl Fn(usize) -> bool) -> Self {
        let bom = if edited.starts_with(BOM) { BOM } else { "" };
        let usual = sole_ending(before).filter(|_| sole_ending(edited).is_none());
        let mut is_crlf = false;
        let read = lines(&edited[bom.len()..]).into_iter().enumerate().map(|(number, line)| {
            // A last line with no ending goes by the one above.
            if line.ends_with('\n') {
                is_crlf = line.ends_with("\r\n");
            }
            usual.filter(|_| wrote(number)).map_or(is_crlf, |ending| ending == "\r\n")
        });
        Self { bom, plain: lines(plain), is_crlf: read.collect() }
    }

    /// The file with `patches`, which are in order. A new line ends as the one that it replaces.
    pub fn with<'p>(&self, patches: impl IntoIterator<Item = &'p Patch>) -> String {
        let mut out = self.bom.to_owned();
        let mut next = 0;
        for patch in patches {
            let (old, new) = (self.plain[patch.lines.clone()].concat(), lines(&patch.text));
            for hunk in hunks(&old, &patch.text) {
                let start = patch.lines.start + hunk.before.start;
                (next..start).for_each(|line| self.push(&mut out, self.plain[line], line));
                next = start + hunk.before.len();
                for (offset, line) in new[hunk.after].iter().enumerate() {
                    self.push(&mut out, line, (start + offset).min(next.saturating_sub(1)));
                }
            }
        }
        (next..self.plain.len()).for_each(|line| self.push(&mut out, self.plain[line], line));
        out
    }

    fn push(&self, out: &mut String, line: &str, like: usize) {
        match line.strip_suffix('\n').filter(|_| self.is_crlf.get(like) == Some(&true)) {
            Some(content) => out.extend([content, "\r\n"]),
            None => out.push_str(line),
        }
    }
}

/// The ending of every line, unless they are mixed or there is none.
fn sole_ending(text: &str) -> Option<&'static str> {
    match (text.matches('\n').count(), text.matches("\r\n").count()) {
        (0, _) => None,
        (_, 0) => Some("\n"),
        (all, crlf) => (all == crlf).then_some("\r\n"),
    }
}
