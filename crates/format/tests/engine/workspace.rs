//! Formatters that run once for a root.

use std::thread;

use serde_json::json;
use toolrail_testkit::Sandbox;

use crate::support::{POINTER, Rig, and, workspace};

const UPPERCASE_ALL: &str =
    r#"for f in *.txt; do text=$(tr a-z A-Z < $f); echo "$text" > $f; done"#;

#[test]
fn f15_f33_it_runs_once_for_each_root_and_a_failure_names_its_triggers() {
    let definition =
        and(workspace("echo syntax error >&2; exit 1"), json!({ "rootMarkers": ["top"] }));
    let dir = Sandbox::with(&[("p/top", ""), ("q/top", "")]);
    let rig = Rig::new(dir, json!({ "formatters": { "all": definition } }));
    let expected = "toolrail: all failed for workspace ROOT/p triggered by ROOT/p/a.txt, ROOT/p/b.txt \
        (exit code 1): syntax error\n\
        toolrail: all failed for workspace ROOT/q triggered by ROOT/q/a.txt (exit code 1): syntax error";
    let text = rig.write_all(&[("p/a.txt", "a"), ("p/b.txt", "b"), ("q/a.txt", "a")]);
    assert_eq!(text, format!("{expected}{POINTER}"));
}

#[test]
fn f26_fw12_the_other_files_that_it_changed_are_named() {
    let files = [("b.txt", "b\n"), ("clean.txt", "C\n"), ("notes.md", "n\n"), ("build/log", "")];
    let dir = Sandbox::with(&files);
    dir.write(".gitignore", "build\n");
    let script = format!("{UPPERCASE_ALL}; echo more | tee -a notes.md build/log");
    let rig = Rig::new(dir, json!({ "formatters": { "all": workspace(&script) } }));
    let report = rig.format(&[rig.edit("a.txt", "a\n")]);
    assert_eq!(
        report.text,
        "Formatted by all: line 1 changed\n@@ -1 +1 @@\n-a\n+A\n\
         Also changed while all ran (read again before editing): b.txt, notes.md"
    );
    assert_eq!(report.summary, "formatted 3 files (all)");
}

#[test]
fn fw2_after_a_crash_the_edited_file_and_emptied_ones_are_restored() {
    let script = "echo ha > a.txt; : > b.txt; echo theirs > c.txt; kill -KILL $$";
    let dir = Sandbox::with(&[("b.txt", "b\n"), ("c.txt", "c\n")]);
    let rig = Rig::new(dir, json!({ "formatters": { "all": workspace(script) } }));
    let expected = "toolrail: all failed for workspace ROOT triggered by ROOT/a.txt (signal SIGKILL). \
        Its change was undone.\n\
        toolrail: all failed for ROOT/b.txt (it emptied the file). Its change was undone.\n\
        Also changed while all ran (read again before editing): c.txt";
    assert_eq!(rig.write("a.txt", "half\n"), format!("{expected}{POINTER}"));
    assert_eq!(
        ["a.txt", "b.txt", "c.txt"].map(|name| rig.read(name)),
        ["half\n", "b\n", "theirs\n"]
    );
}

#[test]
fn f19_overlapping_calls_take_turns() {
    let rig = Rig::with(json!({ "all": workspace("mkdir busy && sleep 0.1 && rmdir busy") }));
    let edits = ["a.txt", "b.txt", "c.txt"].map(|name| [rig.edit(name, "a\n")]);
    thread::scope(|scope| {
        for edit in &edits {
            scope.spawn(|| assert_eq!(rig.format(edit).text, ""));
        }
    });
}

#[test]
fn a_file_formatter_that_rewrites_another_edited_file_is_reported_for_both() {
    let script = format!("case $1 in *b.txt) {UPPERCASE_ALL};; esac");
    let rig = Rig::with(json!({ "up": crate::support::sh(&script) }));
    let text = rig.write_all(&[("a.txt", "a\n"), ("b.txt", "b\n"), ("c.txt", "c\n")]);
    assert_eq!(text.matches("Formatted by up: ").count(), 3);
}
