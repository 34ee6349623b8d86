//! Fingerprints that tell which lines are alike, and how often each kind has been seen.

use rustc_hash::FxHashMap;

/// How much of a line decides its layout.
const LAYOUT_BYTES: usize = 64;
/// The most kinds that are counted at once.
const MOST_KINDS: usize = 100_000;

const WORD: u8 = b'a';

/// Letters, digits and what joins them into names and paths are one class. Each other byte is
/// its own.
const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-' | b'.' | b'/' | b' ' => WORD,
            // Scripts from Greek to Hangul are words. 0xE2 leads the symbols, such as ✓ and ✗.
            0x80..=0xE1 | 0xE3..=0xEF => WORD,
            other => other,
        };
        byte += 1;
    }
    classes
};

pub fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(5) ^ value).wrapping_mul(0x517c_c1b7_2722_0a95)
}

/// What the lines of one `printf` share, whatever it prints: the first word and the punctuation.
pub fn layout(line: &[u8]) -> u64 {
    let line = line.trim_ascii();
    let line = &line[..line.len().min(LAYOUT_BYTES)];
    let is_lead = |byte: &&u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let lead = line.iter().take_while(is_lead).count();
    // A first word that runs on into a name, a path or a hash differs from line to line.
    let is_word =
        !line.get(lead).is_some_and(|next| next.is_ascii_digit() || b"_-./".contains(next));
    let lead = if is_word { &line[..lead] } else { &[] };
    let first = lead.iter().fold(0, |hash: u64, byte| hash.rotate_left(7) ^ u64::from(*byte));
    let mut marks = 0_u64;
    for byte in line {
        let class = CLASSES[usize::from(*byte)];
        marks = if class == WORD { marks } else { marks.rotate_left(7) ^ u64::from(class) };
    }
    mix(mix(0, first), marks)
}

/// What repeats of one message share: its layout and its plain words, without numbers, paths,
/// labels and quoted names.
pub fn message(line: &str, layout: u64) -> u64 {
    let is_plain = |word: &&str| {
        let word = word.trim_end_matches([',', '.']);
        !word.bytes().any(|byte| byte.is_ascii_digit() || b"/\\.'\"`=:".contains(&byte))
            && !word.starts_with('‘')
    };
    let words = line.split_ascii_whitespace().filter(is_plain);
    words.flat_map(str::bytes).fold(layout, |hash, byte| mix(hash, byte.into()))
}

/// A line less its digits: much cheaper than [`message`], and finer.
pub fn letters(line: &[u8]) -> u64 {
    let step = |hash: u64, byte: &u8| {
        if byte.is_ascii_digit() { hash } else { hash.rotate_left(7) ^ u64::from(*byte) }
    };
    mix(2, line.iter().fold(0, step))
}

/// Counts fingerprints in bounded memory.
#[derive(Debug, Default)]
pub struct Tally(FxHashMap<u64, u32>);

impl Tally {
    /// Counts one more, and returns how many that makes.
    pub fn add(&mut self, kind: u64) -> u32 {
        if self.0.len() >= MOST_KINDS {
            self.forget_the_rare();
        }
        let count = self.0.entry(kind).or_default();
        *count = count.saturating_add(1);
        *count
    }

    pub fn count(&self, kind: u64) -> u32 {
        self.0.get(&kind).copied().unwrap_or(1)
    }

    fn forget_the_rare(&mut self) {
        let mut least = 2_u64;
        while self.0.len() > MOST_KINDS / 2 {
            self.0 = self.0.drain().filter(|(_, count)| u64::from(*count) >= least).collect();
            least *= 2;
        }
    }
}
