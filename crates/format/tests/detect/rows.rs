//! Each row of the table against its real tool.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::support::{Files, Repo, assert_has, package};

const SCRIPT: &str = "import {unused} from \"./u\"\nvar  s = \"é✔😀\";if(s){console.log( s==1 )}\n";
const BROKEN_SCRIPT: &str = "let = = 1\n";
const PYTHON: &str = "import os\nx = {'é':1,'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb':2}\n";
const OTHER_WEB_FILES: Files = &[
    ("a.json", "{\"a\":1,\n\"b\":[1,2]}"),
    ("a.css", "a{color:red}"),
    ("a.md", "Title\n=====\n*  one\n"),
    ("a.yaml", "a:   [1,2]\n"),
];
const ODD_FOLDER: &str = "src/-ü $x 'q' [id]";

/// The formatter gives the bytes of its command line, knows a syntax error, and leaves no files.
#[track_caller]
fn check(repo: &Repo, id: &str, cli: &str, samples: Files, broken: Option<&str>) {
    for (name, text) in samples {
        let plain = format!("src/{name}");
        assert_eq!(repo.choice(&plain, text), id);
        let formatted = repo.format(&plain, text);
        assert_eq!(repo.read(&plain), *text);
        assert_ne!(formatted, *text, "{name}");
        assert_eq!(formatted.contains("import"), text.contains("import"));
        assert_eq!(formatted, repo.by_cli(cli, &plain, text), "{name}");
    }
    let (name, text) = samples[0];
    let expected = repo.read(&format!("src/{name}"));
    repo.commit("test: format");
    assert_eq!(repo.format(&format!("{ODD_FOLDER}/{name}"), text), expected);
    assert_eq!(repo.format(&format!("{ODD_FOLDER}/{name}"), &expected), expected);
    if let Some(broken) = broken {
        let (message, is_syntax_error) = repo.failure(&format!("{ODD_FOLDER}/{name}"), broken);
        assert!(is_syntax_error && !message.contains('\x1b'), "{message}");
    }
    assert_eq!(repo.git(&["status", "--porcelain", "-uall"]).lines().count(), 1);
}

#[track_caller]
fn check_broken_config(repo: &Repo, config: (&str, &str), name: &str) {
    repo.write(config.0, config.1);
    let (message, is_syntax_error) = repo.failure(name, "a\n");
    assert!(!is_syntax_error && !message.is_empty(), "{message}");
}

fn web_files() -> Vec<(&'static str, &'static str)> {
    [&[("a.ts", SCRIPT)], OTHER_WEB_FILES].concat()
}

#[test]
fn prettier() {
    let config = r#"{"semi":false,"overrides":[{"files":"*.css","options":{"useTabs":true}}]}"#;
    let repo = Repo::new(
        "prettier",
        &[(".prettierrc", config), (".editorconfig", "[*]\nindent_size=3\n")],
    );
    let files =
        [web_files(), vec![("b.js", "\u{feff}a( 1 )\r\n"), ("package.json", "{\"a\":[1]}")]]
            .concat();
    check(
        &repo,
        "prettier",
        "node prettier/bin/prettier.cjs --write FILE",
        &files,
        Some(BROKEN_SCRIPT),
    );
    check_broken_config(&repo, (".prettierrc", "{\"semi\": [}"), "a.js");
    check_broken_config(&repo, (".prettierrc", "{\"semi\": 3}"), "a.js");
}

