//! Finding the config and the compiler that cover a file.

use toolrail_testkit::Sandbox;

use crate::support::*;

const LIB: &str = "export const make = (n: number) => n;\n";

#[test]
fn tw5_tw7_tw9_tw10_tw27_a_config_is_read_as_tsc_reads_it_and_nothing_is_written() {
    for version in TRANSPORTS {
        let base = config(
            r#""noUnusedLocals": true, "incremental": true, "paths": { "@/*": ["../src/*"] },"#,
            "",
        );
        let agent = Agent::new(
            version,
            &[
                ("configs/base.json", &base),
                (
                    "tsconfig.json",
                    "\u{feff}{\n  // Shared.\n  \"extends\": \"./configs/base.json\",\n}",
                ),
                ("src/lib.ts", LIB),
                ("src/deep/a.ts", "import { make } from '@/lib';\nmake(1);\n"),
            ],
        );
        assert_lists(
            &agent.edit("src/deep/a.ts", "make(1)", "const x = make(1)"),
            &["src/deep/a.ts(2,7) TS6133"],
        );
        assert_lists(
            &agent.edit("src/lib.ts", "number", "string"),
            &["src/deep/a.ts(2,16) TS2345"],
        );
        assert_eq!(
            agent.folder.git(&["status", "--porcelain"]),
            " M src/deep/a.ts\n M src/lib.ts\n"
        );
    }
}

#[test]
fn tw24_an_edit_of_the_config_is_checked() {
    for version in TRANSPORTS {
        let agent = Agent::new(version, &[("a.ts", &format!("const unused = 1;\n{BAD}"))]);
        let report =
            agent.edit("tsconfig.json", "\"strict\"", "\"noUnusedLocals\": true, \"strict\"");
        assert_lists(&report, &["a.ts(1,7) TS6133"]);
        assert_eq!(
            agent.edit("tsconfig.json", "Locals\": true", "Locals\": false"),
            "1 type error fixed, none still open."
        );
    }
}

#[test]
fn an_edit_that_breaks_the_configs_syntax_is_told_to_the_agent() {
    for version in TRANSPORTS {
        let agent = Agent::new(version, &[("a.ts", GOOD)]);
        assert_eq!(agent.edit("a.ts", "1", "2"), "");
        let report = agent.edit("tsconfig.json", "\"strict\": true,", "\"strict\": true");
        assert!(report.contains("tsconfig.json(1,") && report.contains("TS1005"), "{report}");
    }
}

