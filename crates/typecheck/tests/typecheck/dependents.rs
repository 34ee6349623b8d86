//! Errors that an edit causes in other files.

use crate::support::*;

#[test]
fn r9_tw4_tw22_a_broken_caller_is_shown_with_its_line() {
    for version in TRANSPORTS {
        let shape = "export function area(w: number) { return w * w; }\n";
        let user = "import { area } from \"./shape\";\nexport const a = area(2);\n";
        let agent = Agent::new(version, &[("shape.ts", shape), ("use.ts", user)]);
        assert_eq!(
            agent.edit("shape.ts", "(w: number)", "(w: number, h: number)"),
            "1 new type error:\n\
             use.ts(2,18): error TS2554: Expected 2 arguments, but got 1.\n    \
             export const a = area(2);"
        );
    }
}

/// Old errors are counted only in the files that were checked, which shows what was spared.
#[test]
fn a_body_edit_spares_dependents_and_an_export_change_spares_other_users() {
    for version in ["5.0", "5.9", "7.1"] {
        let lib = "export function fixed(): number { return 1; }\n\
                   export function inferred() { return 2; }\nexport type Unused = 3;\n";
        let user = format!(
            "import * as lib from './lib';\nexport const u = lib.fixed() + lib.inferred();\n{BAD}"
        );
        let agent = Agent::new(version, &[("lib.ts", lib), ("user.ts", &user)]);
        for (from, to) in [
            ("return 1", "let i; i = nope; return 1"),
            ("return 2", "nope; return 22"),
            ("= 3", "= Nope"),
        ] {
            let report = agent.edit("lib.ts", from, to);
            assert!(report.starts_with("1 new type error:"), "{report}");
            agent.write("lib.ts", lib);
        }
        let report = agent.edit("lib.ts", "return 2", "return 2 as number | null");
        assert!(report.starts_with("1 new type error (1 that was already there"), "{report}");
    }
}

/// Each case: a file that is edited, the edit, and a user whose second line then breaks.
const REACHES: [(&str, &str, &str, &str); 22] = [
    ("const h = () => 1; export const v = h();", "1", "''", "v"),
    (
        "export class C { p; constructor() { this.p = 1; } } export const v = new C().p;",
        "1",
        "''",
        "v",
    ),
    ("export class v { private p = 1; }", "1", "''", "new v()['p']"),
    ("type T = number; export class v { private p!: T }", "number", "string", "new v()['p']"),
    ("const f = () => 1; export class v { private p = f() }", "1", "''", "new v()['p']"),
    ("export namespace v { const u: number | string = 1; export const p = u; }", "1", "''", "v.p"),
    ("export class v { get p() { return 1; } }", "1", "''", "new v().p"),
    ("export function v() {} v.p = 1;", "1", "''", "v.p"),
    ("const u: number | string = 1; export const v = u;", "1", "''", "v"),
    ("declare const u: number | null; if (!u) throw 0; export const v = u;", "!u", "u", "v"),
    ("export enum v { A = 1 }", "1", "''", "v.A"),
    ("export namespace v { export const p = 1; }", "1", "''", "v.p"),
    ("const a = 1, b = ''; export { a as v };", "a as", "b as", "v"),
    ("export const { v } = { v: 1 };", "1", "''", "v"),
    ("export const v = () => { throw 0; };", "throw 0;", "", "v()"),
    ("export function v(p = 1) { return p; }", "1", "''", "v()"),
    (
        "export function v(): number; export function v(): any { return 1; }",
        "number",
        "string",
        "v()",
    ),
    ("export const v = { f() { return 1; } };", "1", "''", "v.f()"),
    ("type T = number; export declare const v: T;", "number", "string", "v"),
    ("export function* v() { yield 1; }", "1", "''", "[...v()][0]"),
    (
        "let u: number | string = 1; function g() { 0; } export const v = () => u;",
        "0;",
        "u = '';",
        "v()",
    ),
    (
        "export function v() { let u: 1 | '' = 1; function g() { 0; } return () => u; }",
        "0;",
        "({ u } = { u: '' as const });",
        "v()()",
    ),
];

