//! Telling new errors from old.

use toolrail_process::Cancel;
use toolrail_project::{Before, Edit};

use crate::support::*;

#[test]
fn r8_tw1_tw2_only_the_second_copy_of_an_old_error_is_new() {
    for version in ["5.0", "5.9", "6.0", "7.0", "7.1"] {
        let agent = Agent::new(
            version,
            &[("a.ts", "export const ok = 1;\nexport const old: number = \"x\";\n")],
        );
        assert_eq!(agent.edit("a.ts", "export", "// 1\n// 2\n// 3\nexport"), "");
        assert_eq!(
            agent.edit("a.ts", "\"x\";\n", "\"x\";\nexport const neu: number = \"y\";\n"),
            "1 new type error (1 that was already there is not shown):\n\
             a.ts(6,14): error TS2322: Type 'string' is not assignable to type 'number'."
        );
        assert_eq!(agent.notices(), [""; 0]);
    }
}

#[test]
fn r7_tw3_tw6_tw23_a_missing_module_is_fixed_by_making_it() {
    for version in TRANSPORTS {
        let agent = Agent::new(version, &[]);
        let bill = "import { rate } from \"./new/tax\";\nexport const t = rate * 2;\n";
        assert_lists(&agent.write("bill.ts", bill), &["bill.ts(1,22) TS2307"]);
        assert_eq!(
            agent.write("new/tax.ts", "export const rate = 2;\n"),
            "1 type error fixed, none still open."
        );
        assert_eq!(agent.edit("bill.ts", "* 2", "* 3"), "");
        assert_lists(&agent.edit("new/tax.ts", "= 2", "= \"2\""), &["bill.ts(2,18) TS2362"]);
        assert_lists(&agent.batch(&[("new/tax.ts", None)]), &["bill.ts(1,22) TS2307"]);
        assert_eq!(agent.checker.open_errors(), 1);
    }
}

#[test]
fn a_syntax_error_hides_the_rest_and_its_fix_uncovers_only_what_is_new() {
    for version in TRANSPORTS {
        let a = "export const old: number = 'x';\nexport const f = (n: number) => n;\n";
        let b = "import { f } from './a';\nexport const b = f(1);\n";
        let agent = Agent::new(version, &[("a.ts", a), ("b.ts", b), ("c.ts", GOOD)]);
        assert_lists(
            &agent.edit("a.ts", "number) => n;", "string) => (n;"),
            &["a.ts(2,35) TS1005"],
        );
        assert_eq!(
            agent.write("c.ts", BAD),
            "Types are not checked until the syntax error at a.ts(2,35) is fixed."
        );
        let report = agent.edit("a.ts", "(n;", "n;");
        assert_lists(&report, &["c.ts(1,14) TS2322", "b.ts(2,20) TS2345"]);
        assert!(report.ends_with("1 type error fixed, 2 still open."), "{report}");
    }
}

#[test]
fn taking_a_syntax_error_back_fixes_it() {
    let agent = Agent::new(NEWEST, &[("a.ts", GOOD)]);
    for (name, earlier) in [("a.ts", Some(GOOD)), ("new.ts", None)] {
        assert_lists(&agent.write(name, "f(1;\n"), &[&format!("{name}(1,4) TS1005")]);
        assert_eq!(agent.batch(&[(name, earlier)]), "1 type error fixed, none still open.");
    }
}

#[test]
fn mending_an_old_syntax_error_blames_nothing_behind_it() {
    let agent =
        Agent::new(NEWEST, &[("a.ts", &format!("{BAD}export const m = (1;\n")), ("b.ts", GOOD)]);
    assert_lists(&agent.write("b.ts", BAD), &["b.ts(1,14) TS2322"]);
    assert_eq!(agent.edit("a.ts", "(1;", "1;"), "");
}

#[test]
fn an_old_error_stays_old_when_its_message_or_its_file_changes() {
    let a = "import type { T } from './t';\nexport const t: T = { n: 1 };\n";
    let agent =
        Agent::new(NEWEST, &[("a.ts", a), ("t.ts", "export type T = string;\n"), ("b.ts", BAD)]);
    assert_eq!(agent.edit("t.ts", "string", "boolean"), "");
    assert_eq!(agent.batch(&[("b.ts", None), ("c.ts", Some(BAD))]), "");
    assert_lists(&agent.write("d.ts", BAD), &["d.ts(1,14) TS2322"]);
    assert_eq!(agent.batch(&[("d.ts", None), ("e.ts", Some(BAD))]), "");
    assert_eq!(agent.checker.open_errors(), 1);
}

#[test]
fn an_old_error_that_another_file_reworded_is_not_blamed_on_a_later_edit() {
    let user = "import { hidden } from './lib';\nexport const n = 1;\n";
    let agent =
        Agent::new(NEWEST, &[("lib.ts", "const hidden = 1;\nexport {};\n"), ("user.ts", user)]);
    assert_eq!(agent.edit("user.ts", "1", "2"), "");
    // "Declared but not exported" becomes "no exported member".
    assert_eq!(agent.write("lib.ts", "export {};\n"), "");
    assert_eq!(agent.edit("user.ts", "2", "3"), "");
}

#[test]
fn tw17_a_bom_crlf_and_other_scripts_change_nothing() {
    for version in TRANSPORTS {
        let name = "söurce 日本/-a $b'.ts";
        let text =
            "\u{feff}export const s = '😀', n: number = 1;\r\nexport const old: number = 'x';\r\n";
        let agent = Agent::new(version, &[(name, text)]);
        assert_lists(&agent.edit(name, "= 1", "= ''"), &[&format!("{name}(1,24) TS2322")]);
        assert_eq!(agent.write(name, &agent.folder.read(name)[3..].replace('\r', "")), "");
    }
}

#[test]
fn declaration_errors_count_where_declarations_are_emitted() {
    for version in TRANSPORTS {
        let config = config(r#""declaration": true,"#, "");
        let agent = Agent::new(
            version,
            &[("tsconfig.json", &config), ("a.ts", "export const C = class { n = 1; };\n")],
        );
        assert_lists(&agent.edit("a.ts", "n = 1", "private n = 1"), &["a.ts(1,14) TS4094"]);
    }
}

#[test]
fn a_missing_name_is_one_error_where_declarations_are_emitted() {
    let agent = Agent::new("5.0", &[("tsconfig.json", &config(r#""declaration": true,"#, ""))]);
    assert_lists(&agent.write("a.ts", "export let a: Missing;\n"), &["a.ts(1,15) TS2304"]);
}

#[test]
fn without_a_baseline_nothing_is_called_new() {
    let agent = Agent::new(NEWEST, &[("b.ts", GOOD)]);
    let unnamed = |name, content| {
        let edit = Edit { path: agent.folder.write(name, content), before: Before::Unknown };
        text(agent.checker.after_edits(&[edit], &Cancel::default()))
    };
    assert_eq!(
        unnamed("a.ts", BAD),
        "a.ts has 1 type error. Its earlier text is unknown, so they may be old, \
         and the files that use it were not checked."
    );
    // By now the project's texts are known.
    assert_lists(&unnamed("b.ts", BAD), &["b.ts(1,14) TS2322"]);
}
