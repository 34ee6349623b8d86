//! `toolrail format`.
#![cfg(unix)]

use serde_json::{Value, json};
use toolrail_testkit::{Sandbox, tool};

use crate::support::{command, finish, toolrail};

const LEGACY: &str = "var  keep = {a:1}\n\nconst limit = 10;\n";

fn with_prettier(project: Sandbox) -> Sandbox {
    project.write(".prettierrc", "{}");
    project.link("node_modules/prettier", tool("formatters/node_modules/prettier"));
    project
}

/// Settings with one formatter for `.txt`, which runs `script` with the file as `$1`.
fn configured(script: &str, fields: Value) -> String {
    let mut definition = json!({
        "command": "sh",
        "args": ["-c", script, "sh", "$FILE"],
        "files": { "extensions": [".txt"] },
    });
    definition.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    json!({ "formatter": { "formatters": { "fmt": definition } } }).to_string()
}

#[test]
fn formats_what_changed_since_head_or_all_on_request() {
    let project = with_prettier(Sandbox::repository(&[("old.js", LEGACY)]));
    project.write("old.js", LEGACY.replace(" = 10;", "=25"));
    let ran = toolrail(&project, &["format", "old.js", "./old.js"], "");
    let expected = "Formatted by prettier: line 3 changed\n@@ -1,3 +1,3 @@\n var  keep = {a:1}\n \n\
                    -const limit=25\n+const limit = 25;\n";
    assert_eq!((ran.code, ran.stdout.as_str(), ran.stderr.as_str()), (0, expected, ""));

    let ran = toolrail(&project, &["format", "--whole", "--json", "old.js"], "");
    let result: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((&result["outcome"], &result["changed"]), (&json!("fine"), &json!(["old.js"])));
    assert_eq!(project.read("old.js"), "var keep = { a: 1 };\n\nconst limit = 25;\n");
}

#[test]
fn outside_a_repository_a_file_counts_as_new() {
    let project = with_prettier(Sandbox::with(&[("-a b.js", "a=1")]));
    assert_eq!(toolrail(&project, &["format", "--", "-a b.js"], "").code, 0);
    assert_eq!(project.read("-a b.js"), "a = 1;\n");
}

#[test]
fn a_file_without_a_formatter_is_named_and_a_clean_one_is_not() {
    let project = with_prettier(Sandbox::with(&[("a.js", "a = 1;\n"), ("b.py", "b=1")]));
    let ran = toolrail(&project, &["format", "a.js", "b.py"], "");
    assert_eq!((ran.code, ran.stdout.as_str(), ran.stderr.lines().count()), (0, "", 1));
    assert!(ran.stderr.starts_with("toolrail: b.py has no formatter: "), "{ran:?}");
}

#[test]
fn r5_bytes_that_are_not_utf_8_stay_and_the_report_says_why() {
    let project = with_prettier(Sandbox::repository(&[]));
    let bytes = b"// gr\xfc\xdf\nconst n=2\n";
    let file = project.write("de.js", bytes);
    let ran = toolrail(&project, &["format", "de.js"], "");
    assert_eq!(ran.code, 1);
    assert!(ran.stdout.ends_with("de.js: it is not valid UTF-8\n"), "{ran:?}");
    assert_eq!(std::fs::read(file).unwrap(), bytes);
}

#[test]
fn a_missing_file_or_program_is_exit_2_with_its_cause() {
    let settings = configured("", json!({ "command": "no-such-formatter" }));
    let project = Sandbox::with(&[(".pi/settings.json", &settings), ("a.txt", "a")]);
    for (file, cause) in [
        ("gone.txt", "cannot format gone.txt: No such file"),
        (".pi", "cannot format .pi: it is not a regular file"),
        ("a.txt", "its program `no-such-formatter` was not found"),
    ] {
        let ran = toolrail(&project, &["format", file], "");
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn fw11_forced_colour_is_not_inherited_unless_the_definition_asks() {
    let script = r#"echo "${FORCE_COLOR-unset} ${NO_COLOR-unset} ${CI-unset}" > "$1""#;
    for (environment, seen) in
        [(json!({}), "unset 1 unset\n"), (json!({ "FORCE_COLOR": "2" }), "2 unset true\n")]
    {
        let settings = configured(script, json!({ "environment": environment }));
        let home = Sandbox::with(&[("settings.json", &settings)]);
        let project = Sandbox::with(&[("a.txt", "a")]);
        let mut format = command(&project, &home, &["format", "a.txt"]);
        finish(format.env("FORCE_COLOR", "1").env("CI", "true").env_remove("NO_COLOR"), "");
        assert_eq!(project.read("a.txt"), seen);
    }
}

#[test]
fn fw14_a_stray_marker_in_the_home_folder_does_not_count() {
    let fields = json!({ "rootMarkers": ["package.json"], "requireRootMarker": true });
    let settings = configured(r#"echo ran > "$1""#, fields);
    let home =
        Sandbox::with(&[("settings.json", &settings), ("package.json", "{}"), ("p/a.txt", "a")]);
    let mut format = command(&home, &home, &["format", "a.txt"]);
    assert_eq!(finish(format.current_dir(home.path("p")).env("HOME", home.root()), "").code, 0);
    assert_eq!(home.read("p/a.txt"), "a");
}

#[test]
fn an_interrupt_puts_the_file_back() {
    let settings = configured(r#": > "$1"; kill -INT $PPID; sleep 100"#, json!({}));
    let project = Sandbox::with(&[(".pi/settings.json", &settings), ("a.txt", "mine")]);
    assert_eq!(toolrail(&project, &["format", "a.txt"], "").code, 2);
    assert_eq!(project.read("a.txt"), "mine");
}
