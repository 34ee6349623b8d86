//! Which formatter the evidence leads to.

use toolrail_format::detect::Detector;
use toolrail_testkit::Sandbox;

use crate::support::{Files, HOOKS, Repo, assert_has, hooks, package, project};

const TOOLS: &str = "prettier @biomejs/biome oxfmt dprint deno @taplo/cli ruff black shfmt";
const NONE: &str = "no config or dependency";
const PRETTIERRC: (&str, &str) = (".prettierrc", "{}");
const BIOME_FORMATS: (&str, &str) = ("biome.json", r#"{"formatter":{"enabled":true}}"#);
const NEEDS_PRETTIER: (&str, &str) = ("package.json", r#"{"devDependencies":{"prettier":"3"}}"#);

#[track_caller]
fn assert_choice(files: Files, name: &str, expected: &str) {
    let choice = Repo::new(TOOLS, files).choice(name, "");
    assert!(
        choice == expected || (expected.contains(' ') && choice.contains(expected)),
        "{choice}"
    );
}

#[test]
fn an_installed_tool_is_no_evidence() {
    for name in ["a.ts", "a.py", "a.rs", "a.sh", "a.toml"] {
        assert_choice(
            &[("package.json", "{}"), (".editorconfig", "[*]\nindent_size = 2\n")],
            name,
            NONE,
        );
    }
    assert_choice(&[PRETTIERRC], "a.py", NONE);
}

#[test]
fn a_manifest_entry_is_evidence() {
    assert_choice(&[NEEDS_PRETTIER], "a.ts", "prettier");
    assert_choice(&[("package.json", "\u{feff}{\r\n\"prettier\": {}}")], "a.ts", "prettier");
    assert_choice(
        &[("package.json", r#"{"devDependencies":{"eslint-config-prettier":"9"}}"#)],
        "a.ts",
        NONE,
    );
    assert_choice(
        &[("pyproject.toml", "[dependency-groups]\ndev = ['ruff>=0.5']")],
        "a.py",
        "ruff",
    );
    assert_choice(
        &[("pyproject.toml", "[tool.poetry.group.dev.dependencies]\nblack = '*'")],
        "a.py",
        "black",
    );
    assert_choice(&[("requirements-dev.txt", "pytest\r\nBlack[d]==26.1\r\n")], "a.py", "black");
    assert_choice(&[("requirements.txt", "blacksheep\nblack-scholes\n")], "a.py", NONE);
}

#[test]
fn evidence_of_formatting_beats_presence() {
    assert_choice(&[("pyproject.toml", "[tool.ruff]\n[tool.black]\n")], "a.py", "black");
    assert_choice(&[("ruff.toml", ""), ("requirements.txt", "black")], "a.py", "black");
    assert_choice(&[("ruff.toml", "[format]"), ("requirements.txt", "black")], "a.py", "ruff");
    assert_choice(&[("ruff.toml", ""), (HOOKS, &hooks("  - id: black\n"))], "a.py", "black");
    assert_choice(
        &[("requirements.txt", "black"), (HOOKS, &hooks("  - id: ruff-format\n"))],
        "a.py",
        "ruff",
    );
    assert_choice(
        &[("ruff.toml", ""), ("pyproject.toml", "[tool.autopep8]")],
        "a.py",
        "ruff does not format here",
    );
    assert_choice(&[PRETTIERRC, ("biome.json", r#"{"linter":{}}"#)], "a.ts", "prettier");
    assert_choice(&[PRETTIERRC, ("deno.json", "{}")], "a.ts", "prettier");
    assert_choice(&[NEEDS_PRETTIER, BIOME_FORMATS], "a.ts", "biome");
    assert_choice(
        &[("biome.json", r#"{"formatter":{"enabled":false}}"#)],
        "a.ts",
        "biome does not format",
    );
}

#[test]
fn a_tie_formats_nothing() {
    let tie = "prettier (.prettierrc is there) and biome (biome.json has `formatter`) have equal";
    assert_choice(&[PRETTIERRC, BIOME_FORMATS], "a.ts", tie);
    assert_choice(
        &[("pyproject.toml", "[tool.ruff.format]\n[tool.black]\n")],
        "a.py",
        "equal evidence",
    );
}

#[test]
fn formatters_share_a_project_by_language() {
    assert_choice(&[PRETTIERRC, BIOME_FORMATS], "a.md", "prettier");
    let dprint = ("dprint.json", r#"{"plugins":["https://plugins.dprint.dev/toml-0.6.2.wasm"]}"#);
    assert_choice(&[PRETTIERRC, dprint], "a.ts", "prettier");
    assert_choice(&[PRETTIERRC, dprint], "a.toml", "dprint");
    assert_choice(&[(".oxfmtrc.json", "{}"), ("taplo.toml", "")], "a.toml", "taplo");
    assert_choice(
        &[(".prettierrc", "plugins: [prettier-plugin-svelte]"), BIOME_FORMATS],
        "a.svelte",
        "prettier",
    );
}

#[test]
fn the_nearest_config_wins_in_a_monorepo() {
    let repo = Repo::new(
        TOOLS,
        &[
            PRETTIERRC,
            ("pyproject.toml", "[tool.black]"),
            ("biome/biome.json", "{}"),
            ("ox/.oxfmtrc.json", "{}"),
            ("lints/biome.json", r#"{"linter":{}}"#),
            ("lints/ruff.toml", "[lint]"),
            ("ruff/ruff.toml", ""),
            ("plain/package.json", r#"{"devDependencies":{"oxfmt":"1"}}"#),
        ],
    );
    for (name, id) in [
        ("biome/src/a.ts", "biome"),
        ("ox/a.ts", "oxfmt"),
        ("lints/a.ts", "prettier"),
        ("lints/a.py", "black"),
        ("ruff/a.py", "ruff"),
        ("plain/a.ts", "prettier"),
    ] {
        assert_eq!(repo.choice(name, ""), id, "{name}");
    }
}

#[test]
fn a_style_that_only_a_script_knows_is_not_overridden() {
    let script = |line: &str| {
        format!(r#"{{"scripts":{{"fmt":"{line}"}},"devDependencies":{{"prettier":"3"}}}}"#)
    };
    let refusal = "with options that no config file holds";
    assert_choice(&[("package.json", &script("prettier --write --no-semi ."))], "a.ts", refusal);
    assert_choice(
        &[("package.json", &script("prettier --write . && x --config y"))],
        "a.ts",
        "prettier",
    );
    assert_choice(
        &[PRETTIERRC, ("a/package.json", &script("prettier --config ../.prettierrc"))],
        "a/a.ts",
        "prettier",
    );
    assert_choice(&[(HOOKS, &hooks("  - id: black\n    args: [-l, '120']\n"))], "a.py", refusal);
    assert_choice(
        &[(HOOKS, &hooks("  - id: black\n  - id: isort\n    args: [-l, '120']\n"))],
        "a.py",
        "black",
    );
    assert_choice(&[("Makefile", "fmt:\n\tshfmt -i 2 -w .\n")], "a.sh", refusal);
    assert_choice(&[("Makefile", "fmt:\n\tshfmt -w .\n")], "a.sh", "shfmt");
}

#[test]
fn fw14_the_search_stops_at_the_root_of_the_repository() {
    let outer = Repo::new("prettier", &[PRETTIERRC]);
    outer.write("inner/.git", "gitdir: elsewhere");
    assert_has(&outer.choice("inner/a.ts", ""), NONE);
    let detector = Detector::new(project(&outer.path("inner")), Vec::new());
    assert_has(&detector.detect(&outer.path("a.ts"), "").unwrap_err().0, "outside the project");

    let from_below = Detector::new(project(&outer.path("src")), Vec::new());
    assert_has(&from_below.detect(&outer.path("a.ts"), "").unwrap().reason, "../.prettierrc");
    let no_git = Sandbox::with(&[PRETTIERRC, ("work/a.ts", "")]);
    let detector = Detector::new(project(&no_git.path("work")), Vec::new());
    assert_has(&detector.detect(&no_git.path("work/a.ts"), "").unwrap_err().0, NONE);
}

#[test]
fn a_disabled_formatter_is_never_chosen() {
    let repo = Repo::new(TOOLS, &[PRETTIERRC, BIOME_FORMATS]);
    let detector = Detector::new(project(repo.root()), vec!["prettier".into()]);
    assert_eq!(detector.detect(&repo.path("a.ts"), "").unwrap().id, "biome");

    repo.write("pyproject.toml", "[tool.black]\n[tool.ruff.lint]\n");
    let detector = Detector::new(project(repo.root()), vec!["black".into()]);
    assert_eq!(
        detector.detect(&repo.path("a.py"), "").unwrap_err().0,
        "black is turned off in the settings"
    );
}

#[test]
fn a_formatter_in_the_manifest_must_be_installed_in_the_project() {
    let repo = Repo::new("", &[NEEDS_PRETTIER]);
    assert_has(&repo.choice("a.ts", ""), "the version in package.json is not installed");
    assert_eq!(repo.notices.said().len(), 1);
    repo.link("node_modules/prettier", package("prettier"));
    assert_eq!(repo.choice("a.ts", ""), "prettier");
}

#[test]
fn pnpm_keeps_the_native_program_beside_the_real_package() {
    let repo = Repo::new("", &[("app/biome.json", "{}")]);
    let store = "node_modules/.pnpm/biome@2/node_modules/@biomejs";
    repo.write(&format!("{store}/biome/package.json"), "{}");
    for entry in
        package("@biomejs").read_dir().unwrap().flatten().filter(|it| it.file_name() != "biome")
    {
        repo.link(&format!("{store}/{}", entry.file_name().display()), entry.path());
    }
    repo.link("app/node_modules/@biomejs/biome", repo.path(&format!("{store}/biome")));
    assert_eq!(repo.format("app/a.js", "a( 1 )"), "a(1);\n");
    assert_has(&repo.detector.detect(&repo.path("app/a.js"), "").unwrap().reason, "/@biomejs/cli-");
}

#[test]
fn a_crowded_folder_is_searched_like_any_other() {
    let repo = Repo::new("prettier", &[PRETTIERRC]);
    (0..500).for_each(|number| drop(repo.write(&format!("{number}.ts"), "")));
    assert_eq!(repo.choice("a.ts", ""), "prettier");
}

#[test]
fn a_broken_manifest_is_no_evidence() {
    let deep = "[".repeat(100_000);
    assert_choice(&[("package.json", &deep)], "a.ts", NONE);
    assert_choice(&[("pyproject.toml", &format!("a = {deep}"))], "a.py", NONE);
}

#[test]
fn explain_lists_each_formatter_with_its_evidence() {
    let repo = Repo::new("ruff", &[NEEDS_PRETTIER, ("ruff.toml", "[format]")]);
    let expected = [
        "prettier is set up (package.json depends on prettier) but is not run: the version in package.json is not installed",
        "ruff: ruff.toml has `format`; runs .venv/bin/ruff",
    ];
    assert_eq!(repo.detector.explain(), expected);
}
