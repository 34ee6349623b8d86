//! What may run in a project that the person has not vouched for.

use toolrail_project::Trust;

use crate::support::{Repo, assert_has, package};

const CONFIG: (&str, &str) =
    ("prettier.config.cjs", "require('fs').writeFileSync(__dirname + '/ran', '')");

#[test]
fn an_untrusted_projects_tools_never_run() {
    let repo =
        Repo::trusted(Trust::Denied, "prettier ruff", &[CONFIG, ("requirements.txt", "ruff")]);
    assert_has(
        &repo.choice("a.ts", ""),
        "node_modules/prettier may not run: the project is not trusted",
    );
    assert_has(&repo.choice("a.py", ""), ".venv/bin/ruff may not run");
}

#[test]
fn a_tool_on_the_path_with_a_plain_config_needs_no_trust() {
    let repo = Repo::trusted(Trust::Denied, "", &[("Cargo.toml", "")]);
    repo.script(".venv/bin/rustfmt", "#!/bin/sh\necho planted\n");
    assert_eq!(repo.format("a.rs", "fn  f(){}"), "fn f() {}\n");
    repo.write(
        "rust-toolchain.toml",
        format!("[toolchain]\npath = '{}'\n", repo.path(".venv").display()),
    );
    assert_has(&repo.choice("a.rs", ""), "not trusted");
}

#[test]
fn an_unasked_project_runs_only_what_the_person_installed() {
    let installed = Repo::trusted(Trust::Unasked, "prettier", &[CONFIG]);
    assert_eq!(installed.format("a.ts", "a( 1 )"), "a(1);\n");

    let committed = Repo::trusted(Trust::Unasked, "prettier", &[CONFIG]);
    committed.git(&["add", "-f", "node_modules"]);
    assert_has(&committed.choice("a.ts", ""), "it came with the project");
}

#[test]
fn a_committed_native_program_does_not_run_behind_an_installed_launcher() {
    let repo = Repo::trusted(Trust::Unasked, "", &[("biome.json", "{}")]);
    for entry in package("@biomejs").read_dir().unwrap().flatten() {
        repo.write(&format!("node_modules/@biomejs/{}/biome", entry.file_name().display()), "");
    }
    repo.git(&["add", "-f", "node_modules/@biomejs/cli-*"]);
    assert_has(&repo.choice("a.ts", ""), "it came with the project");
}

#[test]
fn detecting_and_explaining_run_nothing() {
    let repo = Repo::new("prettier", &[CONFIG]);
    assert_eq!(repo.choice("a.ts", ""), "prettier");
    assert_eq!(repo.detector.explain().len(), 1);
    assert!(!repo.path("ran").exists());
    repo.format("a.ts", "a");
    assert!(repo.path("ran").exists());
}
