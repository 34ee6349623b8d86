//! Turns a stream of bytes into text, whatever the places at which it was split.

use std::mem;

use memchr::memchr2;

const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;
/// The longest escape sequence. Anything longer is taken for text behind a stray ESC.
const LONGEST_SEQUENCE: usize = 4096;

/// Decodes UTF-8 and, for shell output, removes escape sequences and NULs. It never removes a
/// newline, so line numbers stay those of the full copy.
#[derive(Debug, Default)]
pub struct Cleaner {
    pub is_shell: bool,
    pub nuls: u64,
    open_sequence: Vec<u8>,
    open_character: Vec<u8>,
}

impl Cleaner {
    pub fn push(&mut self, bytes: &[u8], is_last: bool, emit: impl FnOnce(&str)) {
        let is_plain =
            !self.is_shell || (self.open_sequence.is_empty() && memchr2(ESC, 0, bytes).is_none());
        if is_plain
            && self.open_character.is_empty()
            && let Ok(text) = str::from_utf8(bytes)
        {
            return emit(text);
        }
        let mut plain = mem::take(&mut self.open_character);
        plain.reserve(bytes.len());
        if is_plain {
            plain.extend_from_slice(bytes);
        } else {
            let mut joined = mem::take(&mut self.open_sequence);
            if !joined.is_empty() {
                joined.extend_from_slice(bytes);
            }
            self.strip(if joined.is_empty() { bytes } else { &joined }, is_last, &mut plain);
        }
        if !is_last {
            self.open_character = plain.split_off(plain.len() - open_character_len(&plain));
        }
        match str::from_utf8(&plain) {
            Ok(text) => emit(text),
            Err(_) => emit(&String::from_utf8_lossy(&plain)),
        }
    }

    fn strip(&mut self, mut rest: &[u8], is_last: bool, plain: &mut Vec<u8>) {
        while let Some(at) = memchr2(ESC, 0, rest) {
            plain.extend_from_slice(&rest[..at]);
            rest = &rest[at..];
            let len = if rest[0] == 0 {
                let run = rest.iter().take_while(|byte| **byte == 0).count();
                self.nuls += run as u64;
                run
            } else if let Some(len) = sequence_len(&rest[..rest.len().min(LONGEST_SEQUENCE)]) {
                len
            } else if is_last || rest.len() >= LONGEST_SEQUENCE {
                1
            } else {
                self.open_sequence = rest.to_vec();
                return;
            };
            rest = &rest[len..];
        }
        plain.extend_from_slice(rest);
    }
}

/// The length of the sequence that starts `bytes`: 1 if it is malformed, so that only the ESC
/// goes, and `None` if it has not ended.
fn sequence_len(bytes: &[u8]) -> Option<usize> {
    let find = |from: usize, ends: fn(u8) -> bool| {
        (from..bytes.len()).find(|at| ends(bytes[*at])).map(|at| (at, bytes[at]))
    };
    Some(match *bytes.get(1)? {
        b'[' => match find(2, |byte| !matches!(byte, b' '..=b'?'))? {
            (at, b'@'..=b'~') => at + 1,
            _ => 1,
        },
        b']' => match find(2, |byte| matches!(byte, BEL | ESC | b'\n'))? {
            (at, BEL) => at + 1,
            (at, ESC) if *bytes.get(at + 1)? == b'\\' => at + 2,
            _ => 1,
        },
        _ => match find(1, |byte| !matches!(byte, b' '..=b'/'))? {
            (at, b'0'..=b'~') => at + 1,
            _ => 1,
        },
    })
}

/// How many bytes at the end are the start of a character that the next bytes may complete.
fn open_character_len(bytes: &[u8]) -> usize {
    let is_open = |len: &usize| {
        str::from_utf8(&bytes[bytes.len() - len..])
            .is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
    };
    (1..=bytes.len().min(3)).find(is_open).unwrap_or(0)
}
