//! Which lines of a log are kept.

use toolrail_output::Keep;

use crate::support::{cut, name, numbered, shell};

const ASSERTION: &str = "\
FAIL totals a basket
  AssertionError: values differ

    - total: 41
    + total: 42

      18 |   const sum = total(basket);
    > 19 |   expect(sum).toEqual(42);
         |               ^

      at basket.test.js:19:15
";

const TRACEBACK: &str = "\
Traceback (most recent call last):
  File \"run.py\", line 9, in <module>
    main()
  File \"jobs/load.py\", line 4, in main
    return row[\"margin\"]
KeyError: 'margin'
";

fn evidence(max_bytes: usize, log: &str) -> String {
    cut(shell(Keep::Evidence, max_bytes, 2000), log).1
}

fn between(noise: &str, failures: &[&str]) -> String {
    format!("{noise}{}{noise}", failures.join(noise))
}

#[test]
fn sw1_lw17_a_failure_in_the_middle_is_kept_and_the_gaps_give_their_lines() {
    let log = between(&numbered("step # done", 1..=2500), &["error: disk is full\n"]);
    let (cut, text) = cut(shell(Keep::Evidence, 4096, 2000), &log);
    assert!(text.starts_with("step 1 done\n") && text.ends_with("step 2500 done\n"));
    assert!(text.contains("done\nerror: disk is full\nstep 1 done\n"));
    assert_eq!(cut.gaps().count(), 2);
    for gap in cut.gaps() {
        assert!(text.contains(&format!("not shown: lines {}-{}]", gap.first_line, gap.last_line)));
    }
}

#[test]
fn lw1_each_distinct_failure_comes_before_repeats_of_one() {
    let repeats = numbered("src/use.c:#:1: error: unknown type name 'row'", 1..=3000);
    let (cause, other) =
        ("row.h:2:1: error: expected ';'\n", "z.c:7:2: error: too few arguments\n");
    let text = evidence(2048, &format!("cc -c use.c\n{cause}{repeats}{other}{repeats}"));
    assert!(text.contains(cause) && text.contains(other), "{text}");
}

#[test]
fn blocks_stay_whole_among_lines_that_only_sound_alarming() {
    let noise = |n| {
        let name = name(n);
        format!(
            "  ✓ reports an error when {name} fails\n\
             test {name}::panics ... ok\n\
             2026-01-02T10:00:00.{n}Z ERROR {name}: upstream returned 503, will retry\n\
             copied assets/error-{name}.html, 0 failed\n"
        )
    };
    let log = between(&(0..300).map(noise).collect::<String>(), &[ASSERTION, TRACEBACK]);
    let text = evidence(3000, &log);
    assert!(text.contains(ASSERTION) && text.contains(TRACEBACK), "{text}");
}

#[test]
fn a_rare_line_is_kept_without_a_failure_word() {
    let rare = ["Kontingent von 77 erreicht\n", "[worker] 磁盘已满\n"];
    let text = evidence(2048, &between(&numbered("[worker] picked up job #", 1..=2000), &rare));
    assert!(rare.iter().all(|line| text.contains(line)), "{text}");
}

#[test]
fn an_indented_failure_keeps_its_heading() {
    let warnings = numbered("  #:1  warning  Unexpected console statement", 1..=60);
    let file = |n| {
        let error = if n == 20 { "  61:5  error  'total' is not defined\n" } else { "" };
        format!("src/{}.js\n{warnings}{error}\n", name(n))
    };
    let text = evidence(2048, &(0..40).map(file).collect::<String>());
    assert!(text.contains("src/mk.js\n") && text.contains("'total' is not defined"), "{text}");
}

#[test]
fn routine_lines_stop_at_8_kb_and_failures_fill_the_cap() {
    let routine = evidence(50_000, &numbered("compiled module # in 3 ms", 1..=9000));
    assert!((7000..=8192).contains(&routine.len()), "{}", routine.len());

    let failure = |n| format!("FAIL {0}\n    {0}.js:3: the total of {0} is off by one\n", name(n));
    let failures: String = (0..3000).map(failure).collect();
    let text = evidence(50_000, &format!("{failures}3000 tests in 4 s\n"));
    assert!(text.len() > 45_000 && text.ends_with("3000 tests in 4 s\n"), "{}", text.len());
}

#[test]
fn a_failure_that_is_too_long_shows_both_ends() {
    let long = format!("error: cannot parse {} at the end\n", "[1],".repeat(50_000));
    let text = evidence(8192, &between(&numbered("step # done", 1..=500), &[&long]));
    assert!(text.contains("error: cannot parse [1],") && text.contains("[1], at the end\n"));
    assert!(text.contains("KB of line 501 not shown]"), "{text}");
}

#[test]
fn a_line_limit_keeps_the_failure_too() {
    let log = between(&numbered("step # done", 1..=3000), &[TRACEBACK]);
    let (_, text) = cut(shell(Keep::Evidence, 50_000, 16), log);
    assert!(text.contains(TRACEBACK) && text.ends_with("step 3000 done\n"), "{text}");
}

#[test]
fn failures_survive_megabytes_of_other_output() {
    let noises = [
        numbered("step # done", 1..=90_000),
        numbered("error: request # was retried", 1..=50_000),
        "\n".repeat(300_000),
        "x".repeat(1_500_000) + "\n",
    ];
    for noise in noises {
        let log = format!("make all\n{}", between(&noise, &[ASSERTION, TRACEBACK]));
        let text = evidence(8192, &log);
        assert!(text.starts_with("make all\n"), "{text}");
        assert!(text.contains(ASSERTION) && text.contains(TRACEBACK), "{text}");
    }
}

#[test]
fn messages_that_differ_in_one_word_are_repeats() {
    let noise = |n| {
        let steps = numbered("step # done", 1..=20);
        format!("{steps}[ERROR] could not send the {} mail, queued for later\n", name(n))
    };
    let failure = "Invalid write of size 1\n";
    let text = evidence(2048, &between(&(0..100).map(noise).collect::<String>(), &[failure]));
    assert!(text.contains(failure), "{text}");
    let text = evidence(50_000, &(0..300).map(noise).collect::<String>());
    assert!(text.len() <= 8192, "noise took the room for failures: {}", text.len());
}

#[test]
fn assertions_that_fail_alike_are_all_kept() {
    let noise: String = (0..12)
        .map(|n| format!("Error: {}\n{}", name(n), numbered("step # done", 1..=100)))
        .collect();
    let failure = |n| format!("thread 'case' panicked at src/cart.rs:{n}:5:\n  left: {n}\n");
    let failures: Vec<_> = (10..18).map(failure).collect();
    let failures: Vec<_> = failures.iter().map(String::as_str).collect();
    let text = evidence(4096, &between(&noise, &failures));
    assert!(failures.iter().all(|failure| text.contains(failure)), "{text}");
}

#[test]
fn blocks_stay_whole_behind_a_margin() {
    let margins = [
        "web-1   | ",
        "==812== ",
        "#14 3.41 ",
        "[web] ",
        "@shop/web:test: ",
        "packages/web test: ",
        "Jan  4 10:00:00 host run[812]: ",
        "test (ubuntu)\tRun the tests\t2026-01-02T10:00:00.1234567Z ",
    ];
    let log = between(&numbered("step # done", 1..=900), &[ASSERTION, TRACEBACK]);
    for margin in margins {
        let behind = |text: &str| -> String {
            text.lines().map(|line| format!("{margin}{line}\r\n")).collect()
        };
        let text = evidence(1200 + 30 * margin.len(), &behind(&log));
        assert!(text.contains(&behind(ASSERTION)) && text.contains(&behind(TRACEBACK)), "{text}");
    }
}

#[test]
fn a_rare_line_stands_out_in_a_double_spaced_log() {
    let rare = "! Misplaced tab character &.\n";
    let text = evidence(4096, &between(&numbered("\nwrote page #\n", 1..=2000), &[rare]));
    assert!(text.contains(rare), "{text}");
}

#[test]
fn tests_whose_names_differ_in_one_word_are_no_repeats() {
    let failure = |n| format!("✗ parses the {} format from a stream\n", name(n));
    let log: String = (0..60).map(|n| failure(n) + &numbered("✓ step #", 1..=200)).collect();
    let text = evidence(50_000, &log);
    assert!((0..60).all(|n| text.contains(&failure(n))), "{text}");
}

#[test]
fn a_short_verdict_survives_a_flood_of_short_lines() {
    let text = evidence(2048, &between(&numbered("#", 1..=60_000), &["FAIL\n", "Killed\n"]));
    assert!(text.contains("\nFAIL\n") && text.contains("\nKilled\n"), "{text}");
}
