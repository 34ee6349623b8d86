use std::thread;
use std::time::Duration;

use serde_json::json;
use toolrail_shell::{
    Cancel, ConfigError, Input, Limits, Phase, Signature, Status, StoppedBy, Streams, Timeouts,
};
use toolrail_testkit::Sandbox;

use crate::{shell_in, text_of};

const fn secs(count: u64) -> Option<Duration> {
    Some(Duration::from_secs(count))
}

/// Runs `command`, and aborts it once it has made the file `ready`.
fn abort_when_ready(shell: &toolrail_shell::Shell, command: &str) -> toolrail_shell::Outcome {
    let cancel = Cancel::default();
    thread::scope(|scope| {
        let running = scope.spawn(|| shell.run_until(&command.into(), &cancel));
        while !shell.cwd.join("ready").exists() && !running.is_finished() {
            thread::sleep(Duration::from_millis(5));
        }
        cancel.cancel();
        running.join().unwrap()
    })
}

#[test]
fn s22_s23_the_report_has_the_run_and_the_output() {
    let sandbox = Sandbox::with(&[]);
    let command = "echo same; echo same >&2; echo same; exit 3";
    let mut report = json!(shell_in(&sandbox).run(command).report);
    assert!(report["run"]["durationMs"].take().is_u64());
    assert_eq!(
        report,
        json!({
            "status": "failed",
            "run": {
                "command": command, "cwd": sandbox.root(), "exitCode": 3, "signal": null,
                "signalNumber": null, "durationMs": null, "timeoutMs": 120_000, "stoppedBy": null,
            },
            "output": {
                "text": "same\nsame\nsame", "head": "same\nsame\nsame", "tail": null,
                "totalBytes": 15, "totalLines": 3, "omittedBytes": 0, "omittedLines": 0,
                "stdoutBytes": 10, "stderrBytes": 5, "spill": null,
            },
            "notes": [],
            "error": null,
        })
    );
}

#[test]
fn s13_streams_read_together_keep_their_exact_order() {
    let sandbox = Sandbox::with(&[]);
    let mut shell = shell_in(&sandbox);
    shell.streams = Streams::Together;
    let output =
        shell.run("for i in $(seq 200); do echo o; echo e >&2; done").report.output.unwrap();
    assert_eq!((output.text + "\n", output.stdout_bytes), ("o\ne\n".repeat(200), None));
}

#[test]
fn s24_timeouts_have_a_default_and_a_maximum() {
    let usual = Timeouts::default();
    assert_eq!([None, secs(5), secs(900)].map(|asked| usual.apply(asked)), [120, 5, 600].map(secs));
    assert_eq!(Timeouts::up_to(Duration::from_secs(30)).apply(None), secs(30));
    assert_eq!(Timeouts::new(secs(31), secs(30)), Err(ConfigError::DefaultOverMaximum));
    assert_eq!(Timeouts::NONE.apply(None), None);
    let Limits { kill_grace, max_capture_bytes, .. } = Limits::default();
    assert_eq!((Some(kill_grace), max_capture_bytes), (secs(2), Some(10_485_760)));
}

#[test]
fn s24_a_tree_that_ignores_sigterm_is_killed_after_the_grace() {
    let sandbox = Sandbox::with(&[]);
    let mut shell = shell_in(&sandbox);
    shell.limits.kill_grace = Duration::from_millis(100);
    let outcome = abort_when_ready(&shell, "trap '' TERM; sleep 60 & touch ready; wait");
    assert_eq!(outcome.report.run.unwrap().signal.as_deref(), Some("SIGKILL"));
    // A surviving `sleep` would hold the output open, and add a note.
    assert_eq!(outcome.report.notes.len(), 1);
}

#[test]
fn s25_s30_a_command_that_prints_too_much_is_stopped() {
    let sandbox = Sandbox::with(&[]);
    let mut shell = shell_in(&sandbox);
    shell.limits.max_capture_bytes = Some(100 << 10);
    let outcome = shell.run("yes 'a line of output that goes on and on'");
    assert!(outcome.text().starts_with("Ended by SIGTERM · 0 s\n"));
    assert!(outcome.text().ends_with(
        "\n\n[bash:output-cap] The command wrote more than 100 KB of output, so it was stopped. \
         Send less output, for example with a filter, a count, or a redirect to a file."
    ));
    assert_eq!(outcome.report.run.unwrap().stopped_by, Some(StoppedBy::OutputCap));
    assert_eq!(outcome.report.error.unwrap().code, "output-cap");
}

