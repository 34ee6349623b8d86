//! `toolrail run`.

use std::fs;

use serde_json::{Value, json};
use toolrail_testkit::Sandbox;

use crate::support::{Ran, command, finish};

/// Runs in `folder`, which also holds the global settings and the full copies.
fn run_in(folder: &Sandbox, args: &[&str]) -> Ran {
    finish(&mut command(folder, folder, &[&["run"], args].concat()), "")
}

fn run(args: &[&str]) -> Ran {
    run_in(&Sandbox::with(&[]), args)
}

fn below_status(ran: &Ran) -> &str {
    ran.stdout.split_once('\n').unwrap().1
}

fn full_copy(ran: &Ran) -> Vec<u8> {
    fs::read(ran.stdout.split_once("Full output: ").unwrap().1.lines().next().unwrap()).unwrap()
}

#[test]
fn prints_the_layout_and_exits_with_the_commands_code() {
    let ran = run(&["--", "echo one; echo two >&2; echo three; exit 3"]);
    assert!(ran.stdout.starts_with("Exit code 3 · "));
    assert_eq!((ran.code, below_status(&ran), &*ran.stderr), (3, "one\ntwo\nthree\n", ""));
    assert_eq!(run(&["--", "kill -TERM $$"]).code, 143);
}

#[test]
fn several_arguments_stay_literal() {
    let ran = run(&["--", "printf", "%s|", "a  b", "$HOME", "it's", ";", "*", "--json", ""]);
    assert_eq!(below_status(&ran), "a  b|$HOME|it's|;|*|--json||\n");
}

#[test]
fn a_timeout_exits_with_124() {
    let ran = run(&["--timeout", "0.2", "--", "sleep 60"]);
    let text = "Timed out after 0.2 s. The process tree was stopped.\n(no output)\n";
    assert_eq!((ran.code, &*ran.stdout), (124, text));
}

#[test]
fn a_signal_to_toolrail_stops_the_command_and_keeps_its_output() {
    let ran = run(&["--", "echo so far; kill -INT $PPID; exec sleep 60"]);
    assert_eq!(ran.code, 130);
    assert!(below_status(&ran).starts_with("so far\n\n[bash:aborted] "), "{ran:?}");
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    for (args, cause) in [
        (&["--", " "][..], "the command is blank"),
        (&["--timeout", "0", "--", "true"], "expected a positive number"),
        (&["--timeout", "nan", "--", "true"], "expected a positive number"),
    ] {
        let ran = run(args);
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn sw9_json_gives_the_report_of_a_command_that_nothing_stops() {
    let ran = run(&["--json", "--", "printf '%011000000d' 0; echo x >&2"]);
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((&report["status"], &report["run"]["timeoutMs"]), (&json!("ok"), &Value::Null));
    assert_eq!(report["output"]["stdoutBytes"], 11_000_000);
    assert_eq!(report["output"]["stderrBytes"], 2);
    assert!(report["content"][0]["text"].as_str().unwrap().starts_with("Exit code 0"));
}

#[test]
fn sw14_the_settings_apply() {
    let settings = json!({
        "shellFormat": { "messages": { "exited": "exit={code}" }, "maxTimeoutMs": 600_000, "x": 1 },
        "outputLimits": { "tools": { "bash": { "maxLines": 6, "keep": "tail" } } },
    });
    let folder = Sandbox::with(&[(".pi/settings.json", &settings.to_string())]);
    let ran = run_in(&folder, &["--timeout", "900", "--", "seq 1000"]);
    assert!(ran.stdout.starts_with("exit=0\n[… 998 lines"), "{ran:?}");
    assert!(ran.stdout.ends_with(
        "\n999\n1000\n\n[bash:clamped] The requested timeout of 900 seconds is over the maximum, so \
         600 seconds was used.\n"
    ));
    assert!(ran.stderr.contains("shellFormat.x: unknown field"));
}

#[test]
fn r12_the_error_in_the_middle_is_kept() {
    let error = "ledger.c:88:5: error: 'total' undeclared";
    let script = format!(
        "seq -f 'step %g done' 1 3000; echo \"{error}\"; seq -f 'step %g done' 3001 6000; exit 2"
    );
    let folder = Sandbox::with(&[]);
    let ran = run_in(&folder, &["--", &script]);
    assert!(
        ran.stdout.contains(&format!("\n{error}\n")) && ran.stdout.ends_with("step 6000 done\n")
    );
    assert_eq!(String::from_utf8(full_copy(&ran)).unwrap().lines().count(), 6001);
}

#[test]
fn r15_one_huge_line_shows_its_end_within_the_cap() {
    for (newline, size) in [("\\n", 200_008), ("", 200_007)] {
        let folder = Sandbox::with(&[]);
        let ran = run_in(&folder, &["--", &format!("printf '%0200000dTHE-END{newline}' 0")]);
        assert!(ran.stdout.contains(" of line 1 not shown]") && ran.stdout.ends_with("THE-END\n"));
        assert!(ran.stdout.len() <= 51_200, "{}", ran.stdout.len());
        assert_eq!(full_copy(&ran).len(), size);
    }
}

#[test]
fn r16_binary_output_gives_text_and_an_exact_copy() {
    let folder = Sandbox::with(&[]);
    let script = r"echo begin; head -c 100000 /dev/zero; printf '\377\376\nfinish\n'";
    let ran = run_in(&folder, &["--", script]);
    assert!(below_status(&ran).starts_with("begin\n\u{fffd}\u{fffd}\nfinish\n[… 100000 NUL bytes"));
    assert_eq!(full_copy(&ran).len(), 100_016);
}

#[test]
#[cfg(target_os = "linux")]
fn a_prompt_on_the_terminal_fails_instead_of_waiting() {
    let folder = Sandbox::with(&[]);
    let mut terminal = std::process::Command::new("script");
    terminal.args(["-qec", r#""$BIN" run -- 'read answer </dev/tty'"#, "/dev/null"]);
    terminal.env("BIN", env!("CARGO_BIN_EXE_toolrail")).env("PI_CODING_AGENT_DIR", folder.root());
    let ran = finish(terminal.current_dir(folder.root()), "");
    assert!(ran.code == 1 && ran.stdout.contains("/dev/tty: No such device"), "{ran:?}");
}
