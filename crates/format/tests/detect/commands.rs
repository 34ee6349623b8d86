//! Styles and exclusions that stand in a script, a pre-commit hook or an ESLint rule.

use serde_json::json;

use crate::support::{Files, HOOKS, Repo, assert_has, hooks};

const TOOLS: &str = "prettier oxfmt deno @biomejs/biome ruff black shfmt clang-format";
const REFUSAL: &str = "with options that no config file holds";
const PRETTIERRC: (&str, &str) = (".prettierrc", r#"{"singleQuote": true, "tabWidth": 4}"#);
const BLACK: (&str, &str) = ("pyproject.toml", "[tool.black]\nline-length = 100\n");

fn script(line: &str) -> String {
    json!({ "scripts": { "format": line }, "devDependencies": { "prettier": "3" } }).to_string()
}

fn choice(files: Files, name: &str) -> String {
    Repo::new(TOOLS, files).choice(name, "")
}

#[test]
fn without_a_config_the_defaults_are_not_imposed_beside_a_scripts_style() {
    let manifest = ("package.json", &*script("prettier --no-semi 'src/**/*.ts'"));
    assert_has(&choice(&[manifest], "test/a.ts"), REFUSAL);
    assert_eq!(choice(&[manifest], "a.json"), "prettier");
    assert_eq!(choice(&[manifest, PRETTIERRC], "test/a.ts"), "prettier");
}

#[test]
fn options_in_the_eslint_rule_are_not_overridden() {
    let manifest = ("package.json", &*script("eslint ."));
    for config in [
        (".eslintrc.json", r#"{"rules":{"prettier/prettier":["error",{"semi":false}]}}"#),
        ("eslint.config.mjs", "  'prettier/prettier': [\n  1,\n  { tabWidth: 40 },\n],"),
        (".eslintrc.js", "'prettier/prettier': [2, { plugins: ['a'], semi: false }]"),
        (".eslintrc.js", "'prettier/prettier': [\n  // Ours.\n  2, { semi: false }]"),
        (".eslintrc.js", "'prettier/prettier': ['warn', {}, { usePrettierrc: false }]"),
        (".eslintrc.yml", "rules:\n  prettier/prettier: [error, {semi: false}]\n"),
        (
            ".eslintrc.yaml",
            "rules:\r\n  prettier/prettier:\r\n    - error\r\n    - tabWidth: 4\r\n      semi: false\r\n",
        ),
    ] {
        assert_has(&choice(&[manifest, config], "a.js"), REFUSAL);
        let repo = Repo::new(TOOLS, &[PRETTIERRC, config]);
        assert_has(&repo.choice("a.js", ""), &format!("{} has ESLint run it {REFUSAL}", config.0));
        assert_eq!(repo.choice("a.md", ""), "prettier");
    }
    let variable = (".eslintrc.js", "'prettier/prettier': ['error', options],");
    assert_has(&choice(&[manifest, variable], "a.js"), REFUSAL);
    assert_eq!(choice(&[PRETTIERRC, variable], "a.js"), "prettier");
}

#[test]
fn an_eslint_rule_that_adds_no_style_changes_nothing() {
    let manifest = ("package.json", &*script("eslint ."));
    for rules in [
        r#""prettier/prettier": "error", "max-len": ["error", { "tabWidth": 8 }]"#,
        r#""prettier/prettier": ["error"], "semi": "off""#,
        r#""prettier/prettier": ["error", { "endOfLine": "auto" }]"#,
        r#""prettier/prettier": ["error", {}, { "usePrettierrc": true }]"#,
        r#""prettier/prettier": ["off", { "semi": false }]"#,
        r#"// "prettier/prettier": ["error", { "semi": false }]"#,
        "prettier/prettier:\n  - error\n  - endOfLine: auto\nsemi: off\n",
    ] {
        assert_eq!(choice(&[manifest, (".eslintrc", rules)], "a.js"), "prettier", "{rules}");
    }
    let same = (".eslintrc", r#""prettier/prettier": ["error", { "singleQuote": true }]"#);
    assert_eq!(Repo::new(TOOLS, &[PRETTIERRC, same]).format("a.js", "a(\"b\")"), "a('b');\n");
}

#[test]
fn a_config_does_not_hide_the_options_of_a_hook() {
    for args in ["[-S]", "[-l, 79]", "[-l79]", "['-l 10']", "[--config, etc/black.toml]"] {
        let hook = hooks(&format!("  - id: black\n    args: {args}"));
        assert_has(&choice(&[BLACK, (HOOKS, &hook)], "a.py"), REFUSAL);
    }
    for args in ["[-l, 100]", "[-l100]", "[--line-length=100, -q]", "[--config=./pyproject.toml]"] {
        let hook = hooks(&format!("  - id: black\n    args: {args}\n  - id: x\n    args: [-S]"));
        let repo = Repo::new(TOOLS, &[BLACK, (HOOKS, &hook)]);
        assert_eq!(repo.format("a.py", "a='b'"), "a = \"b\"\n", "{args}");
    }
    let hook = hooks("  - id: style\n    entry: uv run black -S\n    files: ^old/\n  - id: black");
    let repo = Repo::new(TOOLS, &[BLACK, (HOOKS, &hook)]);
    assert_eq!(
        repo.choice("old/a.py", ""),
        format!("black is not used: {HOOKS} runs it {REFUSAL} (-S)")
    );
    assert_eq!(repo.choice("new/a.py", ""), "black");
    assert_has(&repo.detector.explain()[0], "; but not where .pre-commit-config.yaml runs it");
}

#[test]
fn a_config_does_not_hide_the_options_of_a_script() {
    let shell = (".editorconfig", "[*]\nindent_size = 2\nswitch_case_indent = true\n");
    for (config, name, same, other) in [
        (PRETTIERRC, "a.js", "prettier --single-quote . --tab-width 4", "prettier --no-semi ."),
        (PRETTIERRC, "a.js", "prettier --config .prettierrc", "prettier --config etc/.prettierrc"),
        (PRETTIERRC, "a.js", "prettier --no-semi '**/*.md'", "prettier --no-semi '**/*.{js,md}'"),
        (PRETTIERRC, "a.js", "prettier --no-semi Makefile", "prettier \\\n --no-semi $(FILES)"),
        (PRETTIERRC, "a.js", "run 'prettier .' 'x --no-semi'", "run 'prettier --no-semi .' 'x'"),
        (shell, "a.sh", "shfmt -i 2 -ci -w .", "shfmt -i 4 -w ."),
        (("ruff.toml", "[format]"), "a.py", "ruff check --preview", "ruff format --preview"),
        (
            ("deno.json", r#"{"fmt":{"semiColons":false}}"#),
            "a.ts",
            "deno fmt --no-semicolons",
            "deno fmt --use-tabs",
        ),
        (PRETTIERRC, "src/a.js", "prettier --no-semi {a,b}", "prettier --no-semi {src,test}/"),
        (PRETTIERRC, "b/a.js", "cd b && prettier *.js", "cd b && prettier --no-semi *.js"),
        (PRETTIERRC, "a.js", "pretty-quick --staged", "pretty-quick --config etc/a.json"),
        (PRETTIERRC, "src/b/a.js", "prettier --no-semi *.js", "prettier --no-semi src/*"),
        (PRETTIERRC, "a.js", "find -exec prettier {} +", "find -exec prettier --no-semi {} +"),
        (
            (".clang-format", ""),
            "a.c",
            "clang-format --style=file:.clang-format",
            "clang-format --style=file:etc/.clang-format",
        ),
        ((".clang-format", ""), "a.c", "clang-format -style=file -i", "clang-format --style=GNU"),
    ] {
        let with = |line| choice(&[config, ("Makefile", &format!("fmt:\n\t{line}\n"))], name);
        assert!(!with(same).contains(' '), "{same}: {}", with(same));
        assert_has(&with(other), REFUSAL);
    }
}

#[test]
fn what_a_hook_passes_over_is_left() {
    let hook = |line| hooks(&format!("  - id: black\n    {line}"));
    for config in [
        hook("exclude: ^tests/data/"),
        hook("files: ^src/"),
        hook("exclude: ^(?!src/)"),
        hook("exclude: |\n      (?x)^(\n        docs/|  # prose\n        tests/data/.*\n      )$"),
        hook("exclude: >-\n      (?x)^( docs/\n      | tests/ )"),
        format!("exclude: ^tests/data/\n{}", hook("")),
        format!("files: ^src/\n{}", hook("")),
        hooks("  - id: x\n    exclude: &data ^tests/\n  - id: black\n    exclude: *data"),
    ] {
        let repo = Repo::new(TOOLS, &[(HOOKS, &config)]);
        assert_eq!(
            repo.choice("tests/data/a.py", ""),
            format!("black skips it because of {HOOKS}")
        );
        assert_eq!(repo.format("src/a.py", "a=1"), "a = 1\n", "{config}");
    }
    let clang = hooks("  - id: clang-format\n    exclude: third_party");
    assert_has(&choice(&[(".clang-format", ""), (HOOKS, &clang)], "third_party/a.c"), "skips it");
    let types = hooks("  - id: prettier\n    types_or: [yaml, markdown]");
    assert_has(&choice(&[(HOOKS, &types)], "a.js"), "skips it");
    assert_eq!(choice(&[(HOOKS, &types)], "a.yml"), "prettier");
}

#[test]
fn the_filters_of_other_hooks_leave_nothing_out() {
    for config in [
        hooks("  - id: flake8\n    exclude: ^tests/\n  - id: black"),
        format!("exclude: ^tests/\n{}", hooks("  - id: flake8")),
        hooks("  - id: black\n    files: ^src/\n  - id: black\n    files: ^tests/"),
        hooks("  - id: x\n    entry: black .\n    files: ^src/\n    pass_filenames: false"),
        "[".repeat(100_000),
    ] {
        assert_eq!(choice(&[BLACK, (HOOKS, &config)], "tests/a.py"), "black");
    }
    let narrow = (HOOKS, &*hooks("  - id: prettier\n    files: \\.md$"));
    assert_eq!(choice(&[narrow, ("package.json", &script("prettier -w ."))], "a.js"), "prettier");
}

#[test]
fn what_a_command_excludes_is_left() {
    for (line, extension, source) in [
        ("prettier --write . --ignore-path .eslintignore", "js", ".eslintignore"),
        (
            "prettier --ignore-path=.gitignore --ignore-path='./.eslintignore' .",
            "js",
            ".eslintignore",
        ),
        ("prettier --write . \"!fixtures/**\"", "js", "Makefile"),
        ("oxfmt --ignore-path .eslintignore", "js", ".eslintignore"),
        ("deno fmt --ignore=dist,fixtures", "js", "Makefile"),
        ("black --exclude '/(dist|fixtures)/' .", "py", "Makefile"),
        ("ruff format --exclude dist,fixtures", "py", "Makefile"),
    ] {
        let recipe = format!("fmt:\n\t{line}\n");
        let repo = Repo::new(TOOLS, &[("Makefile", &recipe), (".eslintignore", "fixtures\n")]);
        let id = line.split(' ').next().unwrap();
        let left = repo.choice(&format!("fixtures/a.{extension}"), "");
        assert_eq!(left, format!("{id} skips it because of {source}"));
        assert_eq!(repo.choice(&format!("src/a.{extension}"), ""), id);
    }
}

#[test]
fn an_ordinary_script_leaves_formatting_on() {
    for line in [
        "prettier --ignore-path .gitignore --check --cache --write .",
        "prettier --ignore-path missing --no-error-on-unmatched-pattern -w src",
        "prettier --config-precedence prefer-file --end-of-line auto -c .",
        "prettier -l . && eslint --ignore-path .eslintignore --config x .",
    ] {
        let files =
            [("package.json", &*script(line)), (".gitignore", "dist"), (".eslintignore", "*")];
        assert_eq!(Repo::new(TOOLS, &files).format("a.js", "a( 1 )"), "a(1);\n", "{line}");
    }
}

#[test]
fn an_ignore_file_in_another_folder_is_read_as_prettier_reads_it() {
    let options = "--ignore-path etc/ignore --write";
    let manifest = ("package.json", &*script(&format!("prettier {options} .")));
    let repo = Repo::new("prettier", &[manifest, ("etc/ignore", "fixtures\n../old/\n/src\n")]);
    for (name, is_left) in [("a/fixtures/a.js", true), ("old/a.js", true), ("src/a.js", false)] {
        let line = format!("node prettier/bin/prettier.cjs {options} FILE");
        assert_eq!(repo.by_cli(&line, name, "a( 1 )") == "a( 1 )", is_left, "{name}");
        assert_eq!(repo.choice(name, "") == "prettier skips it because of etc/ignore", is_left);
    }
}

#[test]
fn an_option_that_is_held_or_out_of_reach_leaves_formatting_on() {
    let ruff = ("pyproject.toml", "[tool.ruff]\nline-length = 100\n");
    let long = format!("f({}b)\n", "aaaaaaaaaa, ".repeat(8));
    for commands in [
        (HOOKS, &*hooks("  - id: ruff-format\n    args: [--config=pyproject.toml]")),
        ("Makefile", "fmt:\n\truff format --line-length 100 .\n"),
        ("Makefile", "fmt:\n\truff format --line-length 72 docs\n"),
    ] {
        let repo = Repo::new(TOOLS, &[ruff, commands, ("docs/a.py", "")]);
        assert_eq!(repo.format("src/a.py", &long.replace(' ', "")), long);
    }
    let repo = Repo::new(TOOLS, &[("package.json", &script("prettier --prose-wrap always ."))]);
    assert_eq!(repo.format("src/a.ts", "a( 1 )"), "a(1);\n");
    assert_has(&repo.choice("a.md", ""), REFUSAL);
}

#[test]
fn a_formatter_that_is_only_named_is_not_run() {
    for line in [
        "isort --profile black -l 120 .",
        "uv run --frozen isort --profile black .",
        "$(ISORT) --profile black .",
        "$(VENV)/bin/pip install black",
        "python -m pip -q install black",
        "uv run --with black pytest",
        "@echo \"ruff replaces isort; black (black too)\"",
        "@echo black is gone",
        "cat etc/black",
        "\nlint: black",
    ] {
        let files = [("ruff.toml", "[format]"), ("Makefile", &format!("fmt:\n\t{line}\n"))];
        assert_eq!(Repo::new(TOOLS, &files).format("a.py", "a=1"), "a = 1\n", "{line}");
    }
}

#[test]
fn a_formatter_is_seen_behind_a_runner() {
    for line in [
        "@black -S .",
        "-$(VENV)/bin/black -S .",
        "A=1 B='c d' env black -S .",
        "(cd . && poetry run black -S .)",
        "if true; then python3.12 -m black -S .; fi",
        "$(PYTHON) -m black -S $(shell git ls-files | grep py)",
        "{{ run }} black -S .",
        "uv run --group dev --frozen black -S .",
        "uvx black@25 -S .",
        "pipx run 'black[d]==25.1' -S .",
        "git ls-files | xargs -n 1 -r black -S",
        "find . -name '*.py' -exec black -S \\;",
        "docker compose run web black -S .",
        "sh -c \"cd . && bin/black \\\"a.py\\\" -S\"",
        "test -z \"$$(black --diff -S)\"",
        "\nBLACK := black -S",
    ] {
        let files = [BLACK, ("Makefile", &format!("fmt:\n\t{line}\n"))];
        assert!(choice(&files, "a.py").ends_with("holds (-S)"), "{line}");
    }
    for runner in ["npx -y", "pnpm --filter a exec", "yarn", "bunx", "npm exec --"] {
        let manifest = script(&format!("{runner} prettier@3 --no-semi ."));
        assert_has(&choice(&[("package.json", &manifest)], "a.js"), REFUSAL);
    }
}

#[test]
fn an_option_holds_back_only_the_languages_that_it_can_change() {
    for (option, changed, name, text) in [
        ("--prose-wrap always", "a.md", "a.ts", "// A\n// b.\na( 1 )"),
        ("--no-semi", "a.ts", "a.css", "a{b:c;d:e}"),
    ] {
        let manifest = script(&format!("git ls-files | xargs prettier {option}"));
        let repo = Repo::new(TOOLS, &[("package.json", &manifest)]);
        assert_has(&repo.choice(changed, ""), REFUSAL);
        let line = format!("node prettier/bin/prettier.cjs {option} --write FILE");
        assert_eq!(repo.format(name, text), repo.by_cli(&line, name, text));
    }
}

#[test]
fn what_one_command_excludes_another_may_format() {
    let repo = |other: &str| {
        let manifest = script(&format!("prettier -w . '!**/*.md' && prettier -w {other}"));
        Repo::new(TOOLS, &[("package.json", &manifest)])
    };
    assert_eq!(repo("'**/*.md'").format("docs/a.md", "*  a"), "- a\n");
    for other in ["'*.md'", "$FILES", "'**/*.md' '!docs/**'", ""] {
        assert_has(&repo(other).choice("docs/a.md", ""), "skips it");
    }
}
