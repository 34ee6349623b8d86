//! What a line's words say about failure.

use std::ops::Range;

use super::vocabulary::{CALM_LEVELS, ENDINGS, PASS_MARKS, VERDICTS, VERDICTS_ALONE, VOCABULARY};

/// How alarming a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    /// It reports a pass, whatever else it says.
    Pass,
    Plain,
    /// A warning, or a failure word in a line of a calm log level.
    Warning,
    /// It has a failure word in a sentence.
    Complaint,
    /// It has a failure word as a label: `error:`, `FAILED`, `KeyError`, `✗`.
    Failure,
}

/// Where the next word that may announce a failure starts in `lower`, which is lower-case text.
pub fn find_verdict(lower: &[u8]) -> Option<usize> {
    VERDICTS_ALONE.find(lower).map(|found| found.start())
}

pub fn tone(line: &str) -> Tone {
    let line = line.trim_ascii();
    if quotes_source(line) {
        return Tone::Plain;
    }
    let lower = line.to_ascii_lowercase();
    let mut tone = Tone::Plain;
    let mut first_label = line.len();
    for found in VOCABULARY.find_iter(&lower) {
        let Some(word) = whole_word(line, &lower, found.range()) else { continue };
        let (before, after) = (&line[..word.start], &line[word.end..]);
        let is_verdict = found.pattern().as_usize() < VERDICTS.len();
        let text = &line[word.clone()];
        // These two marks also stand in `3 × 4` and in charts.
        let is_stray_mark = text.starts_with(['×', '●']) && !leads(before);
        if is_stray_mark
            || (is_verdict && !is_shouted(text) && is_denied(&lower[..word.start], after))
        {
            continue;
        }
        let is_heading = is_shouted(text) && before.is_empty() && text != "NOT";
        if is_heading || (is_verdict && is_label(before, text, after)) {
            if is_shouted(text) {
                return if passes(before) { Tone::Pass } else { Tone::Failure };
            }
            first_label = first_label.min(word.start);
            tone = Tone::Failure;
        }
        tone = tone.max(Tone::Complaint);
    }
    if passes(&line[..first_label]) || (tone < Tone::Failure && ends_in_a_pass(line)) {
        return Tone::Pass;
    }
    if tone == Tone::Plain && !lower.contains("warn") {
        return tone;
    }
    let level = words(&lower[..first_label]).take(4).find(|word| CALM_LEVELS.contains(word));
    match level {
        Some(level) if tone > Tone::Plain || level.starts_with("warn") => Tone::Warning,
        _ => tone,
    }
}

/// Whether `text` has no failure word, pass mark or log level.
pub fn is_neutral(text: &str) -> bool {
    let is_telling = |word: &str| {
        word.len() > 1
            && (PASS_MARKS.contains(&word)
                || CALM_LEVELS.iter().any(|level| word.eq_ignore_ascii_case(level))
                || tone(word) != Tone::Plain)
    };
    !text.split(|c: char| !c.is_ascii_alphabetic()).any(is_telling)
}

/// `12 | throw error`, as compilers and test runners show the code around a failure.
fn quotes_source(line: &str) -> bool {
    let number = line.trim_start_matches(['>', ' ']);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < number.len() && rest.trim_start().starts_with(['|', '│'])
}

/// The match with its ending, unless it is part of a name, a path, a flag or a quoted word.
fn whole_word(line: &str, lower: &str, found: Range<usize>) -> Option<Range<usize>> {
    if !line[found.clone()].starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Some(found);
    }
    let found = found.start..found.start + lower[found].trim_end().len();
    let ending = lower[found.end..].bytes().take_while(u8::is_ascii_alphabetic).count();
    let word = found.start..found.end + ending;
    let bytes = line.as_bytes();
    let joins_before = match bytes[..word.start] {
        [.., b'u' | b'U', b'n'] => false,
        // `KeyError` and `IOException` count, `onError` does not.
        [.., last] if last.is_ascii_alphanumeric() => {
            let name = line[..word.start].rsplit(|c: char| !c.is_ascii_alphanumeric()).next();
            !matches!(&line[word.clone()], "Error" | "Exception" | "Failure")
                || !name.is_some_and(|name| name.starts_with(char::is_uppercase))
        }
        [.., b'_' | b'-' | b'/' | b'\\' | b'\'' | b'`' | b'$'] => true,
        [.., last, b'.'] => last.is_ascii_alphanumeric(),
        _ => false,
    };
    let joins_after = match bytes[word.end..] {
        [b'_' | b'/' | b'\\' | b'(', ..] | [b':', b':', ..] => true,
        [b'.' | b'-', next, ..] | [next, ..] => next.is_ascii_alphanumeric(),
        [] => false,
    };
    (ENDINGS.contains(&&lower[found.end..word.end]) && !joins_before && !joins_after)
        .then_some(word)
}

