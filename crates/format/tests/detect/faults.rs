//! A warm formatter that is killed, frozen, idle or one of many.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use toolrail_format::detect::{Detector, Failure};
use toolrail_process::{Ending, Limit, Stop};

use crate::support::{Repo, eventually, patient, project};

/// Formats a `.pid` file to the ID of its process, and obeys `die` and `hang`.
const PLUGIN: &str = r#"
const parse = (text) => {
  if (text === "die") process.kill(process.pid, "SIGKILL");
  if (text === "hang") for (require("fs").writeFileSync("hanging", ""); ; );
  console.log("noise");
  return {};
};
module.exports = {
  languages: [{ name: "pid", extensions: [".pid"], parsers: ["pid"] }],
  parsers: { pid: { parse, astFormat: "pid", locStart: () => 0, locEnd: () => 0 } },
  printers: { pid: { print: () => String(process.pid) } },
};"#;

fn repo() -> Repo {
    Repo::new("prettier", &[(".prettierrc", "plugins: [./pid.cjs]"), ("pid.cjs", PLUGIN)])
}

fn worker(repo: &Repo) -> String {
    repo.format("a.pid", "pid")
}

fn signal(name: &str, pid: &str) -> bool {
    Command::new("kill").args([name, pid]).stderr(Stdio::null()).status().unwrap().success()
}

fn is_running(pid: &str) -> bool {
    signal("-0", pid)
}

#[test]
fn one_worker_serves_a_monorepo_and_ends_with_the_detector() {
    let repo = repo();
    let first = worker(&repo);
    repo.write("package.json", "{}");
    repo.write("app/.prettierrc", "plugins: [../pid.cjs]");
    assert!(repo.failure("a.js", "let = = 1").1);
    thread::scope(|scope| {
        for number in 0..30 {
            let (repo, first) = (&repo, &first);
            scope.spawn(move || {
                assert_eq!(&repo.format(&format!("app/{number}.pid"), "pid"), first);
            });
        }
    });
    drop(repo);
    assert!(!is_running(&first));
}

#[test]
fn a_worker_that_dies_is_replaced_and_the_person_told_once() {
    let repo = repo();
    let first = worker(&repo);
    let failure = repo.try_format("a.pid", "die", &patient());
    assert!(matches!(
        failure,
        Err(Failure::Failed { ending: Ending::Signal(_), syntax_error: false, .. })
    ));
    let second = worker(&repo);
    assert!(second != first && signal("-KILL", &second));
    eventually("its end", || !is_running(&second));
    assert_ne!(worker(&repo), second);
    assert_eq!(repo.notices.said(), ["prettier stopped unexpectedly and was restarted"]);
}

#[test]
fn a_frozen_worker_is_killed_at_the_limit() {
    let repo = repo();
    let frozen = worker(&repo);
    assert!(signal("-STOP", &frozen));
    let failure =
        repo.try_format("a.pid", &"x".repeat(1 << 20), &Limit::after(Duration::from_millis(200)));
    assert!(matches!(failure, Err(Failure::Stopped(Stop::TimedOut))));
    assert!(!is_running(&frozen));
    assert_ne!(worker(&repo), frozen);
}

#[test]
fn cancelling_one_request_spares_the_next_in_line() {
    let (repo, limit) = (repo(), patient());
    thread::scope(|scope| {
        let hung = scope.spawn(|| repo.try_format("b.pid", "hang", &limit));
        eventually("the hang", || repo.path("hanging").exists());
        let next = scope.spawn(|| worker(&repo));
        limit.cancel.cancel();
        assert!(matches!(hung.join().unwrap(), Err(Failure::Stopped(Stop::Cancelled))));
        assert!(is_running(&next.join().unwrap()));
    });
    assert!(repo.notices.said().is_empty());
}

#[test]
fn an_idle_worker_is_stopped() {
    let mut repo = repo();
    repo.detector =
        Detector::new(project(repo.root()), Vec::new()).with_idle_time(Duration::from_millis(100));
    for _ in 0..2 {
        let pid = worker(&repo);
        eventually("its end", || !is_running(&pid));
    }
    assert!(repo.notices.said().is_empty());
}

#[test]
fn only_four_formatters_stay_running() {
    let repo = repo();
    let real = repo.path("node_modules/prettier");
    let pids: BTreeSet<_> = (0..6)
        .map(|number| {
            let copy = format!("{number}/node_modules/prettier");
            repo.write(&format!("{copy}/package.json"), r#"{"bin":"cli.js"}"#);
            repo.write(&format!("{copy}/index.js"), format!("module.exports = require({real:?});"));
            repo.format(&format!("{number}/a.pid"), "pid")
        })
        .collect();
    assert_eq!((pids.len(), pids.iter().filter(|pid| is_running(pid)).count()), (6, 4));
}
