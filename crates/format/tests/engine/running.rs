//! How a configured formatter is run.

use serde_json::json;
use toolrail_testkit::Sandbox;

use crate::support::{Rig, UPPERCASE, and, filter, real, sh};

#[test]
fn f15_fw6_the_path_is_put_into_every_argument_as_it_is() {
    let args =
        json!({ "args": ["-c", r#"printf %s "$2" > "$1""#, "sh", "$FILE", "<$FILE|$FILE>"] });
    let rig = Rig::with(json!({ "echo": and(sh(""), args) }));
    for name in ["$$id.txt", "a$&b.txt", "$FILE.txt", "-n.txt", "a 'b\" `c`;\nd.txt", "файл.txt"]
    {
        rig.write(name, "a");
        assert_eq!(rig.read(name), format!("<ROOT/{name}|ROOT/{name}>"));
    }
}

#[test]
fn f18_it_inherits_the_environment_with_changes_and_has_no_input() {
    let script =
        r#"echo "$CARGO_PKG_NAME $ADDED ${CARGO_PKG_VERSION-unset} [$(cat)]" > "$1"; echo noise"#;
    let environment = json!({ "environment": { "ADDED": "yes", "CARGO_PKG_VERSION": null } });
    let rig = Rig::with(json!({ "env": and(sh(script), environment) }));
    assert!(!rig.write("a.txt", "a").contains("noise"));
    assert_eq!(rig.read("a.txt"), "toolrail-format yes unset []\n");
}

#[test]
fn f19_each_formatter_does_all_its_files_in_turn_and_a_failure_stops_none() {
    let log =
        |name: &str, code: u8| sh(&format!(r#"echo {name} "${{1##*/}}" >> log; exit {code}"#));
    let rig = Rig::with(json!({ "z": log("z", 1), "a": log("a", 0) }));
    rig.write_all(&[("1.txt", "a"), ("2.txt", "a")]);
    assert_eq!(rig.read("log"), "z 1.txt\nz 2.txt\na 1.txt\na 2.txt\n");
}

#[test]
fn fw16_the_commands_exit_ends_the_wait() {
    let settings = json!({ "timeoutMs": 60_000, "formatters": { "up": sh(&format!("sleep 100 & {UPPERCASE}")) } });
    let text = Rig::new(Sandbox::with(&[]), settings).write("a.txt", "a\n");
    assert!(text.starts_with("Formatted by up: "), "{text}");
}

#[test]
fn fw17_a_filter_reads_stdin_and_its_stdout_is_stored() {
    let rig = Rig::with(json!({ "up": filter("tr a-z A-Z") }));
    assert_eq!(rig.write("a.txt", "a\n"), "Formatted by up: line 1 changed\n@@ -1 +1 @@\n-a\n+A");
    assert_eq!(rig.read("a.txt"), "A\n");
}

#[test]
fn fw17_the_person_hears_of_a_formatter_that_only_prints() {
    let rig = Rig::with(json!({ "prettier": real("prettier", &["$FILE"], ".js") }));
    assert_eq!(rig.write("a.js", "let a=1"), "");
    assert!(rig.notices()[0].contains(r#"Give it "stdin": true"#));
}

#[test]
fn a_file_that_needs_no_formatting_costs_one_run_and_no_write() {
    let scope = json!({ "scope": "edited" });
    let rig = Rig::with(json!({
        "filter": and(filter("echo filter >> log; cat"), scope.clone()),
        "rewriter": and(sh("echo rewriter >> log"), scope),
    }));
    rig.dir.write("a.txt", "old\n");
    let edit = rig.edit("a.txt", "new\n");
    let modified = || edit.path.metadata().unwrap().modified().unwrap();
    let before = modified();
    assert_eq!(rig.format(std::slice::from_ref(&edit)).text, "");
    assert_eq!((rig.read("log").as_str(), modified()), ("filter\nrewriter\n", before));
}
