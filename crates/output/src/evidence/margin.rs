//! What a log collector, a task runner or a wrapper puts before each line of a program's output.
//! Left in place, it hides the indentation and the blank lines that hold a block together.

use super::words;

/// How far into a line its margin may reach.
const LONGEST_MARGIN: usize = 120;

/// The start of a line that its program did not print.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margin {
    pub len: usize,
    pub has_time: bool,
}

impl Margin {
    /// The margin ends with the last mark (a time, a counter or a tag) that follows the one before
    /// it closely. It holds no word that bears on the line's tone.
    pub fn of(line: &str) -> Self {
        let mut margin = Self::default();
        let (mut end, mut names) = (0, 0);
        let mut previous: &[u8] = &[];
        let bytes = &line.as_bytes()[..line.len().min(LONGEST_MARGIN)];
        // Columns that name a job and a step may hold any number of words.
        let columns = memchr::memrchr(b'\t', bytes).map_or(0, |tab| tab + 1);
        if columns > 1 && bytes[columns..].split(|byte| *byte == b' ').next().is_some_and(is_time) {
            end = columns;
        }
        for field in bytes[end..].split_inclusive(u8::is_ascii_whitespace) {
            end += field.len();
            let Some((last, field)) = field.split_last() else { break };
            if !last.is_ascii_whitespace() || (field.is_empty() && names == 0) {
                break;
            }
            if field.is_empty() {
                continue;
            }
            let is_mark = is_time(field)
                || (names == 0 && (is_counter(field) || is_tag(field) || is_task(field)))
                || (names == 1 && follows_a_name(previous, field));
            if is_mark && words::is_neutral(&line[margin.len..end]) {
                margin = Self { len: end, has_time: margin.has_time || is_time(field) };
                names = 0;
            } else if is_mark || names == 2 {
                break;
            } else {
                names += 1;
            }
            previous = field;
        }
        margin
    }
}

/// `2026-05-30T17:46:21.804Z`, `[17:46:21]`.
fn is_time(field: &[u8]) -> bool {
    field.len() >= 8 && is_numeric(field, b"-:.,/+TZ[]") && field.contains(&b':')
}

/// `==812==`, `#12`, `3.41`, `7:`.
fn is_counter(field: &[u8]) -> bool {
    is_numeric(field, b":.=#") && !field.iter().all(u8::is_ascii_digit)
}

fn is_numeric(field: &[u8], punctuation: &[u8]) -> bool {
    field.iter().all(|byte| byte.is_ascii_digit() || punctuation.contains(byte))
        && field.iter().any(u8::is_ascii_digit)
}

/// `[web]`.
fn is_tag(field: &[u8]) -> bool {
    matches!(field, [b'[', .., b']'])
}

/// `web:test:`, but not `cart.c:12:`.
fn is_task(field: &[u8]) -> bool {
    let Some(name) = field.strip_suffix(b":") else { return false };
    !name.contains(&b'.')
        && name.windows(3).any(|at| at[0] != b':' && at[1] == b':' && at[2].is_ascii_lowercase())
}

/// `web-1 |`, `host cron[812]:`, `packages/web test:`.
fn follows_a_name(name: &[u8], field: &[u8]) -> bool {
    name.first().is_some_and(u8::is_ascii_alphabetic)
        && (field == b"|"
            || matches!(field, [.., b'0'..=b'9', b']', b':'])
            || (field.ends_with(b":") && name.contains(&b'/') && !name.contains(&b'.')))
}

#[cfg(test)]
mod tests {
    use super::Margin;

    #[test]
    fn what_bears_on_the_meaning_is_no_margin() {
        let lines = [
            "[ERROR] lost it",
            "[info] 3 failed",
            "ERROR 10:00:00 lost it",
            "src/cart.c:12: unused",
            "cart::total: 3",
            "12 | throw error",
            "0 failed",
            "  3.41 seconds",
        ];
        for line in lines {
            assert_eq!(Margin::of(line), Margin::default(), "{line}");
        }
        assert_eq!(Margin::of("[web] 10:00:00 [ERROR] lost"), Margin { len: 15, has_time: true });
    }
}
