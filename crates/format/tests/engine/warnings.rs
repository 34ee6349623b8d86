//! What the model is told of a failure.

use serde_json::{Value, json};

use crate::support::{POINTER, Rig, and, real, sh};

fn fail_with(stderr: &str, fields: Value) -> String {
    let definition = sh(r#"printf %s "$SAID" >&2; exit 2"#);
    let definition = and(and(definition, json!({ "environment": { "SAID": stderr } })), fields);
    Rig::with(json!({ "fmt": definition })).write("my-config.txt", "a")
}

#[test]
fn f32_f33_f34_each_kind_of_failure_has_its_form_and_the_pointer_comes_once() {
    let rig = Rig::with(json!({
        "loud": sh("echo '  no good ' >&2; exit 3"),
        "mute": sh("exit 1"),
        "shot": sh("echo ouch >&2; kill -TERM $$"),
        "data": and(sh(""), json!({ "command": "./a.txt" })),
    }));
    let expected = "toolrail: loud failed for ROOT/a.txt (exit code 3): no good\n\
        toolrail: mute failed for ROOT/a.txt (exit code 1)\n\
        toolrail: shot failed for ROOT/a.txt (signal SIGTERM): ouch\n\
        toolrail: data failed for ROOT/a.txt (spawn error): Permission denied (os error 13)";
    assert_eq!(rig.write("a.txt", "a"), format!("{expected}{POINTER}"));
}

#[test]
fn f35_a_syntax_error_in_the_file_gets_no_pointer() {
    for (stderr, is_syntax_error) in [
        ("my-config.txt: SyntaxError: bad", true),
        ("UNEXPECTED TOKEN in /x/my-config.txt:3", true),
        ("other.txt: syntax error", false),
        ("my-config.txt: out of memory", false),
        ("my-config.txt: failed to parse the Configuration", false),
    ] {
        assert_eq!(!fail_with(stderr, json!({})).ends_with(POINTER), is_syntax_error, "{stderr}");
    }
}

#[test]
fn f36_a_javascript_pattern_replaces_the_guess() {
    let pattern = json!({ "syntaxErrorPattern": r"^E(?!0)(\d)\1$" });
    for (stderr, is_syntax_error) in [
        ("\n E11\n", true),
        ("E00", false),
        ("e11", false),
        ("note\nE11", false),
        ("my-config.txt: syntax error", false),
    ] {
        let text = fail_with(stderr, pattern.clone());
        assert_eq!(!text.ends_with(POINTER), is_syntax_error, "{stderr}");
        assert!(!text.contains("(?!"));
    }
}

#[test]
fn f38_the_patterns_for_oxfmt_and_ruff_tell_bad_code_from_a_bad_config() {
    let oxfmt = (real("oxfmt", &["$FILE"], ".ts"), r"(?:^|\n) *x ", "a.ts", ".oxfmtrc.json");
    let ruff = real("ruff", &["format", "--no-cache", "$FILE"], ".py");
    let ruff = (ruff, r"(?:^|\n)error: Failed to parse ", "a.py", "ruff.toml");
    for (definition, pattern, file, config) in [oxfmt, ruff] {
        let definition = and(definition, json!({ "syntaxErrorPattern": pattern }));
        let rig = Rig::with(json!({ "fmt": definition }));
        let text = rig.write(file, "a = (\n");
        assert!(text.starts_with("toolrail: fmt failed") && !text.ends_with(POINTER), "{text}");
        rig.dir.write(config, "{[");
        assert!(rig.write(file, "a = 1\n").ends_with(POINTER));
    }
}

#[test]
fn fw10_both_streams_are_shown_without_colour() {
    let script = r"printf '\033[31m3:1 no-undef\033[0m\n'; echo careful >&2; exit 1";
    let text = Rig::with(json!({ "lint": sh(script) })).write("a.txt", "a");
    assert!(text.contains("(exit code 1): careful\n3:1 no-undef\n\n"), "{text}");
}

#[test]
fn fw10_long_output_is_cut_to_the_first_error() {
    let script = "seq -f 'note %g' 9000; echo 'Error: the cause'; seq -f 'at %g' 9000; exit 1";
    let text = Rig::with(json!({ "lint": sh(script) })).write("a.txt", "a");
    assert!(
        text.contains(": [8998 lines left out]\nnote 8999\nnote 9000\nError: the cause\nat 1\n")
    );
    assert!(text.contains("at 17\n[8983 lines left out]\n"), "{text}");

    let text = fail_with(&format!("{0} error: the cause {0}", "é".repeat(20_000)), json!({}));
    assert!(text.contains("é error: the cause é") && text.len() < 1000);
}

#[test]
fn a_flood_of_warnings_is_counted() {
    let rig = Rig::with(json!({ "lint": sh("seq -f '%070g' 20; exit 1") }));
    let edits: Vec<_> = (0..30).map(|n| rig.edit(&format!("{n}.txt"), "a")).collect();
    let report = rig.format(&edits);
    let left_out = 30 - report.text.matches("lint failed").count();
    assert!(report.text.contains(&format!("\ntoolrail: warnings left out: {left_out}\n")));
    assert!(report.text.len() < 8000);
    assert_eq!(report.warnings.len(), 30);
    assert_eq!(report.summary, "lint failed for 0.txt (exit code 1), and 29 more");
}