#[test]
fn tw29_a_broken_config_is_told_to_the_person_once() {
    for version in TRANSPORTS {
        let agent = Agent::new(
            version,
            &[("tsconfig.json", &config(r#""bogus": 1,"#, "")), ("a.ts", GOOD)],
        );
        assert_eq!(agent.edit("a.ts", "1", "2"), "");
        assert_lists(&agent.write("a.ts", BAD), &["a.ts(1,14) TS2322"]);
        let [notice] = &agent.notices()[..] else { panic!("{:?}", agent.notices()) };
        assert!(
            notice.starts_with("tsconfig.json has a configuration problem")
                && notice.contains("'bogus'"),
            "{notice}"
        );
    }
}

#[test]
fn a_config_that_leaves_no_emit_to_the_command_line_is_not_called_broken() {
    for version in ["5.9", "7.1"] {
        let config = config(r#""allowJs": true, "allowImportingTsExtensions": true,"#, "");
        let agent = Agent::new(version, &[("tsconfig.json", &config), ("old.js", "export {};\n")]);
        assert_lists(&agent.write("a.ts", BAD), &["a.ts(1,14) TS2322"]);
        assert_eq!(agent.notices(), [""; 0]);
    }
}

#[test]
fn tw8_a_file_without_any_config_gets_default_options() {
    for version in TRANSPORTS {
        let folder = Sandbox::repository(&[("a.ts", GOOD)]);
        folder.link("node_modules/typescript", compiler(version));
        let agent = Agent::at(folder, |_| {});
        assert_eq!(agent.write("a.ts", "export const n = [1].includes(1) && new Map();\n"), "");
        assert_lists(&agent.write("a.ts", BAD), &["a.ts(1,14) TS2322"]);
        assert_eq!(agent.notices(), [""; 0]);
    }
}

#[test]
fn a_file_without_any_config_has_the_installed_globals_unless_it_is_for_deno() {
    for version in ["5.9", "6.0", "7.0", "7.1"] {
        let folder = Sandbox::repository(&[("edge/deno.json", "{}")]);
        folder.link("node_modules/typescript", compiler(version));
        folder.write("node_modules/@types/host/index.d.ts", "declare const host: number;\n");
        let agent = Agent::at(folder, |_| {});
        let report = agent.write("scripts/a.ts", "export const n: string = host;\n");
        assert_lists(&report, &["scripts/a.ts(1,14) TS2322"]);
        assert_eq!(agent.write("edge/a.ts", "import { z } from 'zod';\n"), "");
        assert_eq!(agent.write("b.ts", "Deno.exit();\n"), "");
        assert_eq!(agent.write("c.ts", "import { z } from 'npm:zod';\n"), "");
        assert_eq!(agent.notices().len(), 3, "{:?}", agent.notices());
    }
}

#[test]
fn a_file_that_the_config_leaves_out_is_named_and_not_guessed_at() {
    let (main, tests) =
        (config("", r#""include": ["src"],"#), config("", r#""include": ["test"],"#));
    let agent = Agent::new(
        NEWEST,
        &[
            ("tsconfig.json", &main),
            ("tsconfig.test.json", &tests),
            ("src/lib.ts", LIB),
            ("test/a.ts", "import { make } from '../src/lib';\nmake(1);\n"),
        ],
    );
    assert_lists(&agent.edit("src/lib.ts", "number", "string"), &["test/a.ts(2,6) TS2345"]);
    assert_eq!(agent.write("script.ts", BAD), "");
    assert_eq!(agent.notices(), ["script.ts is not type-checked: no project includes it."]);
}

#[test]
fn tw12_tw19_references_resolve_to_source_and_not_to_stale_output() {
    for version in TRANSPORTS {
        let built = r#""composite": true, "rootDir": "src", "outDir": "dist","#;
        let agent = Agent::new(
            version,
            &[
                (
                    "tsconfig.json",
                    r#"{ "files": [], "references": [{ "path": "core" }, { "path": "app" }] }"#,
                ),
                ("core/tsconfig.json", &config(built, r#""include": ["src"],"#)),
                ("core/package.json", r#"{ "name": "core", "types": "dist/index.d.ts" }"#),
                ("core/src/index.ts", LIB),
                ("core/dist/index.d.ts", "export declare const make: (n: number) => number;\n"),
                (
                    "app/tsconfig.json",
                    &config(built, r#""include": ["src"], "references": [{ "path": "../core" }],"#),
                ),
                ("app/src/main.ts", "import { make } from 'core';\nmake(1);\n"),
            ],
        );
        agent.folder.link("node_modules/core", agent.folder.path("core"));
        assert_lists(
            &agent.edit("core/src/index.ts", "number", "string"),
            &["app/src/main.ts(2,6) TS2345"],
        );
        assert_eq!(agent.notices(), [""; 0]);
    }
}

#[test]
fn tw12_each_package_of_a_pnpm_workspace_gets_its_own_compiler_and_config() {
    for version in ["5.9", "7.1"] {
        let app = config(r#""noUnusedLocals": true,"#, "");
        let folder = Sandbox::repository(&[
            ("packages/core/tsconfig.json", &config("", "")),
            (
                "packages/core/package.json",
                r#"{ "name": "@x/core", "exports": { ".": "./entry.ts" } }"#,
            ),
            ("packages/core/entry.ts", LIB),
            ("packages/app/tsconfig.json", &app),
            ("packages/app/package.json", r#"{ "dependencies": { "@x/core": "workspace:*" } }"#),
            ("packages/app/main.ts", "import { make } from '@x/core';\nmake(1);\n"),
        ]);
        folder.link("packages/core/node_modules/typescript", compiler("6.0"));
        folder.link("packages/app/node_modules/typescript", compiler(version));
        folder.link("packages/app/node_modules/@x/core", folder.path("packages/core"));
        let agent = Agent::at(folder, |_| {});
        println!("TypeScript {version}");
        let report = agent.write(
            "packages/core/entry.ts",
            "const unused = 1;\nexport const make = (n: string) => n;\n",
        );
        assert_lists(&report, &["packages/app/main.ts(2,6) TS2345"]);
        assert_lists(
            &agent.edit("packages/core/package.json", "entry", "gone"),
            &["packages/app/main.ts(1,22) TS2307"],
        );

        assert_lists(
            &agent.edit("packages/core/package.json", "gone", "entry"),
            &["packages/app/main.ts(2,6) TS2345"],
        );
        assert_lists(
            &agent.batch(&[("packages/core/entry.ts", None)]),
            &["packages/app/main.ts(1,22) TS2307"],
        );
    }
}

#[test]
fn a_project_that_declares_no_dependency_is_found_by_its_imports() {
    let user = |from: &str| format!("import {{ make }} from '{from}';\nmake(1);\n");
    let plain = config("", "");
    let agent = Agent::new(
        NEWEST,
        &[
            ("tsconfig.json", r#"{ "files": [] }"#),
            ("core/tsconfig.json", &plain),
            ("core/package.json", r#"{ "name": "core", "types": "lib.ts" }"#),
            ("core/lib.ts", LIB),
            ("core/own.ts", &user("../shared/lib")),
            ("shared/lib.ts", LIB),
            ("relative/tsconfig.json", &plain),
            ("relative/package.json", "{}"),
            ("relative/a.ts", &user("../core/lib")),
            ("hoisted/tsconfig.json", &plain),
            ("hoisted/package.json", "{}"),
            ("hoisted/a.ts", &user("core")),
            ("entry/tsconfig.json", &config("", r#""files": ["main.ts"],"#)),
            ("entry/package.json", "{}"),
            ("entry/main.ts", "import './a';\n"),
            ("entry/a.ts", &user("../core/lib")),
            ("late/tsconfig.json", &plain),
            ("late/package.json", "{}"),
            ("late/a.ts", "export {};\n"),
            ("sharer/tsconfig.json", &plain),
            ("sharer/package.json", "{}"),
            ("sharer/a.ts", &user("../shared/lib")),
        ],
    );
    agent.folder.link("node_modules/core", agent.folder.path("core"));
    assert_lists(
        &agent.edit("core/lib.ts", "number", "string"),
        &["entry/a.ts(2,6) TS2345", "hoisted/a.ts(2,6) TS2345", "relative/a.ts(2,6) TS2345"],
    );
    assert_lists(
        &agent.edit("shared/lib.ts", "number", "string"),
        &["core/own.ts(2,6) TS2345", "sharer/a.ts(2,6) TS2345"],
    );
    agent.put("late/a.ts", Some(&user("../core/lib").replace('1', "''")));
    assert_lists(&agent.edit("core/lib.ts", "string", "number"), &["late/a.ts(2,6) TS2345"]);
}

#[test]
fn a_config_in_a_shared_package_reaches_every_project_that_extends_it() {
    for version in ["5.9", "7.1"] {
        let loose = "export const same = (it) => it;\n";
        let agent = Agent::new(
            version,
            &[
                ("tsconfig.json", r#"{ "files": [] }"#),
                ("presets/base.json", &config(r#""noImplicitAny": false,"#, "")),
                ("presets/web.json", r#"{ "extends": "./base" }"#),
                ("a/tsconfig.json", r#"{ "extends": "presets/base.json" }"#),
                ("a/a.ts", loose),
                ("b/tsconfig.json", r#"{ "extends": ["../presets/web.json"] }"#),
                ("b/b.ts", loose),
            ],
        );
        agent.folder.link("node_modules/presets", agent.folder.path("presets"));
        assert_lists(
            &agent.edit("presets/base.json", "false", "true"),
            &["a/a.ts(1,22) TS7006", "b/b.ts(1,22) TS7006"],
        );
    }
}

#[test]
fn an_import_is_followed_through_root_dirs() {
    let agent = Agent::new(
        NEWEST,
        &[
            ("tsconfig.json", &config(r#""rootDirs": ["src", "generated"],"#, "")),
            ("generated/lib.ts", LIB),
            ("src/lib.test.ts", "import { make } from './lib';\nmake(1);\n"),
        ],
    );
    assert_lists(
        &agent.edit("generated/lib.ts", "number", "string"),
        &["src/lib.test.ts(2,6) TS2345"],
    );
}

#[test]
fn a_linked_package_is_seen_once_it_is_built() {
    for version in TRANSPORTS {
        let agent = Agent::new(
            version,
            &[
                ("tsconfig.json", &config("", r#""include": ["src"],"#)),
                ("core/package.json", r#"{ "name": "core", "types": "dist/index.d.ts" }"#),
            ],
        );
        agent.folder.link("node_modules/core", agent.folder.path("core"));
        assert_lists(
            &agent.write("src/a.ts", "import { n } from 'core';\nn * 2;\n"),
            &["src/a.ts(1,19) TS2307"],
        );
        let build = |text| agent.command(|folder| folder.write("core/dist/index.d.ts", text));
        assert_eq!(build("export const n: number;\n"), "1 type error fixed, none still open.");
        assert_lists(&build("export const n: string;\n"), &["src/a.ts(2,1) TS2362"]);
    }
}

#[test]
fn the_nearest_config_wins_over_a_wider_one() {
    let loose = config("", "").replace("\"strict\": true", "\"strict\": false");
    let agent =
        Agent::new(NEWEST, &[("a.ts", GOOD), ("old/tsconfig.json", &loose), ("old/b.ts", GOOD)]);
    assert_lists(&agent.edit("a.ts", "1", "null"), &["a.ts(1,14) TS2322"]);
    assert_eq!(agent.edit("old/b.ts", "1", "null"), "");
}

#[test]
fn an_import_of_an_existing_component_is_not_an_error() {
    let agent = Agent::new(NEWEST, &[("App.vue", "<template />\n")]);
    let main = "import App from './App.vue';\nimport Gone from './Gone.vue';\n";
    assert_lists(&agent.write("main.ts", main), &["main.ts(2,18) TS2307"]);
    assert_eq!(
        agent.command(|folder| folder.write("Gone.vue", "")),
        "1 type error fixed, none still open."
    );
    agent.put("App.vue", None);
    assert_eq!(agent.edit("main.ts", "import", "\nimport"), "");
    assert!(
        matches!(&agent.notices()[..], [notice] if notice.contains("components are not type-checked"))
    );
}

#[test]
fn a_type_from_a_component_causes_no_error_with_or_without_a_stand_in() {
    let user = "import type { Props } from './B.vue';\n\
                export const f = (p: Props) => p.a.map((x) => x);\n";
    for version in TRANSPORTS {
        for stand_in in ["", "declare module '*.vue' { const c: object; export default c }"] {
            let agent = Agent::new(version, &[("B.vue", ""), ("env.d.ts", stand_in)]);
            assert_lists(&agent.write("a.ts", &format!("{user}{BAD}")), &["a.ts(3,14) TS2322"]);
        }
    }
}

#[test]
fn a_hash_import_is_followed_into_another_package() {
    let plain = config("", "");
    let agent = Agent::new(
        NEWEST,
        &[
            ("tsconfig.json", r#"{ "files": [] }"#),
            ("core/tsconfig.json", &plain),
            ("core/package.json", r#"{ "name": "core", "exports": "./lib.ts" }"#),
            ("core/lib.ts", LIB),
            ("app/tsconfig.json", &plain),
            (
                "app/package.json",
                r##"{ "dependencies": { "core": "*" }, "imports": { "#lib": { "default": "core" } } }"##,
            ),
            ("app/a.ts", "import { make } from '#lib';\nmake(1);\n"),
        ],
    );
    agent.folder.link("node_modules/core", agent.folder.path("core"));
    assert_lists(&agent.edit("core/lib.ts", "number", "string"), &["app/a.ts(2,6) TS2345"]);
}

#[test]
fn a_first_edit_of_a_source_behind_a_link_is_checked() {
    for version in ["5.9", "7.1"] {
        let agent = Agent::new(
            version,
            &[
                ("tsconfig.json", &config("", r#""include": ["src"],"#)),
                ("shared/lib.ts", LIB),
                ("src/a.ts", "import { make } from './linked/lib';\nmake(1);\n"),
            ],
        );
        agent.folder.link("src/linked", agent.folder.path("shared"));
        assert_lists(&agent.edit("shared/lib.ts", "number", "string"), &["src/a.ts(2,6) TS2345"]);
        assert_eq!(agent.notices(), [""; 0]);
    }
}

#[test]
fn a_type_that_rests_on_a_referenced_projects_globals_causes_no_false_error() {
    for version in ["5.9", "7.1"] {
        let built = r#""composite": true, "outDir": "dist","#;
        let agent = Agent::new(
            version,
            &[
                ("tsconfig.json", r#"{ "files": [] }"#),
                ("newer/tsconfig.json", &config(built, "").replace("es2015", "es2017")),
                ("newer/lib.ts", "export const values = Object.values({ a: 1 });\n"),
                ("server/tsconfig.json", &config(built, "")),
                ("server/env.d.ts", "declare const HOSTS: string[];\n"),
                ("server/lib.ts", "export const hosts = HOSTS;\n"),
                (
                    "web/tsconfig.json",
                    &config(
                        built,
                        r#""references": [{ "path": "../newer" }, { "path": "../server" }],"#,
                    ),
                ),
                (
                    "web/a.ts",
                    "import { values } from '../newer/lib';\nimport { hosts } from '../server/lib';\n//\n",
                ),
            ],
        );
        let uses = "values.map((it) => it);\nhosts.map((it) => it);\n(it) => it;";
        assert_lists(&agent.edit("web/a.ts", "//", uses), &["web/a.ts(5,2) TS7006"]);
        assert_lists(
            &agent.edit("server/lib.ts", "HOSTS", "[1]; nope"),
            &["server/lib.ts(1,27) TS2304"],
        );
    }
}

#[test]
fn a_project_loses_the_globals_that_it_had_through_anothers_import() {
    let plain = config("", "");
    let agent = Agent::new(
        NEWEST,
        &[
            ("tsconfig.json", r#"{ "files": [] }"#),
            ("core/tsconfig.json", &plain),
            ("core/lib.ts", "import './setup';\nexport {};\n"),
            ("core/setup.ts", "export {};\ndeclare global { const READY: boolean }\n"),
            ("app/tsconfig.json", &plain),
            ("app/a.ts", "import '../core/lib';\n"),
            ("app/b.ts", "READY;\n"),
        ],
    );
    assert_lists(&agent.write("core/lib.ts", "export {};\n"), &["app/b.ts(1,1) TS2304"]);
}
