//! Real children under `sh`.
#![cfg(unix)]

use std::process::Command;
use std::thread;
use std::time::Duration;

use toolrail_process::{Cancel, Ending, Limit, Output, Stop, run};

fn sh(script: &str, input: &[u8], limit: &Limit) -> Output {
    run(Command::new("sh").args(["-c", script]), input, limit).unwrap()
}

fn is_running(pid: &[u8]) -> bool {
    let state = sh("ps -o stat= -p $(cat)", pid, &Limit::default()).stdout;
    state.first().is_some_and(|&state| state != b'Z')
}

#[test]
fn large_input_and_both_outputs_pass_whole() {
    let input = vec![b'x'; 3 << 20];
    let output = sh("echo note >&2; cat; exit 3", &input, &Limit::default());
    assert_eq!(output.ending, Ok(Ending::Code(3)));
    assert!(output.stdout == input);
    assert_eq!(output.stderr, b"note\n");
}

#[test]
fn a_timeout_kills_grandchildren_too() {
    let output = sh("sleep 600 & echo $!; wait", b"", &Limit::after(Duration::from_secs(1)));
    assert_eq!(output.ending, Err(Stop::TimedOut));
    assert!(!is_running(&output.stdout));
}

#[test]
#[cfg(target_os = "linux")]
fn a_timeout_kills_a_descendant_in_a_group_of_its_own() {
    let script = "timeout 600 sh -c 'echo $$; exec sleep 600'; true";
    let output = sh(script, b"", &Limit::after(Duration::from_secs(2)));
    assert!(!output.stdout.is_empty() && !is_running(&output.stdout));
}

#[test]
fn cancelling_ends_the_wait() {
    let cancel = Cancel::default();
    let limit = Limit::new(Duration::MAX, &cancel);
    thread::spawn(move || cancel.cancel());
    assert_eq!(sh("sleep 600", b"", &limit).ending, Err(Stop::Cancelled));
}

#[test]
fn a_daemon_that_holds_the_pipes_does_not_hold_the_caller() {
    // With job control the daemon leaves the tree.
    let output = sh("exec bash -c 'set -m; sleep 30 & echo $!'", b"", &Limit::default());
    assert!(output.succeeded());
    assert!(sh("kill $(cat)", &output.stdout, &Limit::default()).succeeded());
}

#[test]
fn endless_output_is_refused() {
    let error = run(&mut Command::new("yes"), b"", &Limit::default()).unwrap_err();
    assert!(error.to_string().contains("more than 64 MB"));
}
