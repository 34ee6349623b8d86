//! The words that tools have in common. The failure words are in lower case.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

/// Words with which tools announce a failure.
pub const VERDICTS: &[&str] = &[
    "error",
    "err!",
    "fail",
    "fatal",
    "panic",
    "exception",
    "traceback",
    "abort",
    "crash",
    "critical",
    "not ok",
    "segmentation fault",
    "core dumped",
    "killed",
    "✗",
    "✘",
    "✖",
    "✕",
    "× ",
    "❌",
    "●",
];

/// Words with which they describe one.
const COMPLAINTS: &[&str] = &[
    "cannot",
    "can't",
    "couldn't",
    "doesn't",
    "didn't",
    "not ",
    "unable to",
    "no such",
    "no space",
    "denied",
    "refused",
    "rejected",
    "undefined",
    "unresolved",
    "unknown",
    "unrecognized",
    "unsupported",
    "unterminated",
    "expected",
    "assert",
    "invalid",
    "illegal",
    "missing",
    "mismatch",
    "conflict",
    "violat",
    "corrupt",
    "timed out",
    "timeout",
    "caused by",
    "out of",
    "too many",
    "exceed",
    "exited with",
    "exit code",
    "exit status",
    "overflow",
    "deadlock",
    ": ***",
];

/// What may follow a verdict or a complaint in the same word.
pub const ENDINGS: &[&str] = &["", "s", "ed", "ked", "ing", "ure", "ures", "ion", "ions", "es"];
pub const PASS_MARKS: &[&str] =
    &["ok", "OK", "PASS", "PASSED", "Passed", "SKIP", "SKIPPED", "RUN", "✓", "✔", "√"];
/// Verdicts that stand beside the name of a test, and seldom in a program's own log.
pub const FAIL_MARKS: &[&str] = &["FAIL", "not ok", "✗", "✘", "✖", "✕", "×", "❌", "●"];
pub const CALM_LEVELS: &[&str] = &["warning", "warn", "info", "debug", "trace", "note", "notice"];

/// Finds the verdicts and the complaints, numbered in that order.
pub static VOCABULARY: LazyLock<AhoCorasick> =
    LazyLock::new(|| finder(&[VERDICTS, COMPLAINTS].concat()));
/// Several times as fast, for skimming.
pub static VERDICTS_ALONE: LazyLock<AhoCorasick> = LazyLock::new(|| finder(VERDICTS));

fn finder(words: &[&str]) -> AhoCorasick {
    let mut builder = AhoCorasick::builder();
    // The SIMD prefilter does the searching, so the automaton that is quickest to build will do.
    builder.kind(Some(AhoCorasickKind::NoncontiguousNFA));
    builder.match_kind(MatchKind::LeftmostFirst).build(words).expect("a small, fixed vocabulary")
}
