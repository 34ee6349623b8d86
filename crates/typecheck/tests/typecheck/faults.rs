//! Compilers that are missing, untrusted, broken or slow.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use toolrail_process::Cancel;
use toolrail_project::{Before, Edit, Trust};
use toolrail_settings::Positive;
use toolrail_testkit::Sandbox;
use toolrail_typecheck::TypeCheckSettings;

use crate::support::*;

const HOLD: &str = "while (fs.existsSync(root + '/hold')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);";

/// A project whose compiler logs its start in `starts`, runs `prologue`, then is the real one.
fn wrapped(prologue: &str, trust: Trust) -> Agent {
    let folder =
        Sandbox::repository(&[("tsconfig.json", &config("", "")), ("a.ts", GOOD), ("b.ts", GOOD)]);
    let library = format!(
        "const fs = require('fs'), root = {:?}; fs.appendFileSync(root + '/starts', process.pid + '\\n');\n{prologue}\nmodule.exports = require({:?});",
        folder.root(),
        compiler("5.9"),
    );
    folder.write("node_modules/typescript/package.json", r#"{ "version": "5.9.3" }"#);
    folder.write("node_modules/typescript/lib/typescript.js", library);
    Agent::at(folder, |project| project.trust = trust)
}

fn starts(agent: &Agent) -> Vec<String> {
    fs::read_to_string(agent.folder.path("starts"))
        .unwrap_or_default()
        .lines()
        .map(String::from)
        .collect()
}

#[track_caller]
fn assert_told_once(agent: &Agent, words: &str) {
    assert!(
        matches!(&agent.notices()[..], [notice] if notice.contains(words)),
        "{:?}",
        agent.notices()
    );
}

#[test]
fn tw13_a_missing_compiler_is_named_once_and_found_when_installed() {
    let agent = Agent::at(Sandbox::repository(&[("tsconfig.json", &config("", ""))]), |_| {});
    assert_eq!(agent.write("a.ts", BAD) + &agent.write("b.ts", BAD), "");
    assert_told_once(&agent, "no TypeScript compiler is installed");
    agent.folder.link("node_modules/typescript", compiler(NEWEST));
    assert_lists(&agent.write("c.ts", BAD), &["c.ts(1,14) TS2322"]);
}

#[test]
fn a_file_without_a_compiler_does_not_spoil_its_batch() {
    let folder = Sandbox::repository(&[("web/tsconfig.json", &config("", ""))]);
    folder.link("web/node_modules/typescript", compiler(NEWEST));
    let agent = Agent::at(folder, |_| {});
    let report = agent.batch(&[("web/a.ts", Some(BAD)), ("x/b.ts", Some(BAD))]);
    assert_lists(&report, &["web/a.ts(1,14) TS2322"]);
    assert_told_once(&agent, "no TypeScript compiler is installed");
}

#[test]
fn t7_other_files_start_no_compiler() {
    let agent = wrapped("", Trust::Granted);
    for name in ["README.md", "script.js", "data.json"] {
        assert_eq!(agent.write(name, "1"), "");
    }
    assert_eq!((starts(&agent), agent.notices()), (vec![], vec![]));
}

#[test]
fn tw25_a_compiler_runs_only_if_trusted_or_installed_by_the_person() {
    let (denied, committed) = (wrapped("", Trust::Denied), wrapped("", Trust::Unasked));
    committed.folder.git(&["add", "--force", "node_modules"]);
    for agent in [denied, committed] {
        assert_eq!(agent.write("a.ts", BAD) + &agent.write("b.ts", BAD), "");
        assert_told_once(&agent, "not trusted");
        assert_eq!(starts(&agent), [""; 0]);
    }
    assert_lists(&wrapped("", Trust::Unasked).write("a.ts", BAD), &["a.ts(1,14) TS2322"]);
}

#[test]
fn t18_a_crash_is_not_a_pass_and_its_edit_is_checked_later() {
    let agent = wrapped("if (fs.existsSync(root + '/crash')) process.exit(3);", Trust::Granted);
    agent.folder.write("crash", "");
    assert!(agent.write("a.ts", BAD).starts_with("Types were not checked: the compiler failed"));
    agent.put("crash", None);
    assert_lists(&agent.edit("b.ts", "1", "2"), &["a.ts(1,14) TS2322"]);
    assert_told_once(&agent, "the compiler failed");
}

#[test]
fn tw14_a_hung_compiler_is_stopped_and_replaced() {
    let agent = wrapped(HOLD, Trust::Granted);
    agent.folder.write("hold", "");
    agent.checker.configure(TypeCheckSettings { timeout_ms: Positive(50), ..patient() });
    assert!(agent.write("a.ts", BAD).contains("did not answer in time"));
    agent.put("hold", None);
    agent.checker.configure(patient());
    assert_lists(&agent.edit("b.ts", "1", "2"), &["a.ts(1,14) TS2322"]);
    assert_told_once(&agent, "typeCheck.timeoutMs");
}

#[test]
fn late_findings_are_delivered_once_and_only_if_they_still_hold() {
    let (agent, cancel) = (wrapped(HOLD, Trust::Granted), Cancel::default());
    agent.folder.write("hold", "");
    agent.checker.configure(TypeCheckSettings { wait_ms: 10, ..patient() });
    assert_eq!(
        agent.write("a.ts", BAD),
        "The type check has not finished; any new errors will follow."
    );
    assert_eq!(agent.write("b.ts", BAD) + &agent.write("a.ts", GOOD), "");
    assert!(agent.checker.end_of_turn(&cancel).is_none());
    agent.put("hold", None);
    let report = (0..6000).find_map(|_| {
        sleep(Duration::from_millis(20));
        agent.checker.end_of_turn(&cancel)
    });
    let report = text(report);
    assert!(
        report.starts_with("1 new type error from your recent changes:\nb.ts(1,14)"),
        "{report}"
    );
    assert!(agent.checker.before_stop(&cancel).is_none());
}

#[test]
fn tw15_a_cancelled_wait_returns_while_the_compiler_is_stuck() {
    let (agent, cancel) = (wrapped(HOLD, Trust::Granted), Cancel::default());
    agent.folder.write("hold", "");
    cancel.cancel();
    let edit = Edit { path: agent.folder.write("c.ts", BAD), before: Before::Missing };
    assert!(agent.checker.after_edits(&[edit], &cancel).is_none());
    assert!(agent.checker.before_stop(&cancel).is_none());
}

#[cfg(unix)]
#[test]
fn an_idle_compiler_is_stopped_and_open_errors_are_remembered() {
    let agent = wrapped("", Trust::Granted);
    assert_lists(&agent.write("a.ts", BAD), &["a.ts(1,14) TS2322"]);
    agent.checker.configure(TypeCheckSettings { idle_ms: Positive(50), ..patient() });
    agent.edit("b.ts", "1", "2");
    let is_alive = |pid: &String| {
        std::process::Command::new("kill").args(["-0", pid]).output().unwrap().status.success()
    };
    let has_stopped = (0..3000).any(|_| {
        sleep(Duration::from_millis(20));
        !starts(&agent).iter().any(is_alive)
    });
    assert!(has_stopped);
    assert_eq!(agent.write("a.ts", GOOD), "1 type error fixed, none still open.");
}

#[test]
fn deep_nesting_is_survived_and_a_huge_file_is_refused() {
    let agent = Agent::new(NEWEST, &[("a.ts", GOOD)]);
    let deep = format!("{BAD}export const m = {}1{};\n", "(".repeat(5000), ")".repeat(5000));
    assert_lists(&agent.write("a.ts", &deep), &["a.ts(1,14) TS2322"]);
    assert_eq!(agent.write("big.ts", &" ".repeat(17 << 20)), "");
    assert_told_once(&agent, "larger than 16 MB");
}
