use std::fs;

use toolrail_shell::{Keep, Outcome, Output, Store};
use toolrail_testkit::Sandbox;

use crate::{shell_in, text_of};

fn ends(command: &str, head_percent: u8) -> (Outcome, Output) {
    let sandbox = Sandbox::with(&[]);
    let mut shell = shell_in(&sandbox);
    (shell.limits.output.keep, shell.limits.output.head_percent) = (Keep::Ends, head_percent);
    let outcome = shell.run(command);
    assert!(
        outcome.text().len() <= 30_000 || outcome.report.output.as_ref().unwrap().tail.is_none()
    );
    let output = outcome.report.output.clone().unwrap();
    (outcome, output)
}

#[test]
fn s9_output_exactly_at_a_limit_is_not_cut() {
    assert_eq!(ends("seq 2000", 20).1.tail, None);
    assert_eq!(ends("printf '%030000d' 0", 20).1.head.len(), 30_000);
    assert!(ends("printf '%030001d' 0", 20).1.tail.is_some());
}

#[test]
fn s10_s11_the_head_gets_its_share_in_whole_lines() {
    let (outcome, output) = ends("seq 5000", 20);
    let (head, tail) = (output.head.lines().count(), output.tail.as_ref().unwrap().lines().count());
    assert!((395..=400).contains(&head) && (1595..=1600).contains(&tail), "{head} and {tail}");
    assert!(outcome.text().lines().count() <= 2000);
    assert!(output.head.ends_with(&format!("\n{head}")));
    assert!(output.tail.unwrap().starts_with(&format!("{}\n", 5001 - tail)));
    assert_eq!(output.omitted_lines as usize, 5000 - head - tail);
    assert_eq!(ends("seq 5000", 0).1.head, "");
    assert_eq!(ends("seq 5000", 100).1.tail.unwrap(), "");
}

#[test]
fn s12_sw2_the_marker_counts_the_gap_and_names_a_full_copy() {
    let sandbox = Sandbox::with(&[]);
    let mut shell = shell_in(&sandbox);
    shell.limits.output.keep = Keep::Ends;
    let output = shell.run("seq 5000").report.output.unwrap();
    let spill = output.spill.unwrap();
    let marker = format!(
        "[… {} lines ({}) not shown] Full output: {}",
        output.omitted_lines,
        toolrail_output::format_size(output.omitted_bytes),
        spill.display()
    );
    assert_eq!(output.text, format!("{}\n{marker}\n{}", output.head, output.tail.unwrap()));
    assert_eq!(fs::read_to_string(spill).unwrap().lines().count(), 5000);
}

#[test]
fn s13_sw5_colour_goes_before_measuring_and_bad_bytes_are_replaced() {
    assert_eq!(
        text_of(r"printf '\033[31mred\033[0m \033]0;title\a\377\tx \r\n\n'"),
        "Exit code 0 · 0 s\nred \u{fffd}\tx \r\n"
    );
    let (_, output) = ends(r"printf '\033[1;31m%019d\033[0m\033[K\n' $(seq 1000)", 20);
    assert_eq!((output.head.len(), output.tail), (19_999, None));
}

#[test]
fn sw1_a_failure_in_the_middle_is_kept_by_default() {
    let text = text_of(
        "seq -f 'test %g ok' 2499; echo 'FAILED test_x'; seq -f 'test %g ok' 2501 5000; exit 1",
    );
    assert!(text.contains("\nFAILED test_x\n") && text.contains("not shown: lines "), "{text}");
}

#[test]
fn sw3_sw4_s11_a_long_line_shows_both_ends_cut_between_characters() {
    let (outcome, output) = ends("echo first; printf 'é%.0s' $(seq 50000); echo; echo last", 20);
    assert!(output.head.starts_with("first\nééé") && output.tail.unwrap().ends_with("ééé\nlast"));
    assert!(output.text.contains(" of line 2 not shown]") && !output.text.contains('\u{fffd}'));
    assert!(outcome.text().len() > 29_000);
}

#[test]
fn sw6_a_progress_bar_keeps_its_last_redraw() {
    let text =
        text_of(r"printf 'fetching part %d of 3000\r' $(seq 2999); echo 'fetched all parts'");
    assert!(text.contains("fetched all parts") && text.len() < 500, "{text}");
}

#[test]
fn sw7_binary_output_gives_valid_text_and_a_full_copy() {
    let sandbox = Sandbox::with(&[]);
    let outcome = shell_in(&sandbox).run("echo begin; head -c 100000 /dev/zero; echo finish");
    assert!(outcome.text().starts_with("Exit code 0 · 0 s\nbegin\nfinish\n[… 100000 NUL bytes"));
    assert_eq!(fs::read(outcome.report.output.unwrap().spill.unwrap()).unwrap().len(), 100_013);
}

#[test]
fn sw8_a_cut_never_makes_the_output_longer() {
    let (_, output) = ends("seq 2001", 20);
    assert!(output.text.len() as u64 <= output.total_bytes);
}

#[test]
fn s34_a_copy_that_cannot_be_saved_is_a_note_and_one_notice() {
    let sandbox = Sandbox::with(&[("file", "")]);
    let mut shell = shell_in(&sandbox);
    shell.store = Some(Store::at(sandbox.path("file/copies")));
    shell.run("seq 5000");
    assert!(shell.run("seq 5000").text().ends_with(
        "\n5000\n\n[bash:spill-failed] The file spill sink failed, so the full output was not \
         saved. The command was not affected."
    ));
    assert_eq!(shell.layout.notices.said().len(), 1);
}
