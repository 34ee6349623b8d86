//! The settings block, its layers and its faults.

use serde_json::{Value, json};
use toolrail_format::FormatSettings;
use toolrail_settings::Files;
use toolrail_testkit::Sandbox;

use crate::support::{Rig, UPPERCASE, and, sh, workspace};

/// The settings in force, and the problems without their file names.
fn load(global: Value, project: Value) -> (FormatSettings, Vec<String>) {
    let dir = Sandbox::with(&[]);
    dir.write("global/settings.json", json!({ "formatter": global }).to_string());
    dir.write("project/settings.json", json!({ "formatter": project }).to_string());
    let loaded = Files::read(&dir.path("global"), Some(&dir.path("project"))).load();
    let brief = |line: &String| line.rsplit_once(" (in ").unwrap().0.to_owned();
    (loaded.value, loaded.problems.iter().map(brief).collect())
}

fn in_force(settings: &FormatSettings) -> Vec<&str> {
    let defined = settings.formatters.iter().filter(|(_, entry)| entry.is_some());
    defined.map(|(id, _)| id.as_str()).collect()
}

/// What is said of `definition`, which must be dropped alone.
fn problem(definition: Value) -> String {
    let (settings, problems) =
        load(json!({ "formatters": { "x": definition, "good": sh("") } }), json!({}));
    assert_eq!(in_force(&settings), ["good"]);
    assert_eq!(problems.len(), 1, "{problems:?}");
    problems[0].strip_prefix("global formatter.formatters.x").unwrap().to_owned()
}

#[test]
fn f1_f2_the_project_beats_the_global_timeout_and_an_invalid_one_falls_back() {
    let timeout = |global, project| {
        load(json!({ "timeoutMs": global }), json!({ "timeoutMs": project })).0.timeout_ms.0
    };
    assert_eq!([timeout(5, 7), timeout(5, 0), timeout(-1, 0)], [7, 5, 30_000]);
}

#[test]
fn f3_without_definitions_or_evidence_nothing_happens() {
    let rig = Rig::with(json!({}));
    assert_eq!(rig.write("a.js", "a  =  1"), "");
    assert_eq!(rig.read("a.js"), "a  =  1");
}

#[test]
fn f4_f8_a_bad_definition_is_dropped_alone_with_its_first_fault() {
    let files = |files| json!({ "files": files });
    for (fields, expected) in [
        (json!({ "command": "" }), ".command: expected a non-empty string"),
        (json!({ "command": 1 }), ".command: expected a string"),
        (json!({ "arg": [] }), ".arg: unknown field"),
        (json!({ "args": "-w" }), ".args: expected an array"),
        (files(json!({})), ".files: extensions or fileNames is required"),
        (files(json!({ "extensions": [] })), ".files.extensions: expected at least one item"),
        (files(json!({ "fileNames": [""] })), ".files.fileNames: expected a non-empty string"),
        (json!({ "rootMarkers": [""] }), ".rootMarkers: expected a non-empty string"),
        (json!({ "environment": { "A": 1 } }), ".environment.A: expected a string"),
        (json!({ "scope": "lines" }), r#".scope: expected one of "edited", "file""#),
        (
            json!({ "requireRootMarker": true }),
            ".rootMarkers: at least one root marker is required when requireRootMarker is true",
        ),
    ] {
        assert_eq!(problem(and(sh(""), fields)), expected);
    }
    assert_eq!(problem(json!({ "command": "a" })), ".files: extensions or fileNames is required");
    assert_eq!(problem(files(json!({ "fileNames": ["a"] }))), ".command: a command is required");
    assert_eq!(problem(json!("prettier")), ": expected an object");
    assert_eq!(
        problem(and(workspace(""), json!({ "scope": "edited" }))),
        r#".scope: "edited" requires $FILE in args, or stdin"#
    );
}

#[test]
fn f5_a_project_replaces_in_place_adds_at_the_end_and_disables() {
    let first = and(sh("old"), json!({ "rootMarkers": ["a"] }));
    let (settings, _) = load(
        json!({ "formatters": { "a": first, "off": sh(""), "broken": sh(""), "z": sh("") } }),
        json!({ "formatters": { "new": sh(""), "broken": {}, "off": null, "a": sh("mine") } }),
    );
    assert_eq!(in_force(&settings), ["a", "z", "new"]);
    assert_eq!(settings.formatters["a"], serde_json::from_value(sh("mine")).unwrap());
}

#[test]
fn f6_f7_each_problem_names_its_scope_and_key() {
    let (settings, problems) = load(
        json!({ "colour": 1, "timeoutMs": 1.5, "formatters": { "": sh(""), "good": sh("") } }),
        json!({ "formatters": [] }),
    );
    assert_eq!(in_force(&settings), ["good"]);
    assert_eq!(
        problems,
        [
            "global formatter.colour: unknown field",
            "global formatter.timeoutMs: expected a positive integer",
            "global formatter.formatters: formatter ID must not be empty",
            "project formatter.formatters: expected an object",
        ]
    );
    assert_eq!(load(json!({}), json!(true)).1, ["project formatter: expected an object"]);
}

#[test]
fn f37_a_syntax_error_pattern_needs_a_file_and_must_be_valid() {
    let pattern = |pattern| json!({ "syntaxErrorPattern": pattern });
    assert_eq!(
        problem(and(workspace(""), pattern("x"))),
        ".syntaxErrorPattern: requires $FILE in args because only a File Formatter has a changed \
         file to report a syntax error in"
    );
    for invalid in ["", "(", "(?P<python>x)"] {
        let said = problem(and(sh(""), pattern(invalid)));
        assert!(said.starts_with(".syntaxErrorPattern: expected a valid regular expression ("));
    }
}

#[test]
fn fw19_ids_keep_their_order_and_a_huge_timeout_holds() {
    let formatters = json!({ "b": sh(""), "2": sh(""), "1": sh(UPPERCASE) });
    let block = json!({ "timeoutMs": 1e30, "formatters": formatters });
    assert_eq!(in_force(&load(block.clone(), json!({})).0), ["b", "2", "1"]);
    let rig = Rig::new(Sandbox::with(&[]), block);
    assert!(rig.write("a.txt", "a\n").starts_with("Formatted by 1: "));
    assert!(rig.formatter.time_allowed(usize::MAX).as_secs() > 3_000_000);
}

#[test]
fn each_scope_adds_to_the_exclusions() {
    let (settings, _) = load(json!({ "exclude": ["a"] }), json!({ "exclude": ["b"] }));
    assert_eq!(json!(settings.exclude), json!(["a", "b"]));
}
