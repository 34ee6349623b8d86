//! Changes that are not edits.

use std::fs;

use toolrail_process::Cancel;
use toolrail_project::{Before, Edit};

use crate::support::*;

const USER: &str = "import { n } from './lib/n';\nexport const m: number = n;\n";
const STRING: &str = "export const n = '';\n";

fn warm(version: &str) -> Agent {
    let agent = Agent::new(version, &[("lib/n.ts", GOOD), ("user.ts", USER), ("a.ts", GOOD)]);
    assert_eq!(agent.edit("a.ts", "1", "2"), "");
    agent
}

#[test]
fn a_commands_errors_are_said_to_have_appeared_after_it() {
    for version in TRANSPORTS {
        let agent = warm(version);
        assert_eq!(agent.command(|folder| folder.write("notes.txt", "")), "");
        let report = agent.command(|folder| {
            folder.write("node_modules/.cache/not-a-package", "");
            folder.write("lib/n.ts", STRING)
        });
        assert!(
            report.starts_with("1 new type error appeared after that command:\nuser.ts(2,14)"),
            "{report}"
        );
        assert_lists(
            &agent.command(|folder| folder.write("new/deep/b.ts", BAD)),
            &["new/deep/b.ts(1,14) TS2322"],
        );
        let rename = |from, to| agent.command(|it| fs::rename(it.path(from), it.path(to)).unwrap());
        assert_eq!(rename("new", "moved"), "");
        assert_lists(&rename("lib", "lib2"), &["user.ts(1,19) TS2307"]);
        assert_lists(&rename("lib2", "lib"), &["user.ts(2,14) TS2322"]);
        let report = agent.command(|folder| folder.write("lib/n.ts", GOOD));
        assert_eq!(report, "1 type error fixed, 1 still open.");
    }
}

#[test]
fn outside_changes_join_the_baseline() {
    for version in TRANSPORTS {
        let agent = warm(version);
        agent.folder.write("lib/n.ts", STRING);
        agent.folder.write("made.ts", STRING);
        assert_eq!(agent.command(|_| {}), "");
        assert_eq!(agent.edit("user.ts", "export", "\nexport"), "");
        assert_lists(&agent.write("a.ts", &USER.replace("lib/n", "made")), &["a.ts(2,14) TS2322"]);
    }
}

#[test]
fn a_file_that_is_deleted_from_outside_is_gone_for_the_compiler() {
    for version in TRANSPORTS {
        let agent = warm(version);
        agent.put("user.ts", None);
        assert_eq!(agent.write("lib/n.ts", STRING), "");
        assert_lists(&agent.write("a.ts", "export * from './user';\n"), &["a.ts(1,15) TS2307"]);
    }
}

#[test]
fn a_command_that_moves_head_or_the_stash_is_silent() {
    let agent = warm(NEWEST);
    assert_lists(&agent.write("lib/n.ts", STRING), &["user.ts(2,14) TS2322"]);
    assert_eq!(agent.command(|folder| folder.git(&["stash"])), "");
    assert_eq!(agent.command(|folder| folder.git(&["stash", "pop"])), "");
    agent.command(|folder| folder.commit("break it"));
    assert_eq!(agent.command(|folder| folder.git(&["checkout", "-q", "HEAD~"])), "");
    assert_eq!(agent.command(|folder| folder.git(&["checkout", "-q", "main"])), "");
    assert_eq!(agent.edit("user.ts", "export", "\nexport"), "");
}

#[test]
fn installed_packages_are_seen_without_a_word() {
    for version in TRANSPORTS {
        let agent = warm(version);
        assert_lists(&agent.edit("user.ts", "./lib/n", "dep"), &["user.ts(1,19) TS2307"]);
        let install =
            |text| agent.command(|folder| folder.write("node_modules/dep/index.d.ts", text));
        assert_eq!(install("export declare const n: number;\n"), "");
        assert_eq!(agent.edit("a.ts", "2", "3"), "");
        assert_eq!(agent.checker.open_errors(), 0);
        assert_eq!(install("export declare const n: string;\n"), "");
        assert_lists(&agent.write("a.ts", &USER.replace("./lib/n", "dep")), &["a.ts(2,14) TS2322"]);
    }
}