#[test]
fn every_way_to_change_an_exports_type_reaches_its_users() {
    let config = config(r#""strictNullChecks": true,"#, "");
    for version in ["5.9", "7.1"] {
        let agent = Agent::new(
            version,
            &[("tsconfig.json", &config), ("barrel.ts", "export * from './lib';\n")],
        );
        for (lib, from, to, value) in REACHES {
            agent.put("lib.ts", Some(lib));
            agent.put(
                "user.ts",
                Some(&format!(
                    "import {{ v }} from './barrel';\nexport const n: number = {value};\n"
                )),
            );
            assert_eq!(listed(&agent.edit("lib.ts", from, to)), ["user.ts(2,14) TS2322"], "{lib}");
        }
    }
}

#[test]
fn tw11_globals_and_augmentations_reach_files_that_import_nothing() {
    for version in TRANSPORTS {
        let agent = Agent::new(
            version,
            &[
                ("env.d.ts", "declare const PORT: number;\n"),
                ("box.ts", "export interface Box { id: number }\n"),
                (
                    "more.ts",
                    "export {};\ndeclare module './box' { interface Box { size: number } }\n",
                ),
                ("a.ts", "export const port: number = PORT;\n"),
                (
                    "b.ts",
                    "import type { Box } from './box';\nexport const size = (box: Box): number => box.size;\n",
                ),
            ],
        );
        assert_eq!(agent.edit("a.ts", "PORT", "PORT + 1"), "");
        assert_lists(&agent.edit("more.ts", "number", "string"), &["b.ts(2,43) TS2322"]);
        assert_lists(&agent.edit("env.d.ts", "declare", "export declare"), &["a.ts(1,29) TS2552"]);
    }
}

#[test]
fn an_import_can_bring_in_a_file_and_its_removal_can_take_away_a_global() {
    for version in TRANSPORTS {
        let config = config("", r#""include": ["src"],"#);
        let agent = Agent::new(
            version,
            &[
                ("tsconfig.json", &config),
                ("lib/bad.ts", BAD),
                ("lib/setup.ts", "export {};\ndeclare global { const FLAG: number }\n"),
                ("src/main.ts", "import '../lib/setup';\n"),
                ("src/other.ts", "export const flag = FLAG;\n"),
            ],
        );
        assert_eq!(agent.edit("lib/setup.ts", "number", "string"), "");
        assert_lists(
            &agent.edit("src/main.ts", "setup", "bad"),
            &["lib/bad.ts(1,14) TS2322", "src/other.ts(1,21) TS2552"],
        );
        assert_eq!(
            agent.edit("src/main.ts", "bad", "setup"),
            "2 type errors fixed, none still open."
        );
    }
}

#[test]
fn a_library_or_a_jsx_namespace_reaches_files_that_do_not_name_it() {
    let factory = "export function h(): any {}\n\
                   export namespace h.JSX { export interface Element { id: number } }\n";
    let options = r#""jsx": "react", "jsxFactory": "h","#;
    let agent = Agent::new(
        NEWEST,
        &[
            ("tsconfig.json", &config(options, "")),
            ("h.ts", factory),
            (
                "view.tsx",
                "import { h } from './h';\nconst P = () => null;\nexport const e = <P />;\n",
            ),
            ("id.ts", "import { e } from './view';\nexport const id: number = e.id;\n"),
            ("setup.ts", "import 'shim';\n"),
            ("has.ts", "export const has = [1].includes(1);\n"),
        ],
    );
    agent.put("node_modules/shim/index.d.ts", Some("/// <reference lib='es2016' />\nexport {};\n"));
    assert_lists(&agent.edit("h.ts", "number", "string"), &["id.ts(2,14) TS2322"]);
    assert_lists(&agent.write("setup.ts", "export {};\n"), &["has.ts(1,24) TS2550"]);
}

#[test]
fn tw24_json_javascript_and_module_extensions_are_checked() {
    for version in TRANSPORTS {
        let config = config(
            r#""resolveJsonModule": true, "allowSyntheticDefaultImports": true, "checkJs": true, "noEmit": true,"#,
            "",
        );
        let agent = Agent::new(
            version,
            &[
                ("tsconfig.json", &config),
                ("data.json", "{ \"n\": 1 }\n"),
                ("old.js", "/** @param {number} n */\nexport const twice = (n) => n * 2;\n"),
                (
                    "a.mts",
                    "import data from './data.json';\nimport { twice } from './old.js';\ntwice(1);\nexport const n: number = data.n;\n",
                ),
            ],
        );
        assert_lists(&agent.edit("data.json", "1", "\"\""), &["a.mts(4,14) TS2322"]);
        assert_lists(
            &agent.edit("old.js", "{number}", "{string}"),
            &["old.js(2,29) TS2362", "a.mts(3,7) TS2345"],
        );
        assert_lists(&agent.write("b.cts", BAD), &["b.cts(1,14) TS2322"]);
    }
}

#[test]
fn an_enum_that_becomes_ambient_reaches_its_users() {
    let agent = Agent::new(
        NEWEST,
        &[
            ("tsconfig.json", &config(r#""isolatedModules": true,"#, "")),
            ("lib.ts", "const enum E { A }\nexport { E };\n"),
            ("user.ts", "import { E } from './lib';\nE.A;\n"),
        ],
    );
    assert_lists(&agent.edit("lib.ts", "const", "declare const"), &["user.ts(2,1) TS2748"]);
}

#[test]
fn untyped_javascript_that_comes_or_goes_reaches_its_importers() {
    for version in ["5.9", "7.1"] {
        let config = config(r#""noImplicitAny": false,"#, "");
        let user = "import { v } from './old';\n";
        let agent =
            Agent::new(version, &[("tsconfig.json", &config), ("old.js", ""), ("user.ts", user)]);
        assert_lists(&agent.batch(&[("old.js", None)]), &["user.ts(1,19) TS2307"]);
        assert_eq!(agent.write("old.js", ""), "1 type error fixed, none still open.");
    }
}

#[test]
fn a_first_edit_of_an_imported_manifest_is_checked() {
    let agent = Agent::new(
        NEWEST,
        &[
            ("package.json", r#"{ "version": "1" }"#),
            ("a.ts", "import about from './package.json';\nabout.version;\n"),
        ],
    );
    assert_lists(&agent.edit("package.json", "version", "v"), &["a.ts(2,7) TS2339"]);
}