/// `0 failed`, `no errors`, `Failures: 0`, `"error": null`, but not `KeyError: 0`.
fn is_denied(lower_before: &str, after: &str) -> bool {
    let previous = lower_before.strip_suffix(' ').and_then(|rest| rest.rsplit([' ', '(']).next());
    let value = after.trim_start_matches([':', '=', ' ', '"']);
    let value = value.split([',', ' ', ';', ')', '}']).next();
    matches!(previous, Some("0" | "no" | "without"))
        || (matches!(value, Some("0" | "null" | "false")) && !ends_in_a_name(lower_before))
}

fn is_label(before: &str, word: &str, after: &str) -> bool {
    let opens_a_field = ["  ", ": ", "- ", "] ", "* ", "**", ". ", "=", "\":\""]
        .iter()
        .any(|end| before.ends_with(end));
    is_shouted(word)
        || after.starts_with([':', '[', ']', '!'])
        || leads(before)
        || opens_a_field
        || !word.is_ascii()
        || (ends_in_a_name(before) && after.is_empty())
}

fn ends_in_a_name(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_alphanumeric())
}

fn is_shouted(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'!')
}

fn leads(before: &str) -> bool {
    !before.chars().any(char::is_alphabetic)
}

fn passes(start: &str) -> bool {
    let mut words = start.split([' ', '\t', ':', '[', ']', '(', ')']);
    let first = words.find(|word| word.chars().any(|c| c.is_alphabetic() || !c.is_ascii()));
    first.is_some_and(|word| PASS_MARKS.contains(&word))
        || (!start.is_ascii() && start.contains(['✓', '✔']))
}

/// `test a ... ok`, `test_a PASSED [ 3%]`, but not `Expected: OK`.
fn ends_in_a_pass(line: &str) -> bool {
    let mut last = line.rsplit([' ', '.']).filter(|word| word.contains(char::is_alphabetic));
    let is_result = |word: &str| word.len() > 2 || line.contains("..");
    last.next().is_some_and(|word| PASS_MARKS.contains(&word) && is_result(word))
}

/// The runs of three letters or more outside paths.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let fields = text.split([' ', '\t', ':', '"', '=']).filter(|field| !field.contains(['/', '.']));
    fields
        .map(|field| field.trim_matches(['[', ']', '(', ')']))
        .filter(|word| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// Whether the line names a place in a file: `a.c:12`, `a.ts(3,4)`, `"a.py", line 7`.
pub fn has_location(line: &str) -> bool {
    let bytes = line.as_bytes();
    let follows_extension = |at: usize| {
        let extension =
            bytes[..at].iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count();
        (1..=6).contains(&extension) && bytes[..at - extension].ends_with(b".")
    };
    let is_number = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    memchr::memchr2_iter(b':', b'(', bytes).any(|at| is_number(at + 1) && follows_extension(at))
        || (line.contains(" line ")
            && line.match_indices(" line ").any(|(at, word)| is_number(at + word.len())))
}

#[cfg(test)]
mod tests {
    use super::Tone::{Complaint, Failure, Pass, Plain, Warning};
    use super::tone;

    #[test]
    fn a_failure_word_counts_by_where_it_stands() {
        let lines = [
            (Failure, "a.c:1:2: error: expected ';'"),
            (Failure, "KeyError: 0"),
            (Failure, "[info] case 0 FAILED"),
            (Failure, "web-1 | ✗ saves a cart"),
            (Failure, "not ok 3 - saves a cart"),
            (Failure, "9/200 Test #9: saves_a_cart ....***Failed 0.1 sec"),
            (Failure, "CONFLICT (content): in a.txt"),
            (Complaint, "    NOT NULL,"),
            (Complaint, "cp: cannot stat 'a'"),
            (Complaint, "assert 0 == 1"),
            (Complaint, "Expected: OK"),
            (Warning, "a.c:1:2: warning: unused variable 'error'"),
            (Warning, "INFO lookup failed, using the fallback"),
            (Warning, r#"{"level":"info","msg":"Error: retrying"}"#),
            (Warning, "level=warn msg=slow"),
            (Plain, "Tests: 9, Failures: 0, no errors"),
            (Plain, "cc -Werror error.c src/fail/a.c onError"),
            (Plain, "12 | throw new Error: x"),
            (Plain, "a grid of 3 × 4"),
            (Pass, "web-1 | ✓ reports an error"),
            (Pass, "test cannot panic ... ok"),
        ];
        for (expected, line) in lines {
            assert_eq!(tone(line), expected, "{line}");
        }
    }
}