#[test]
fn an_edit_that_changes_nothing_does_not_swallow_an_outside_change() {
    let agent = warm(NEWEST);
    let path = agent.folder.write("lib/n.ts", STRING);
    let edit = Edit { before: Before::read(&path), path };
    assert!(agent.checker.after_edits(&[edit], &Cancel::default()).is_none());
    assert_lists(&agent.write("a.ts", USER), &["a.ts(2,14) TS2322"]);
}

#[test]
fn a_change_that_keeps_size_and_time_is_seen() {
    let agent = warm(NEWEST);
    let path = agent.folder.path("a.ts");
    let modified = fs::metadata(&path).unwrap().modified().unwrap();
    let report = agent.command(|folder| {
        folder.write("a.ts", GOOD.replace('1', "x"));
        fs::File::options().write(true).open(&path).unwrap().set_modified(modified).unwrap();
    });
    assert_lists(&report, &["a.ts(1,26) TS2304"]);
}

/// Runs `command` after an edit of `a.ts` was announced, and before that edit adds an error.
fn race(agent: &Agent, command: &[&str]) -> String {
    let path = agent.folder.path("a.ts");
    agent.checker.before_edit(std::slice::from_ref(&path));
    let edit = Edit { before: Before::read(&path), path };
    agent.folder.git(command);
    agent.checker.before_command();
    agent.folder.write("a.ts", agent.folder.read("a.ts") + "nope;\n");
    text(agent.checker.after_edits(&[edit], &Cancel::default()))
}

#[test]
fn an_edit_is_not_blamed_for_what_git_wrote_just_before_it() {
    const UNKNOWN: &str = "a.ts has 2 type errors. Its earlier text is unknown, so they may be old, \
         and the files that use it were not checked.";
    let agent = Agent::new(NEWEST, &[("a.ts", GOOD)]);
    agent.folder.git(&["checkout", "-qb", "other"]);
    agent.folder.write("a.ts", BAD);
    agent.folder.git(&["commit", "-qam", "break it"]);
    agent.folder.git(&["checkout", "-q", "main"]);
    assert_eq!(race(&agent, &["checkout", "-q", "other"]), UNKNOWN);

    agent.folder.git(&["checkout", "-qf", "main"]);
    agent.folder.write("a.ts", BAD);
    agent.folder.git(&["stash"]);
    assert_eq!(race(&agent, &["stash", "pop"]), UNKNOWN);
}

#[test]
fn an_edit_that_git_may_have_raced_is_not_passed_in_silence() {
    let agent = warm(NEWEST);
    let path = agent.folder.path("a.ts");
    agent.checker.before_edit(std::slice::from_ref(&path));
    let edit = Edit { before: Before::read(&path), path };
    agent.folder.git(&["reset", "-q"]);
    agent.folder.write("a.ts", STRING);
    assert_eq!(
        text(agent.checker.after_edits(&[edit], &Cancel::default())),
        "The earlier text of a.ts is unknown, so the files that use it were not checked."
    );
}

#[test]
fn an_edit_is_still_checked_beside_git_commands_that_leave_its_file_alone() {
    let agent = Agent::new(NEWEST, &[("a.ts", GOOD)]);
    assert_lists(&race(&agent, &["reset", "--hard"]), &["a.ts(2,1) TS2304"]);
    assert_lists(&race(&agent, &["checkout", "-qb", "topic"]), &["a.ts(3,1) TS2304"]);
    assert_lists(&race(&agent, &["commit", "--allow-empty", "-m", "none"]), &["a.ts(4,1) TS2304"]);
    assert_lists(&race(&agent, &["commit", "-am", "all"]), &["a.ts(5,1) TS2304"]);
}
