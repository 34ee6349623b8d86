//! `toolrail check`.

use std::fs;

use serde_json::{Value, json};
use toolrail_testkit::{Sandbox, tool};

use crate::support::toolrail;

const CONFIG: &str = r#"{ "compilerOptions": { "strict": true, "lib": ["es5"], "types": [] } }"#;
const OLD: &str = "export const old: number = 'x';\n";
const USER: &str = "import { area } from './shape';\nexport const a = area(2);\n";

fn project(version: &str) -> Sandbox {
    let shape = format!("{OLD}export const area = (w: number) => w;\n");
    let project = Sandbox::repository(&[
        ("tsconfig.json", CONFIG),
        ("src/shape.ts", &shape),
        ("src/use.ts", USER),
    ]);
    project.link(
        "node_modules/typescript",
        tool(&format!("compilers/node_modules/typescript-{version}")),
    );
    project
}

fn break_shape(project: &Sandbox) {
    project.write(
        "src/shape.ts",
        format!("// Moved.\n{OLD}export const area = (w: number, h: 1) => w;\n"),
    );
}

#[test]
fn only_errors_that_are_new_since_head_are_shown() {
    for version in ["5.9", "7.0", "7.1"] {
        let project = project(version);
        let clean = toolrail(&project, &["check"], "");
        assert_eq!((clean.code, clean.stdout + &clean.stderr), (0, String::new()));
        break_shape(&project);
        let ran = toolrail(&project, &["check"], "");
        let expected = "1 new type error (1 that was already there is not shown):\n\
                        src/use.ts(2,18): error TS2554: Expected 2 arguments, but got 1.\n    \
                        export const a = area(2);\n";
        assert_eq!(
            (ran.code, ran.stdout.as_str(), ran.stderr.as_str()),
            (1, expected, ""),
            "{version}"
        );
    }
}

#[test]
fn json_covers_staged_untracked_and_renamed_files() {
    let project = project("7.1");
    project.git(&["mv", "src/shape.ts", "src/form.ts"]);
    project.write("src/-new.ts", "export const n: string = 1;\n");
    let ran = toolrail(&project, &["check", "--json"], "");
    let found: Value = serde_json::from_str(&ran.stdout).unwrap();
    let errors = found["errors"].as_array().unwrap();
    let places: Vec<Value> =
        errors.iter().map(|it| json!([it["file"], it["line"], it["code"]])).collect();
    assert_eq!(places, [json!(["src/-new.ts", 1, "TS2322"]), json!(["src/use.ts", 1, "TS2307"])]);
    assert_eq!((ran.code, &found["oldErrors"]), (1, &json!(1)));
}

#[test]
fn named_files_keep_their_own_errors_and_those_that_they_cause() {
    let project = project("7.1");
    break_shape(&project);
    project.write("src/other.ts", "export const n: string = 1;\n");
    for (file, shown, hidden) in [
        ("src/shape.ts", "use", "other"),
        ("src/use.ts", "use", "other"),
        ("src/other.ts", "other", "use"),
    ] {
        let ran = toolrail(&project, &["check", file], "");
        let lists = |name| ran.stdout.contains(&format!("src/{name}.ts("));
        assert!(ran.code == 1 && lists(shown) && !lists(hidden), "{file}: {ran:?}");
    }
}

#[test]
fn what_cannot_be_checked_exits_with_2_and_says_why() {
    let project = project("7.1");
    break_shape(&project);
    let refuses = |args: &[&str], words: &str| {
        let ran = toolrail(&project, args, "");
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(words), "{ran:?}");
    };
    refuses(&["check", "src/none.ts"], "src/none.ts: no such file");
    fs::remove_dir_all(project.path("node_modules")).unwrap();
    refuses(&["check"], "no TypeScript compiler is installed");
    fs::remove_dir_all(project.path(".git")).unwrap();
    refuses(&["check"], "not a git repository");
}

#[test]
fn a_named_file_that_is_not_checked_does_not_look_clean() {
    let project = project("7.1");
    project.write("tsconfig.json", CONFIG.replacen('{', r#"{ "include": ["src"],"#, 1));
    project.write("script.ts", OLD);
    project.commit("leave a script out");
    for (file, reason) in [
        ("src/x.vue", "it is not a TypeScript source of this project"),
        ("src/n.txt", "it is not a TypeScript source of this project"),
        ("src/plain.js", "no project includes it"),
        ("script.ts", "no project includes it"),
    ] {
        project.write(file, OLD);
        let ran = toolrail(&project, &["check", "--json", file], "");
        let found: Value = serde_json::from_str(&ran.stdout).unwrap();
        let said = format!("{file} is not type-checked: {reason}.");
        assert!(ran.code == 2 && ran.stderr.contains(&said), "{ran:?}");
        assert_eq!(found["skipped"], json!([said]));
    }
    for args in [&["check"][..], &["check", "src"], &["check", "src/use.ts", "tsconfig.json"]] {
        let ran = toolrail(&project, args, "");
        assert_eq!((ran.code, ran.stdout + &ran.stderr), (0, String::new()), "{args:?}");
    }
}

#[test]
fn a_named_file_is_checked_even_if_git_ignores_it() {
    let project = project("7.1");
    project.write("src/.gitignore", "made.ts\n");
    project.write("src/made.ts", OLD);
    let ran = toolrail(&project, &["check", "src/made.ts"], "");
    assert!(ran.code == 1 && ran.stdout.contains("src/made.ts(1,14)"), "{ran:?}");
}

#[test]
fn a_source_that_is_too_large_is_named_with_the_cause() {
    let project = project("7.1");
    project.write("big.ts", vec![b' '; 17 << 20]);
    let ran = toolrail(&project, &["check"], "");
    let said = "big.ts is not type-checked: it is larger than 16 MB.";
    assert!(ran.code == 2 && ran.stderr.contains(said), "{ran:?}");
}

#[test]
fn nothing_is_checked_while_the_check_is_off() {
    let project = project("7.1");
    break_shape(&project);
    project.write(".pi/settings.json", r#"{ "typeCheck": { "enabled": false } }"#);
    let ran = toolrail(&project, &["check"], "");
    assert_eq!(
        (ran.code, ran.stdout.as_str(), ran.stderr.as_str()),
        (0, "", "toolrail: type checking is off (typeCheck.enabled)\n")
    );
}
