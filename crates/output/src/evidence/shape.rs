//! Fingerprints that tell which lines are alike, and how often each kind has been seen.

use std::array;
use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// How much of a line decides its layout.
const LAYOUT_BYTES: usize = 64;
/// With fewer words, the one that differs is what the line is about: `test # ... FAILED`.
const TEMPLATE_WORDS: usize = 4;
/// The most kinds that are counted at once.
const MOST_KINDS: usize = 50_000;

/// Letters, digits and what joins them into names and paths. So are the scripts from Greek to
/// Hangul, but not 0xE2, which leads symbols such as ✓ and ✗.
const WORD_BYTES: &[RangeInclusive<u8>] =
    &[b'a'..=b'z', b'A'..=b'Z', b'-'..=b'9', b'_'..=b'_', b' '..=b' ', 0x80..=0xE1, 0xE3..=0xEF];
const HEX_DIGITS: &[RangeInclusive<u8>] = &[b'0'..=b'9', b'a'..=b'f', b'A'..=b'F'];

static PUNCTUATION: LazyLock<Weights> = LazyLock::new(|| Weights::ignoring(WORD_BYTES));
static ALL_BUT_HEX: LazyLock<Weights> = LazyLock::new(|| Weights::ignoring(HEX_DIGITS));

/// A hash that is a plain sum, blind to order. Every line of a gigabyte goes through it, and a
/// sum runs several times as fast as a chain of multiplications.
struct Weights([u32; 256]);

impl Weights {
    fn ignoring(ignored: &[RangeInclusive<u8>]) -> Self {
        Self(array::from_fn(|byte| {
            let is_ignored = ignored.iter().any(|range| range.contains(&(byte as u8)));
            if is_ignored { 0 } else { FxBuildHasher.hash_one([byte as u8; 4]) as u32 }
        }))
    }

    fn sum(&self, bytes: &[u8]) -> u64 {
        bytes.iter().map(|byte| u64::from(self.0[usize::from(*byte)])).sum()
    }
}

/// What the lines of one `printf` share, whatever it prints: the first word and the punctuation.
#[inline]
pub fn layout(line: &[u8]) -> u64 {
    let line = line.trim_ascii();
    let line = &line[..line.len().min(LAYOUT_BYTES)];
    let lead = line.iter().take_while(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    let (len, word) = lead
        .fold((0, 0_u64), |(len, word), byte| (len + 1, word.rotate_left(7) ^ u64::from(*byte)));
    // A first word that runs on into a name, a path or a hash differs from line to line.
    let runs_on = matches!(line.get(len), Some(b'-'..=b'9' | b'_'));
    PUNCTUATION.sum(line) ^ if runs_on { 0 } else { word }
}

/// What repeats of one message share: its layout and its plain words, without numbers, paths,
/// labels and quoted names.
pub fn message(line: &str, layout: u64) -> u64 {
    plain_words(line).fold(layout, u64::wrapping_add)
}

/// The message without each of its words in turn, if it has enough to be known by the rest.
pub fn templates(line: &str) -> Vec<u64> {
    let words: Vec<_> = plain_words(line).collect();
    let all = words.iter().copied().fold(0, u64::wrapping_add);
    let is_long = words.len() >= TEMPLATE_WORDS;
    words.into_iter().filter(|_| is_long).map(|word| all.wrapping_sub(word)).collect()
}

/// A hash of each word that is no number, path, label or quoted name.
fn plain_words(line: &str) -> impl Iterator<Item = u64> {
    let is_plain = |word: &&[u8]| {
        let len = word.iter().rposition(|byte| !matches!(byte, b',' | b'.')).map_or(0, |at| at + 1);
        !word.is_empty()
            && !word[..len]
                .iter()
                .any(|byte| matches!(byte, b'.'..=b':' | b'\\' | b'\'' | b'"' | b'`' | b'='))
            && !word.starts_with("‘".as_bytes())
    };
    let words = line.as_bytes().split(u8::is_ascii_whitespace);
    words.filter(is_plain).map(|word| FxBuildHasher.hash_one(word))
}

/// A line less its numbers and hashes: much cheaper than [`message`], and finer.
pub fn letters(line: &[u8]) -> u64 {
    ALL_BUT_HEX.sum(line)
}

/// Counts fingerprints in bounded memory.
#[derive(Debug, Default)]
pub struct Tally(FxHashMap<u64, u32>);

impl Tally {
    /// Counts one more, and returns how many that makes.
    #[inline]
    pub fn add(&mut self, kind: u64) -> u32 {
        if let Some(count) = self.0.get_mut(&kind) {
            *count = count.saturating_add(1);
            return *count;
        }
        self.add_first(kind);
        1
    }

    pub fn has(&self, kind: u64) -> bool {
        self.0.contains_key(&kind)
    }

    pub fn count(&self, kind: u64) -> u32 {
        self.0.get(&kind).copied().unwrap_or(1)
    }

    /// When there is no room, the rarest kinds are forgotten.
    #[cold]
    fn add_first(&mut self, kind: u64) {
        if self.0.len() >= MOST_KINDS {
            let mut counts: Vec<_> = self.0.drain().collect();
            counts.select_nth_unstable_by_key(MOST_KINDS / 8, |(_, count)| Reverse(*count));
            self.0.extend(counts.into_iter().take(MOST_KINDS / 8));
        }
        self.0.insert(kind, 1);
    }
}
