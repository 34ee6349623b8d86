//! Whatever a formatter does, what the agent wrote is not lost.

use std::os::unix::fs::MetadataExt;
use std::{fs, thread};

use serde_json::json;
use toolrail_process::Cancel;
use toolrail_testkit::Sandbox;

use crate::support::{POINTER, Rig, UPPERCASE, and, filter, real, sh};

const LATIN_1: &[u8] = b"// gr\xfc\xdf\nconst n=2\n";

fn undone(how: &str) -> String {
    format!("toolrail: bad failed for ROOT/a.txt ({how}). Its change was undone.{POINTER}")
}

#[test]
fn fw2_fw18_r3_a_crash_or_an_emptied_or_deleted_file_is_undone() {
    for (script, how) in [
        (r#": > "$1""#, "it emptied the file"),
        (r#"echo > "$1""#, "it emptied the file"),
        (r#"rm "$1""#, "it deleted the file"),
        (r#"printf 'h\303' > "$1""#, "it changed bytes that are not UTF-8"),
        (r#"echo ha > "$1"; kill -KILL $$"#, "signal SIGKILL"),
        (r#"echo ha > "$1"; exit 137"#, "exit code 137"),
        (r#": > "$1"; exit 1"#, "exit code 1"),
    ] {
        let rig = Rig::with(json!({ "bad": sh(script) }));
        let edit = rig.edit("a.txt", "half and half\n");
        rig.set_mode("a.txt", 0o750);
        assert_eq!(rig.shown(&rig.format(&[edit]).text), undone(how));
        assert_eq!(rig.read("a.txt"), "half and half\n");
        assert_eq!(rig.dir.path("a.txt").metadata().unwrap().mode() & 0o777, 0o750);
    }
}

#[test]
fn fw2_only_the_failed_command_is_undone_and_a_plain_failure_keeps_its_fixes() {
    let fixer = sh(&format!("{UPPERCASE}; exit 1"));
    let rig = Rig::with(json!({ "fixer": fixer, "bad": sh(r#": > "$1""#) }));
    assert!(rig.write("a.txt", "a\n").contains("\nFormatted by fixer: line 1 changed\n"));
    assert_eq!(rig.read("a.txt"), "A\n");
}

#[test]
fn a_plain_failure_that_leaves_a_stump_is_undone() {
    let rig = Rig::with(json!({ "bad": sh(r#"echo some wo > "$1"; exit 2"#) }));
    let text = "some words of the agent's own\n".repeat(20);
    assert_eq!(rig.write("a.txt", &text), undone("exit code 2"));
    assert_eq!(rig.read("a.txt"), text);
}

#[test]
fn f23_fw2_fw3_a_timeout_kills_the_whole_tree_and_is_undone() {
    let script = r#"echo ha > "$1"; sleep 100 & echo $! > child; wait"#;
    let settings = json!({ "timeoutMs": 3000, "formatters": { "bad": sh(script) } });
    let rig = Rig::new(Sandbox::with(&[]), settings);
    let report = rig.write("a.txt", "half\n");
    let (warning, copy) = report.split_once(" What the file held is in ").unwrap();
    assert_eq!(warning.to_owned() + POINTER, undone("timeout after 3000ms"));
    let copy = copy.strip_suffix(POINTER).unwrap().trim_end_matches('.');
    assert_eq!(fs::read_to_string(copy).unwrap(), "ha\n");
    fs::remove_file(copy).unwrap();
    assert_eq!(rig.read("a.txt"), "half\n");
    let mut ps = std::process::Command::new("ps");
    let state = ps.args(["-o", "stat=", "-p", rig.read("child").trim()]).output().unwrap().stdout;
    assert!(!state.starts_with(b"S"), "the child still sleeps");
}

#[test]
fn f19_fw15_an_abort_restores_the_file_says_nothing_and_stops_later_formatters() {
    let rig = Rig::with(json!({
        "slow": sh(r#": > "$1"; touch started; sleep 100"#),
        "later": sh("touch later"),
    }));
    let cancel = Cancel::default();
    let report = thread::scope(|scope| {
        let running = scope.spawn(|| rig.formatter.format(&[rig.edit("a.txt", "a\n")], &cancel));
        rig.wait_for("started");
        cancel.cancel();
        running.join().unwrap()
    });
    assert_eq!((report.text.as_str(), rig.read("a.txt").as_str()), ("", "a\n"));
    assert!(!rig.dir.path("later").exists());
}

#[test]
fn text_that_cannot_be_put_back_is_saved() {
    let rig = Rig::with(json!({ "bad": sh(r#"rm "$1"; mkdir "$1""#) }));
    let text = rig.write("a.txt", "mine\n");
    let copy = text.split_once("The earlier text is in ").unwrap().1.split_once(".\n").unwrap().0;
    assert_eq!(fs::read_to_string(copy).unwrap(), "mine\n");
    fs::remove_file(copy).unwrap();
}

#[test]
fn a_filter_that_fails_or_prints_no_text_changes_nothing() {
    let text = "some words of the agent's own\n".repeat(20);
    for script in ["true", "echo half; exit 1", "echo 1 file left unchanged"] {
        let rig = Rig::with(json!({ "bad": filter(script) }));
        assert!(rig.write("a.txt", &text).starts_with("toolrail: bad failed for ROOT/a.txt ("));
        assert_eq!(rig.read("a.txt"), text);
    }
}

#[test]
fn a_change_by_someone_else_is_not_overwritten() {
    let rig = Rig::with(json!({ "up": filter("tr a-z A-Z; echo theirs > a.txt") }));
    let expected = "toolrail: up did not format ROOT/a.txt: something else changed it meanwhile";
    assert_eq!(rig.write("a.txt", "a\n"), expected);
    assert_eq!(rig.read("a.txt"), "theirs\n");
}

#[test]
fn mode_and_links_outlast_a_write_and_nothing_is_left_behind() {
    for (script, expected) in [("tr -d ' '", "ab\n"), ("sed 's/ /   /'", "a   b\n")] {
        let rig = Rig::with(json!({ "fmt": filter(script) }));
        let edits = ["plain.txt", "hard.txt"].map(|name| rig.edit(name, "a b\n"));
        rig.dir.link("soft.txt", rig.dir.write("target", ""));
        fs::hard_link(rig.dir.path("hard.txt"), rig.dir.path("twin")).unwrap();
        rig.set_mode("plain.txt", 0o751);
        rig.format(&edits);
        rig.write("soft.txt", "a b\n");

        assert_eq!(["plain.txt", "twin", "target"].map(|name| rig.read(name)), [expected; 3]);
        assert_eq!(rig.dir.path("plain.txt").metadata().unwrap().mode() & 0o777, 0o751);
        assert!(rig.dir.path("soft.txt").is_symlink());
        assert_eq!(fs::read_dir(rig.dir.root()).unwrap().count(), 5);
    }
}

#[test]
fn a_read_only_file_is_left_as_it_is() {
    for definition in [sh(UPPERCASE), filter("tr a-z A-Z")] {
        let rig = Rig::with(json!({ "up": definition }));
        let edit = rig.edit("a.txt", "a\n");
        rig.set_mode("a.txt", 0o444);
        let text = rig.shown(&rig.format(&[edit]).text);
        assert_eq!(text, "toolrail: up did not format ROOT/a.txt: it is read-only");
        assert_eq!(rig.read("a.txt"), "a\n");
    }
}

#[test]
fn r5_latin_1_outlasts_a_formatter_that_would_replace_it() {
    let rewriter = real("prettier", &["--write", "$FILE"], ".js");
    let edited = and(rewriter.clone(), json!({ "scope": "edited" }));
    for definition in [rewriter, edited] {
        let rig = Rig::with(json!({ "prettier": definition }));
        assert!(rig.write("de.js", LATIN_1).contains("UTF-8"));
        assert_eq!(fs::read(rig.dir.path("de.js")).unwrap(), LATIN_1);
    }
}

#[test]
fn a_formatter_that_keeps_latin_1_may_format_it_and_no_false_diff_is_shown() {
    let rig = Rig::with(json!({ "fmt": filter("LC_ALL=C sed 's/=/ = /'") }));
    assert_eq!(rig.write("a.txt", LATIN_1), "Formatted by fmt: line 2 changed");
    assert_eq!(fs::read(rig.dir.path("a.txt")).unwrap(), b"// gr\xfc\xdf\nconst n = 2\n");
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let rig = Rig::with(json!({ "up": sh("touch ran") }));
    let edit = rig.edit("a.txt", "");
    fs::File::options().write(true).open(&edit.path).unwrap().set_len(1 << 32).unwrap();
    let text = rig.shown(&rig.format(&[edit]).text);
    assert_eq!(text, "toolrail: up did not format ROOT/a.txt: it is larger than 16 MB");
    assert!(!rig.dir.path("ran").exists());
}