#[test]
fn s25_s29_an_abort_keeps_the_output_and_says_why() {
    let sandbox = Sandbox::with(&[]);
    let outcome = abort_when_ready(&shell_in(&sandbox), "echo so far; : > ready; exec sleep 60");
    let text = outcome.text();
    assert!(
        text.starts_with("Ended by SIGTERM · 0 s\nso far\n\n[bash:aborted] Aborted after "),
        "{text}"
    );
    assert!(text.ends_with(". The process tree was stopped."));
    assert_eq!(outcome.report.status, Status::Error);

    let cancel = Cancel::default();
    cancel.cancel();
    assert_eq!(
        shell_in(&sandbox).run_until(&"touch ran".into(), &cancel).text(),
        "[bash:aborted] The call was aborted before the command started."
    );
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn s26_each_call_is_a_new_unattended_shell() {
    assert_eq!(
        text_of("cat; echo $PAGER $GIT_PAGER $GIT_TERMINAL_PROMPT $NO_COLOR $TERM"),
        "Exit code 0 · 0 s\ncat cat 0 1 dumb"
    );
    assert!(text_of("--version").starts_with("Exit code 127"));
}

#[test]
fn s27_s28_bad_input_is_refused_without_running() {
    let sandbox = Sandbox::with(&[]);
    for (arguments, detail) in [
        (json!({ "command": " \n" }), "the command is blank"),
        (json!({ "command": "touch ran\0" }), "the command contains a NUL character"),
        (json!({ "command": "touch ran", "timeout": 0 }), "timeout must be a positive number"),
        (json!({ "command": "touch ran", "timeout": "5" }), "timeout must be a positive number"),
        (json!({ "command": "touch ran", "shell": "zsh" }), "unknown key \"shell\""),
        (json!({ "command": 7 }), "command must be a string"),
        (json!({}), "command is missing"),
        (json!("touch ran"), "the input must be an object"),
    ] {
        let outcome =
            shell_in(&sandbox).call(&Signature::default(), &arguments, &Cancel::default());
        let expected = format!("[bash:invalid-input] The bash input was rejected: {detail}");
        assert_eq!(outcome.text(), expected);
        assert_eq!(outcome.report.error.unwrap().phase, Phase::Input);
    }
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn s31_the_working_directory_is_checked() {
    let sandbox = Sandbox::with(&[("ü b/file", "")]);
    let mut shell = shell_in(&sandbox);
    let within = |cwd: &str| Input { cwd: Some(cwd.into()), ..Input::from("ls") };
    assert_eq!(shell.run(within("ü b")).text(), "Exit code 0 · 0 s\nfile");
    let refusal = format!(
        "[bash:cwd-not-a-directory] The working directory {} is not a directory.",
        sandbox.path("ü b/file").display()
    );
    shell.layout.messages =
        Signature { cwd: Some("workdir".into()), ..Signature::default() }.messages();
    assert_eq!(shell.run(within("ü b/file")).text(), format!("{refusal} Check the workdir value."));
    shell.layout.messages = Signature { cwd: None, ..Signature::default() }.messages();
    assert_eq!(shell.run(within("ü b/file")).text(), refusal);
}

#[test]
fn s33_a_missing_shell_is_the_hosts_problem() {
    let sandbox = Sandbox::with(&[]);
    let mut shell = shell_in(&sandbox);
    shell.program = sandbox.path("no-bash");
    let text = shell.run("true").text();
    assert!(text.starts_with("[bash:spawn-failed] The command could not start ("), "{text}");
    assert!(text.ends_with("). This is a host problem, not a problem with the command."));
}

#[test]
fn s34_a_background_process_lives_on_and_does_not_hold_up_the_result() {
    let sandbox = Sandbox::with(&[]);
    let shell = shell_in(&sandbox);
    assert_eq!(
        shell.run("sleep 60 & echo $! > pid; echo started").text(),
        "Exit code 0 · 0 s\nstarted\n\n[bash:output-incomplete] The output may be incomplete: a \
         background process still has it open. The exit status is still the command's."
    );
    assert_eq!(shell.run("kill $(cat pid)").report.status, Status::Ok);
}
