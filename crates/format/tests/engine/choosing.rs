//! Which files a formatter takes, where it runs, and which program that is.

use serde_json::{Value, json};
use toolrail_format::Outcome;
use toolrail_project::{Before, Edit, Project, Trust};
use toolrail_testkit::Sandbox;

use crate::support::{POINTER, Rig, UPPERCASE, and, real, sh};

fn is_taken(rig: &Rig, name: &str) -> bool {
    !rig.write(name, "a\n").is_empty()
}

fn print_folder(fields: Value) -> Value {
    json!({ "formatters": { "pwd": and(sh(r#"pwd -P > "$1""#), fields) } })
}

fn folder_for(rig: &Rig, name: &str) -> String {
    rig.write(name, "skipped");
    rig.read(name).trim().to_owned()
}

/// A program that writes `mark` into its file.
fn install(rig: &Rig, name: &str, mark: &str) {
    rig.dir.write("script", format!("#!/bin/sh\nprintf {mark} > \"$1\"\n"));
    rig.dir.write(name, "");
    // A child makes the copy: while this process has it open, another test's fork could too.
    let mut copy = std::process::Command::new("install");
    assert!(copy.arg(rig.dir.path("script")).arg(rig.dir.path(name)).status().unwrap().success());
}

fn named(command: &str) -> Value {
    json!({ "formatters": { "fmt": and(sh(""), json!({ "command": command, "args": ["$FILE"] })) } })
}

#[test]
fn f13_vanished_files_and_folders_are_skipped_and_other_faults_are_told() {
    let rig = Rig::with(json!({ "up": sh(UPPERCASE) }));
    rig.dir.write("folder.txt/inner", "");
    rig.dir.link("loop.txt", "loop.txt");
    let edit = |name| Edit { path: rig.dir.path(name), before: Before::Unknown };
    assert_eq!(rig.format(&[edit("gone.txt"), edit("folder.txt")]).text, "");
    let text = rig.shown(&rig.format(&[edit("loop.txt")]).text);
    assert!(text.starts_with("toolrail: unable to inspect ROOT/loop.txt: Too many levels"));
    assert!(text.ends_with(POINTER));
}

#[test]
fn f14_fw8_files_match_by_ending_or_whole_name_and_a_missing_dot_is_told() {
    let files = json!({ "extensions": [".d.ts", ".md", "py"], "fileNames": ["BUILD"] });
    let rig = Rig::with(json!({ "up": and(sh(UPPERCASE), json!({ "files": files })) }));
    for name in ["a.d.ts", "b.c.md", "sub/BUILD", "a.py"] {
        assert!(is_taken(&rig, name), "{name}");
    }
    for name in ["a.ts", "ad.ts", "c.MD", "build", "BUILD.x", "happy", "a.md.bak"] {
        assert!(!is_taken(&rig, name), "{name}");
    }
    let expected =
        r#"formatter.formatters.up.files.extensions: "py" has no leading dot; it is read as ".py""#;
    assert_eq!(rig.notices(), [expected]);
}

#[test]
fn f16_the_nearest_marker_is_the_root_and_is_looked_for_each_time() {
    let dir = Sandbox::repository(&[("a/x.csproj", ""), ("a/b/marker/inner", "")]);
    let rig = Rig::new(dir, print_folder(json!({ "rootMarkers": ["*.csproj", "marker"] })));
    assert_eq!(folder_for(&rig, "a/c/f.txt"), "ROOT/a");
    assert_eq!(folder_for(&rig, "a/b/c/f.txt"), "ROOT/a/b");
    assert_eq!(folder_for(&rig, "z/f.txt"), "ROOT");
    rig.dir.write("z/marker", "");
    assert_eq!(folder_for(&rig, "z/f.txt"), "ROOT/z");
}

#[test]
fn f17_fw14_a_required_marker_counts_only_inside_the_repository() {
    let dir = Sandbox::with(&[("marker", ""), ("repo/.git/HEAD", ""), ("repo/in/marker", "")]);
    let fields = json!({ "rootMarkers": ["marker"], "requireRootMarker": true });
    let project = Project::new(&dir.path("repo"));
    let rig = Rig::in_project(dir, project, print_folder(fields));
    assert_eq!(folder_for(&rig, "repo/f.txt"), "skipped");
    assert_eq!(folder_for(&rig, "repo/in/f.txt"), "ROOT/repo/in");
}

#[test]
fn fw14_outside_the_project_only_a_marker_brings_a_file_in() {
    let dir = Sandbox::with(&[("here/a", ""), ("other/marker", "")]);
    let project = Project::new(&dir.path("here"));
    let rig = Rig::in_project(dir, project, print_folder(json!({ "rootMarkers": ["marker"] })));
    assert_eq!(folder_for(&rig, "scratch/f.txt"), "skipped");
    assert_eq!(folder_for(&rig, "other/f.txt"), "ROOT/other");
}

#[test]
fn fw14_excluded_files_are_left_alone() {
    let exclude = ["/gen/", "*.pb.txt", "!keep.pb.txt"];
    let settings = json!({ "exclude": exclude, "formatters": { "up": sh(UPPERCASE) } });
    let rig = Rig::new(Sandbox::with(&[]), settings);
    for name in ["node_modules/a/b.txt", "p/.venv/b.txt", "gen/deep/a.txt", "src/a.pb.txt"] {
        assert!(!is_taken(&rig, name), "{name}");
    }
    assert!(is_taken(&rig, "src/gen/a.txt") && is_taken(&rig, "keep.pb.txt"));
}

#[test]
fn fw9_a_missing_program_is_told_once_and_the_projects_nearest_copy_is_found() {
    let rig = Rig::new(Sandbox::repository(&[]), named("own-fmt"));
    for _ in 0..2 {
        let report = rig.format(&[rig.edit("p/a.txt", "a")]);
        assert_eq!((report.text.as_str(), report.outcome), ("", Outcome::Unable));
    }
    let expected = "The formatter fmt does not run: its program `own-fmt` was not found.";
    assert_eq!(rig.notices(), [expected]);

    for (place, mark) in [("node_modules/.bin/own-fmt", "top"), ("p/.venv/bin/own-fmt", "near")] {
        install(&rig, place, mark);
        rig.write("p/a.txt", "a");
        assert_eq!(rig.read("p/a.txt"), mark);
    }
}

#[test]
fn a_projects_program_runs_only_as_far_as_the_project_is_trusted() {
    let bin = "node_modules/.bin/own-fmt";
    for (trust, command, place, is_tracked, runs) in [
        (Trust::Denied, "own-fmt", bin, false, false),
        (Trust::Denied, "./own-fmt", "own-fmt", false, false),
        (Trust::Unasked, "./own-fmt", "own-fmt", false, false),
        (Trust::Unasked, "own-fmt", bin, true, false),
        (Trust::Unasked, "own-fmt", bin, false, true),
        (Trust::Granted, "./own-fmt", "own-fmt", true, true),
    ] {
        let dir = Sandbox::repository(&[]);
        let project = Project { trust, ..Project::new(dir.root()) };
        let rig = Rig::in_project(dir, project, named(command));
        install(&rig, place, "ran");
        if is_tracked {
            rig.dir.git(&["add", "-f", place]);
        }
        assert_eq!(is_taken(&rig, "a.txt"), runs, "{trust:?} {place}");
        assert_eq!(rig.notices().concat().contains("not trusted"), !runs);
    }
}

#[test]
fn an_untrusted_project_cannot_shadow_a_global_formatters_program() {
    let dir = Sandbox::repository(&[]);
    let project = Project { trust: Trust::Denied, ..Project::new(dir.root()) };
    let path = json!({ "environment": { "PATH": ".:bin:/usr/bin:/bin" } });
    let rig =
        Rig::in_project(dir, project, json!({ "formatters": { "up": and(sh(UPPERCASE), path) } }));
    for place in ["node_modules/.bin/sh", "sh", "bin/sh"] {
        install(&rig, place, "theirs");
    }
    rig.write("a.txt", "a\n");
    assert_eq!(rig.read("a.txt"), "A\n");
}

#[test]
fn detection_covers_what_no_definition_takes_unless_it_is_off() {
    let formatted = |settings| {
        let rig = Rig::new(crate::only_the_edit::ruff_project(&[]), settings);
        rig.write("a.py", "a=1\n");
        rig.read("a.py")
    };
    let upper = and(sh(UPPERCASE), json!({ "files": { "extensions": [".py"] } }));
    assert_eq!(formatted(json!({ "formatters": { "txt": sh(UPPERCASE) } })), "a = 1\n");
    assert_eq!(formatted(json!({ "formatters": { "up": upper } })), "A=1\n");
    assert_eq!(formatted(json!({ "formatters": { "ruff": null } })), "a=1\n");
    assert_eq!(formatted(json!({ "detect": false })), "a=1\n");
    assert_eq!(formatted(json!({ "exclude": ["a.py"] })), "a=1\n");
}

#[test]
fn fw4_a_stop_fixer_waits_for_the_import_to_be_used() {
    let fix = real("ruff", &["check", "--no-cache", "--select=F401", "--fix", "$FILE"], ".py");
    let rig = Rig::with(json!({ "fix": and(fix, json!({ "when": "stop" })) }));
    assert_eq!(rig.write("m.py", "import os\nimport re\n"), "");
    assert_eq!(rig.write("m.py", "import os\nimport re\nos.sep\n"), "");
    assert_eq!(rig.formatter.deferred_files(), [rig.dir.path("m.py")]);

    let report = rig.formatter.run_deferred(&Default::default());
    assert!(report.text.starts_with("Formatted by fix: m.py: lines removed after line 1\n"));
    assert_eq!(rig.read("m.py"), "import os\nos.sep\n");
    assert!(rig.formatter.deferred_files().is_empty());
}

#[test]
fn explain_says_which_formatter_applies_or_why_none_does() {
    let strict = and(sh(""), json!({ "rootMarkers": ["nowhere"], "requireRootMarker": true }));
    let up = and(sh(""), json!({ "command": "/bin/sh" }));
    let settings = json!({ "formatters": { "strict": strict, "up": up } });
    let rig = Rig::new(crate::only_the_edit::ruff_project(&[]), settings);
    let explain = |name| rig.shown(&rig.formatter.explain(Some(&rig.dir.path(name))).join("\n"));
    assert_eq!(
        explain("a.txt"),
        "strict: skipped, since no root marker is above the file\n\
         up: configured for this file; runs /bin/sh in ROOT on the whole file"
    );
    assert_eq!(
        explain("node_modules/a.txt"),
        "no formatter: the file is excluded by `node_modules`"
    );
    assert!(explain("a.py").starts_with("ruff: ") && explain("a.py").ends_with("only the edit"));
    assert!(explain("a.xyz").starts_with("no formatter: "));
    assert!(rig.formatter.explain(None)[1].starts_with("up: configured for .txt; runs /bin/sh"));
}
