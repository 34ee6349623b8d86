//! What the model is told of a change, and that the next edit can rely on it.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use toolrail_project::Before;

use crate::support::{POINTER, Rig, UPPERCASE, filter, sh};

/// The report on files that are written as one text and formatted to another.
fn report(files: &[(&str, &str)]) -> String {
    let rig = Rig::with(json!({ "f": sh(r#"cp "$1.wanted" "$1""#) }));
    let edit = |(at, (written, wanted)): (usize, &(&str, &str))| {
        rig.dir.write(&format!("src/{at}.txt.wanted"), wanted);
        rig.edit(&format!("src/{at}.txt"), written)
    };
    rig.format(&files.iter().enumerate().map(edit).collect::<Vec<_>>()).text
}

/// The numbers up to `count`, a line each, with a mark on those in `changed`.
fn numbers(count: usize, changed: &[usize]) -> String {
    (1..=count).map(|n| format!("{n}{}\n", if changed.contains(&n) { "!" } else { "" })).collect()
}

#[test]
fn f25_f26_warnings_come_first_and_only_those_that_changed_the_file_are_named() {
    let rig = Rig::with(json!({
        "up": sh(UPPERCASE),
        "idle": sh("true"),
        "fixer": sh(r#"echo more >> "$1"; exit 1"#),
    }));
    let report = rig.format(&[rig.edit("a.txt", "a\n")]);
    let expected = "toolrail: fixer failed for ROOT/a.txt (exit code 1)\n\
        Formatted by up, fixer: lines 1–2 changed\n@@ -1 +1,2 @@\n-a\n+A\n+more";
    assert_eq!(rig.shown(&report.text), format!("{expected}{POINTER}"));
    assert_eq!(report.summary, "formatted a.txt (up, fixer); fixer failed for a.txt (exit code 1)");
    assert_eq!(report.changed[0].before, Before::Bytes(b"a\n".as_slice().into()));
}

#[test]
fn f25_changes_that_cancel_out_are_no_news() {
    let rig = Rig::with(json!({ "up": sh(UPPERCASE), "down": filter("tr A-Z a-z") }));
    let report = rig.format(&[rig.edit("a.txt", "a\n")]);
    assert!(report.text.is_empty() && report.summary.is_empty() && report.changed.is_empty());
}

#[test]
fn f27_with_several_files_each_is_named_on_one_line() {
    let text = report(&[("same\n", "same\n"), ("a\n", "b\n")]);
    assert!(text.starts_with("Formatted by f: src/1.txt: line 1 changed\n"));
    let rig = Rig::with(json!({ "up": sh(UPPERCASE) }));
    let text = rig.write_all(&[("a\n+b.txt", "a\n"), ("other", "")]);
    assert!(text.starts_with("Formatted by up: a\\n+b.txt: line 1 changed\n"));
}

#[test]
fn f28_the_span_is_in_the_formatted_files_numbers() {
    for (written, wanted, span) in [
        ("a\nb\nc\nd\n", "a\nB\nB\nc\nD\n", "lines 2–5 changed"),
        ("a\nb\nc\n", "a\nB\nc\n", "line 2 changed"),
        ("a\nb\nc\n", "a\nb\n", "lines removed after line 2"),
        ("a\n\n\n\nb\n", "a\n\nb\n", "lines removed after line 2"),
        ("\n\na\n", "a\n", "lines removed before line 1"),
        ("\n \n", "", "all lines removed"),
        ("a\nb", "a\nb\n", "line 2 changed"),
    ] {
        let text = report(&[(written, wanted)]);
        assert_eq!(text.lines().next().unwrap(), format!("Formatted by f: {span}"));
    }
}

#[test]
fn f29_f30_the_diff_is_gits() {
    let diff = |written: &str, wanted: &str| {
        report(&[(written, wanted)]).split_once('\n').unwrap().1.to_owned()
    };
    assert_eq!(diff("a", "a\n"), "@@ -1 +1 @@\n-a\n\\ No newline at end of file\n+a");
    assert_eq!(diff("", "a\n"), "@@ -0,0 +1 @@\n+a");
    assert_eq!(diff("\n", ""), "@@ -1 +0,0 @@\n-");
    assert_eq!(diff("\u{feff}a\n", "\u{feff}b\n"), "@@ -1 +1 @@\n-a\n+b");
    assert_eq!(
        diff(&numbers(9, &[]), &numbers(9, &[5])),
        "@@ -2,7 +2,7 @@\n 2\n 3\n 4\n-5\n+5!\n 6\n 7\n 8"
    );
    let hunks = |changed| diff(&numbers(20, &[]), &numbers(20, changed)).matches("@@ -").count();
    assert_eq!((hunks(&[5, 12]), hunks(&[5, 13])), (1, 2));
}

#[test]
fn f31_diffs_share_one_budget_and_a_later_smaller_one_may_fit() {
    let has_diff = |files: &[(&str, &str)]| -> Vec<bool> {
        report(files).split("Formatted by").skip(1).map(|part| part.contains("@@")).collect()
    };
    let (old, new) = ("a\n".repeat(28), "b\n".repeat(28));
    let (large, small) = ((old.as_str(), new.as_str()), ("a\n", "b\n"));
    assert_eq!(has_diff(&[large, large, small, small]), [true, false, true, false]);
    let wide = "é".repeat(2000);
    assert_eq!(has_diff(&[("a", &wide), ("a", &wide), small]), [true, false, true]);
}

#[test]
fn fw13_without_a_diff_the_separate_ranges_are_listed() {
    let changed: Vec<usize> = (2..50).chain([900]).collect();
    assert_eq!(
        report(&[(&numbers(999, &[]), &numbers(999, &changed))]),
        "Formatted by f: lines 2–900 changed\nChanged lines: 2–49, 900"
    );
    let scattered: Vec<usize> = (10..=300).chain(800..=900).filter(|n| n % 10 == 0).collect();
    let text = report(&[(&numbers(999, &[]), &numbers(999, &scattered))]);
    assert!(text.ends_with("\nChanged lines: 10–300, 800–900"), "{text}");
}

/// Applies a diff strictly by its headers. Also returns each hunk's ` ` and `+` lines.
fn apply(written: &str, diff: &str) -> (String, Vec<String>) {
    let old_lines: Vec<&str> = written.split_inclusive('\n').collect();
    let (mut result, mut quotes, mut next) = (String::new(), Vec::new(), 0);
    for hunk in format!("\n{diff}").split("\n@@ -").skip(1) {
        let (header, body) = hunk.split_once(" @@\n").unwrap();
        let (old, new) = header.split_once(" +").unwrap();
        let [old, new] = [old, new].map(|range| {
            let (start, count) = range.split_once(',').unwrap_or((range, "1"));
            let (start, count): (usize, usize) = (start.parse().unwrap(), count.parse().unwrap());
            let start = start - usize::from(count > 0);
            start..start + count
        });
        let body = format!("{body}\n").replace("\n\\ No newline at end of file\n", "\0");
        let side = |mark: char| -> String {
            let lines = body.split_inclusive(['\n', '\0']);
            lines
                .filter_map(|line| line.strip_prefix([' ', mark]))
                .collect::<String>()
                .replace('\0', "")
        };
        assert_eq!(side('-'), old_lines[old.clone()].concat());
        result.extend(old_lines[next..old.start].iter().copied());
        assert_eq!((result.lines().count(), side('+').lines().count()), (new.start, new.len()));
        result.push_str(&side('+'));
        quotes.push(side('+'));
        next = old.end;
    }
    (result + &old_lines[next..].concat(), quotes)
}

/// A text and a lightly changed one, from lines that repeat and that look like a diff's own.
fn two_versions() -> impl Strategy<Value = (String, String)> {
    let line = || "(|a|b|\\}|  x|\tü|\\+a|-a|@@ -1 \\+1 @@|\\\\ No)(\n|\n|\n|\r\n)";
    let change = prop::option::weighted(0.15, prop::collection::vec(line(), 0..3));
    let ends = || "(|end)";
    (prop::collection::vec((line(), change), 0..30), ends(), ends()).prop_map(|(lines, a, b)| {
        let written: String = lines.iter().map(|(line, _)| line.as_str()).collect();
        let changed =
            |(line, change): (String, Option<Vec<String>>)| change.map_or(line, |new| new.concat());
        (
            format!("{written}{a}"),
            format!("{}{b}", lines.into_iter().map(changed).collect::<String>()),
        )
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::with_cases(400) })]

    #[test]
    fn f29_the_diff_turns_what_was_written_into_the_file_and_its_lines_can_be_quoted(
        (written, wanted) in two_versions()
    ) {
        prop_assume!(written != wanted && !wanted.trim().is_empty());
        let text = report(&[(&written, &wanted)]);
        let (result, quotes) = apply(&written, text.split_once('\n').unwrap().1);
        prop_assert_eq!(&result, &wanted);
        prop_assert!(quotes.iter().all(|quote| wanted.contains(quote)));
    }
}
