//! Errors that are out of sight for a while stay whose they were.

use toolrail_process::Cancel;

use crate::support::*;

const ADD: &str = "export const add = (a: number) => a;\n";
const MISUSE: &str = "import { add } from './util';\nexport const old: string = add(1);\n";
const FIXED: &str = "1 type error fixed, none still open.";

fn with_old_error(version: &str) -> Agent {
    let agent = Agent::new(version, &[("util.ts", ADD), ("main.ts", MISUSE), ("a.ts", GOOD)]);
    assert_eq!(agent.edit("a.ts", "1", "2"), "");
    agent
}

fn before_stop(agent: &Agent) -> String {
    text(agent.checker.before_stop(&Cancel::default()))
}

#[test]
fn an_old_error_that_a_broken_import_hid_is_still_old() {
    for version in TRANSPORTS {
        let agent = with_old_error(version);
        let report = agent.command(|folder| folder.git(&["mv", "util.ts", "math.ts"]));
        assert_lists(&report, &["main.ts(1,21) TS2307"]);
        assert_eq!(agent.edit("main.ts", "import", "\nimport"), "");
        assert_eq!(agent.edit("main.ts", "./util", "./math"), FIXED);

        assert_lists(&agent.edit("math.ts", "add", "sum"), &["main.ts(2,10) TS2305"]);
        let renamed = MISUSE.replace("add", "sum").replace("util", "math");
        let report = agent.write("main.ts", &(renamed + "export const copy: string = sum(2);\n"));
        assert_lists(&report, &["main.ts(3,14) TS2322"]);
    }
}

#[test]
fn an_old_error_that_was_fixed_is_new_when_it_is_made_again() {
    let agent = with_old_error(NEWEST);
    let report = agent.edit("main.ts", "string = add(1);", "number = add(1); nope;");
    assert_lists(&report, &["main.ts(2,36) TS2304"]);
    assert_eq!(agent.edit("main.ts", " nope;", ""), FIXED);
    assert_lists(&agent.write("main.ts", MISUSE), &["main.ts(2,14) TS2322"]);
}

#[test]
fn the_agents_own_error_is_reported_again_after_a_broken_import_hid_it() {
    let agent = Agent::new(NEWEST, &[("util.ts", ADD)]);
    assert_lists(&agent.write("main.ts", MISUSE), &["main.ts(2,14) TS2322"]);
    assert_lists(&agent.edit("util.ts", "add", "sum"), &["main.ts(1,10) TS2305"]);
    assert_lists(&agent.edit("util.ts", "sum", "add"), &["main.ts(2,14) TS2322"]);
}

#[test]
fn an_error_that_git_took_away_is_open_again_when_git_brings_it_back() {
    for version in TRANSPORTS {
        let agent = with_old_error(version);
        assert_lists(&agent.write("a.ts", BAD), &["a.ts(1,14) TS2322"]);
        let open_after = |args: &[&str]| {
            assert_eq!(agent.command(|folder| folder.git(args)) + &before_stop(&agent), "");
            agent.checker.open_errors()
        };
        assert_eq!([open_after(&["stash"]), open_after(&["stash", "pop"])], [0, 1]);
        open_after(&["commit", "-qam", "break it"]);
        let checkout = |target| open_after(&["checkout", "-q", target]);
        assert_eq!([checkout("HEAD~"), checkout("main")], [0, 1]);
        assert_eq!(agent.write("a.ts", GOOD), FIXED);
    }
}

#[test]
fn code_that_was_written_before_its_package_was_installed_is_checked_then() {
    for version in TRANSPORTS {
        let agent = Agent::new(version, &[("a.ts", BAD)]);
        let report =
            agent.write("a.ts", &format!("import {{ z }} from 'dep';\n{BAD}z.strnig();\n"));
        assert_lists(&report, &["a.ts(1,19) TS2307"]);
        let types = "export declare const z: { string(): void };\n";
        let said = agent.command(|folder| folder.write("node_modules/dep/index.d.ts", types));
        assert_eq!(said, "");
        assert_lists(&before_stop(&agent), &["a.ts(3,3) TS2551"]);
    }
}