#[test]
fn prettier_2() {
    let repo = Repo::new(
        "prettier=prettier2",
        &[("package.json", r#"{"prettier":{"singleQuote":true}}"#)],
    );
    check(
        &repo,
        "prettier",
        "node prettier2/bin-prettier.js --no-plugin-search --write FILE",
        &[("a.ts", SCRIPT)],
        Some(BROKEN_SCRIPT),
    );
}

#[test]
fn prettier_plugins_add_languages_but_remove_no_import() {
    let config = r#"{"plugins":["@prettier/plugin-xml","prettier-plugin-organize-imports"]}"#;
    let repo = Repo::new(
        "prettier @prettier/plugin-xml prettier-plugin-organize-imports",
        &[(".prettierrc", config)],
    );
    check(
        &repo,
        "prettier",
        "node prettier/bin/prettier.cjs --write FILE",
        &[("a.xml", "<a   b=\"1\"/>")],
        Some("<a></b"),
    );
    assert_eq!(repo.format("notes.txt", "a   b"), "a   b");
    let sorted = repo.format("a.ts", "import {b} from './b'\nimport {a} from './a'\n");
    assert_eq!(sorted, "import { a } from \"./a\";\nimport { b } from \"./b\";\n");
}

#[test]
fn biome() {
    let repo = Repo::new(
        "@biomejs/biome",
        &[("biome.json", r#"{"formatter":{"indentWidth":3,"indentStyle":"space"}}"#)],
    );
    check(
        &repo,
        "biome",
        "node @biomejs/biome/bin/biome format --write FILE",
        &web_files(),
        Some(BROKEN_SCRIPT),
    );
    assert_eq!(repo.format("a.html", "<p   >a</p>"), "<p   >a</p>");
    repo.write(
        "app/biome.json",
        r#"{"extends":"//","javascript":{"formatter":{"quoteStyle":"single"}}}"#,
    );
    assert_eq!(repo.format("app/a.js", "if(a){b(\"c\")}"), "if (a) {\n   b('c');\n}\n");
    check_broken_config(&repo, ("biome.json", "{\"formatter\": [}"), "a.js");
}

#[test]
fn biome_1_may_not_replace_symbols() {
    let repo = Repo::new("@biomejs/biome=biome1", &[("biome.json", "{}")]);
    check(
        &repo,
        "biome",
        "node biome1/bin/biome format --write FILE",
        &[("a.ts", "a( 'é' )")],
        Some(BROKEN_SCRIPT),
    );
    assert_eq!(repo.format("a.md", "*  a"), "*  a");
    assert_eq!(repo.format("a.ts", SCRIPT), SCRIPT);
    assert_has(&repo.notices.said().concat(), "replaces some non-ASCII characters");
}

#[test]
fn oxfmt() {
    let repo = Repo::new(
        "oxfmt",
        &[(".oxfmtrc.json", r#"{"semi":false}"#), (".editorconfig", "[*]\nindent_size=3\n")],
    );
    let more =
        vec![("b.js", "\u{feff}a( '😀' )\r\nb( 1 )\rc( '\u{2028}' )\nd( 2 )"), ("a.toml", "a=1")];
    check(
        &repo,
        "oxfmt",
        "node oxfmt/bin/oxfmt FILE",
        &[web_files(), more].concat(),
        Some(BROKEN_SCRIPT),
    );
    check_broken_config(&repo, (".oxfmtrc.json", "{\"semi\": "), "a.js");
    check_broken_config(&repo, (".oxfmtrc.json", "{\"semi\": "), "a.js");
}

#[test]
fn dprint() {
    let plugins =
        ["typescript", "json"].map(|name| package(&format!("@dprint/{name}/plugin.wasm")));
    let config = serde_json::json!({ "indentWidth": 3, "plugins": plugins }).to_string();
    let repo = Repo::new("dprint", &[("dprint.json", &config)]);
    check(&repo, "dprint", "node dprint/bin.cjs fmt FILE", &web_files()[..2], Some(BROKEN_SCRIPT));
    assert_eq!(repo.format("a.md", "*  a"), "*  a");
    check_broken_config(&repo, ("dprint.json", "{\"plugins\": [}"), "a.js");
}

#[test]
fn dprint_downloads_nothing_but_uses_what_it_has_cached() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let requests = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&requests);
    std::thread::spawn(move || {
        let plugin = std::fs::read(package("@dprint/json/plugin.wasm")).unwrap();
        for mut stream in listener.incoming().flatten() {
            counted.fetch_add(1, Ordering::SeqCst);
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", plugin.len()).unwrap();
            stream.write_all(&plugin).unwrap();
        }
    });

    let repo = Repo::new("", &[("dprint.json", &format!(r#"{{"extends":"{url}/base.json"}}"#))]);
    let launcher = package("dprint/bin.cjs");
    let with_own_cache =
        format!("#!/bin/sh\nDPRINT_CACHE_DIR=$PWD/.cache exec node {launcher:?} \"$@\"\n");
    repo.script("node_modules/.bin/dprint", &with_own_cache);
    assert_eq!(repo.format("a.json", "[1,2]"), "[1,2]");
    repo.write("dprint.json", format!(r#"{{"plugins":["{url}/json-1.wasm"]}}"#));
    assert_eq!(repo.format("a.json", "[1,2]"), "[1,2]");
    assert_eq!(requests.load(Ordering::SeqCst), 0);
    assert_has(&repo.notices.said().concat(), "run `dprint check` once");

    let expected = repo.by_cli("node_modules/.bin/dprint fmt FILE", "a.json", "[1,2]");
    assert_eq!(repo.format("a.json", "[1,2]"), expected);
    assert_eq!((expected.as_str(), requests.load(Ordering::SeqCst)), ("[1, 2]\n", 1));
}

#[test]
fn deno() {
    let repo =
        Repo::new("deno", &[("deno.jsonc", "{ // style\n\"fmt\":{\"singleQuote\":true,},}")]);
    check(&repo, "deno", "node deno/bin.cjs fmt FILE", &web_files(), Some(BROKEN_SCRIPT));
    assert!(repo.failure("a.json", "{\"config\":}").1);
    assert!(repo.failure("a.yml", "a: [").1);
    check_broken_config(&repo, ("deno.jsonc", "{\"fmt\": [}"), "a.js");
}

#[test]
fn ruff() {
    let config =
        "[tool.ruff]\nline-length = 40\nfix = true\n[tool.ruff.format]\nquote-style = 'single'\n";
    let repo = Repo::new("ruff", &[("pyproject.toml", config)]);
    check(
        &repo,
        "ruff",
        "ruff format FILE",
        &[("a.py", PYTHON), ("a.pyi", "def f( ):\n  ...\n")],
        Some("x = (\n"),
    );
    check_broken_config(&repo, ("ruff.toml", "line-length = ["), "a.py");
}

#[test]
fn black() {
    let repo = Repo::new("black", &[("pyproject.toml", "[tool.black]\nline-length = 40\n")]);
    check(
        &repo,
        "black",
        "black FILE",
        &[("a.py", PYTHON), ("a.pyi", "def f( ):\n  ...\n")],
        Some("x = (\n"),
    );
}

#[test]
fn yapf() {
    let repo =
        Repo::new("yapf", &[("setup.cfg", "[yapf]\ncolumn_limit = 40\n"), ("ruff.toml", "")]);
    check(
        &repo,
        "yapf",
        "yapf -i FILE",
        &[("a.py", &format!("{PYTHON}s = '''a  \n'''\n"))],
        Some("x = (\n"),
    );
}

#[test]
fn rustfmt() {
    let manifest = "[package]\nname = 'a'\nedition = '2024'\n";
    let repo = Repo::new("", &[("Cargo.toml", manifest), ("rustfmt.toml", "tab_spaces = 2\n")]);
    check(
        &repo,
        "rustfmt",
        "cargo fmt",
        &[("lib.rs", "use a::{b10,b2};\nasync fn f(){g( );}")],
        Some("fn ("),
    );
    check_broken_config(&repo, ("rustfmt.toml", "tab_spaces = ["), "a.rs");
}

#[test]
fn rustfmt_takes_the_edition_of_the_crate_and_leaves_child_modules() {
    let inherits = "[package]\nname = 'a'\nedition.workspace = true\n";
    let repo = Repo::new(
        "",
        &[
            ("ws/Cargo.toml", "[workspace.package]\nedition = '2021'\n"),
            ("ws/new/Cargo.toml", inherits),
            ("ws/new/child.rs", "fn  child(){}"),
            ("ws/old/Cargo.toml", "[package]\nname = 'old'\n"),
            ("beside/Cargo.toml", &format!("{inherits}workspace = '../ws'\n")),
        ],
    );
    assert_eq!(
        repo.format("ws/new/lib.rs", "mod child;async fn f(){}"),
        "mod child;\nasync fn f() {}\n"
    );
    assert_eq!(repo.read("ws/new/child.rs"), "fn  child(){}");
    assert_eq!(repo.format("beside/lib.rs", "async fn f(){}"), "async fn f() {}\n");
    assert_eq!(repo.format("ws/old/lib.rs", "fn async(){}"), "fn async() {}\n");
    assert_has(&repo.failure("ws/old/lib.rs", "fn (").0, "--> ws/old/lib.rs:1:");
}

#[test]
fn rustfmt_downloads_no_toolchain() {
    let repo = Repo::new(
        "",
        &[("Cargo.toml", ""), ("rust-toolchain.toml", "[toolchain]\nchannel = '1.60.0'\n")],
    );
    // `cargo test` pins its own toolchain, which a real session does not.
    let rustfmt = which::which("rustfmt").unwrap();
    let script =
        format!("#!/bin/sh\nunset RUSTUP_TOOLCHAIN\nexec '{}' \"$@\"\n", rustfmt.display());
    repo.script(".venv/bin/rustfmt", &script);
    assert_eq!(repo.format("a.rs", "fn  f(){}"), "fn  f(){}");
    assert_has(&repo.notices.said().concat(), "not installed for this project's toolchain");
}

#[test]
fn gofmt() {
    let repo = Repo::new("gofmt", &[("go.mod", "module a\n")]);
    check(
        &repo,
        "gofmt",
        "gofmt -w FILE",
        &[("a.go", "package a\nimport \"os\"\nfunc f( ){x:=1}\n")],
        Some("package a\nfunc {"),
    );
}

#[test]
fn clang_format() {
    let repo = Repo::new("clang-format", &[(".clang-format", "Language: Cpp\nIndentWidth: 3\n")]);
    check(
        &repo,
        "clang-format",
        "clang-format -i FILE",
        &[("a.cpp", "int f( ){g();return 1;}\n"), ("a.h", "int  f();\n")],
        None,
    );
    assert_has(&repo.choice("A.java", "class A{}"), "no config");
}

#[test]
fn shfmt() {
    let config = "[*]\nindent_style = space\nindent_size = 3\nspace_redirects = true\n";
    let repo = Repo::new("shfmt", &[(".editorconfig", config)]);
    let files =
        [("a.sh", "if a;then\nb>c\nfi\n"), ("deploy", "#!/usr/bin/env bash\na=( 1   2 )\n")];
    check(&repo, "shfmt", "shfmt -w FILE", &files, Some("if a; then"));
}

#[test]
fn stylua() {
    let repo = Repo::new(
        "@johnnymorganz/stylua-bin",
        &[(".stylua.toml", "indent_type = 'Spaces'\nindent_width = 3\n")],
    );
    check(
        &repo,
        "stylua",
        "node @johnnymorganz/stylua-bin/run.js FILE",
        &[("a.lua", "if a then b( 'c' ) end")],
        Some("local = ="),
    );
    check_broken_config(&repo, (".stylua.toml", "indent_width = ["), "a.lua");
}

#[test]
fn taplo() {
    let repo = Repo::new("@taplo/cli", &[("taplo.toml", "[formatting]\nalign_entries = true\n")]);
    check(
        &repo,
        "taplo",
        "node @taplo/cli/dist/cli.js fmt FILE",
        &[("a.toml", "a=1\nbbb='é'")],
        Some("a=="),
    );
}

#[test]
fn a_script_parser_for_all_files_is_kept_from_other_languages() {
    let repo = Repo::new("prettier", &[(".prettierrc", r#"{"parser":"typescript"}"#)]);
    assert_eq!(repo.format("a.js", "a=1"), "a = 1;\n");
    for (name, text) in [("a.yaml", "a: 1\n"), ("a.md", "# A\n"), ("a.json", "[1]\n")] {
        assert_eq!(repo.format(name, text), text);
    }
}
