use std::time::Duration;

use toolrail_output::format_size;
use toolrail_shell::{Input, Message, Messages, Status, format_duration};
use toolrail_testkit::Sandbox;

use crate::{shell_in, text_of};

#[test]
fn s2_status_then_output_then_a_blank_line_and_the_notes() {
    let input = Input::from("echo one; echo two; exit 127").timeout(Duration::from_secs(900));
    assert_eq!(
        shell_in(&Sandbox::with(&[])).run(input).text(),
        "Exit code 127 · 0 s\none\ntwo\n\n\
         [bash:clamped] The requested timeout of 15 min is over the maximum, so 10 min was used.\n\
         [bash:exit-code] 127 usually means that a command was not found."
    );
}

#[test]
fn s3_status_lines() {
    assert_eq!(text_of("echo hi"), "Exit code 0 · 0 s\nhi");
    assert_eq!(text_of("echo hi; exit 2"), "Exit code 2 · 0 s\nhi");
    assert_eq!(text_of("echo hi; kill -TERM $$"), "Ended by SIGTERM · 0 s\nhi");
    let unknown = Message::Exited { code: None, signal: None, duration_ms: 200 };
    assert_eq!(Messages::default().text(&unknown), "Ended by an unknown signal · 0.2 s");
}

#[test]
fn s4_a_timeout_shows_the_limit_and_the_output_so_far() {
    let input = Input::from("echo started; sleep 60").timeout(Duration::from_millis(1500));
    let outcome = shell_in(&Sandbox::with(&[])).run(input);
    assert_eq!(outcome.text(), "Timed out after 1.5 s. The process tree was stopped.\nstarted");
    assert_eq!(outcome.report.status, Status::Timeout);
}

#[test]
fn s5_nothing_or_a_lone_newline_is_no_output() {
    assert_eq!(text_of("true"), "Exit code 0 · 0 s\n(no output)");
    assert_eq!(text_of("echo"), "Exit code 0 · 0 s\n(no output)");
    assert_eq!(text_of("echo; echo"), "Exit code 0 · 0 s\n\n");
}

#[test]
fn s6_a_call_that_never_started_has_only_notes_and_the_error_is_last() {
    let sandbox = Sandbox::with(&[]);
    let input = Input { cwd: Some("gone".into()), ..Input::from("true") };
    assert_eq!(
        shell_in(&sandbox).run(input.timeout(Duration::from_secs(900))).text(),
        format!(
            "[bash:clamped] The requested timeout of 15 min is over the maximum, so 10 min was used.\n\
             [bash:cwd-not-found] The working directory {} does not exist. Check the cwd value.",
            sandbox.path("gone").display()
        )
    );
}

#[test]
fn s7_sw16_durations_roll_over_to_the_next_unit() {
    for (ms, text) in [
        (0, "0 s"),
        (49, "0 s"),
        (400, "0.4 s"),
        (2_960, "3 s"),
        (9_999, "10 s"),
        (90_400, "90 s"),
        (119_499, "119 s"),
        (119_500, "2 min"),
        (125_000, "2 min 5 s"),
        (3_599_600, "1 h"),
        (10_800_000, "3 h"),
        (5_430_000, "1 h 31 min"),
    ] {
        assert_eq!(format_duration(ms), text);
    }
}

#[test]
fn s8_sw16_sizes_are_base_1024_and_roll_over() {
    let sizes = [812, 30_000, 30 << 10, (1 << 20) - 10].map(format_size);
    assert_eq!(sizes, ["812 B", "29.3 KB", "30 KB", "1 MB"]);
}

fn exit_note(command: &str) -> Option<String> {
    let sandbox = Sandbox::with(&[("a", "one\n"), ("b", "two\n")]);
    let notes = shell_in(&sandbox).run(command).report.notes;
    notes.into_iter().find(|note| note.code == "exit-code").map(|note| note.message)
}

#[test]
fn sw12_special_codes_are_explained_without_claiming_a_signal() {
    assert_eq!(
        exit_note("exit 137").unwrap(),
        "137 may mean that a process was ended by SIGKILL (a kill, often for lack of memory)."
    );
    assert!(
        exit_note("exit 139").unwrap().contains("may mean that a process was ended by SIGSEGV")
    );
    assert!(exit_note("./a").unwrap().starts_with("126 usually means"));
    assert_eq!(exit_note("diff a b").unwrap(), "diff exits with 1 when its inputs differ.");
    for plain in ["exit 1", "exit 2", "exit 124", "exit 129", "true"] {
        assert_eq!(exit_note(plain), None, "{plain}");
    }
}

#[test]
fn sw12_grep_is_named_only_where_the_code_can_be_its_own() {
    for command in ["grep x a", "cat a | grep -E 'x|y;z' 2>&1", "cd . && grep \"\\\"|\" a\n"] {
        let note = exit_note(command);
        assert_eq!(note.as_deref(), Some("grep exits with 1 when nothing matches."), "{command}");
    }
    for command in [
        "cat missing && grep one a",
        "test -f missing && diff a a",
        "set -e; false; grep one a",
        "grep one a > missing/out",
        "grep one a; false",
        "grep one a | false",
        "false # | grep x",
        "false <<END\nx\ngrep",
        "false 'x | grep y'",
    ] {
        assert_eq!(exit_note(command), None, "{command}");
    }
}

#[test]
fn sw13_printed_look_alikes_change_neither_status_nor_notes() {
    let outcome =
        shell_in(&Sandbox::with(&[])).run("echo 'Exit code 0'; echo '[bash:clamped] x'; exit 3");
    assert_eq!(outcome.text(), "Exit code 3 · 0 s\nExit code 0\n[bash:clamped] x");
    assert_eq!((outcome.report.status, outcome.report.notes), (Status::Failed, vec![]));
}

#[test]
fn s34_an_unconfirmed_stop_is_worded() {
    assert_eq!(Message::UnconfirmedStop.note_code(), Some("unconfirmed-stop"));
    assert_eq!(
        Messages::default().text(&Message::UnconfirmedStop),
        "The runner did not confirm that the process tree stopped. Processes may still be running."
    );
}
