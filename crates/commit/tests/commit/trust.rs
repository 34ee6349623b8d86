//! What may run.

use toolrail_project::Trust;
use toolrail_testkit::tool;

use crate::support::{BAD, Repo};

const CONFIG: &str = "require('fs').writeFileSync(__dirname + '/ran', '');
    module.exports = { extends: ['@commitlint/config-conventional'] };";

fn repo_with_script(trust: Trust) -> Repo {
    let mut repo = Repo::with(&[("commitlint.config.cjs", CONFIG)]).install_commitlint();
    repo.project.trust = trust;
    repo
}

fn has_run(repo: &Repo) -> bool {
    repo.sandbox.path("ran").exists()
}

#[test]
fn a_config_script_never_runs_in_an_untrusted_project() {
    let repo = repo_with_script(Trust::Denied);
    assert!(repo.subject(BAD).is_none());
    assert!(!has_run(&repo));
    assert!(matches!(&repo.notices()[..], [only] if only.contains("not trusted")));
}

#[test]
fn where_nobody_was_asked_it_runs_only_with_an_installed_commitlint() {
    let installed = repo_with_script(Trust::Unasked);
    assert!(installed.subject(BAD).is_some() && has_run(&installed));

    let committed = repo_with_script(Trust::Unasked);
    committed.sandbox.git(&["add", "--force", "node_modules"]);
    assert!(committed.subject(BAD).is_none() && !has_run(&committed));
}

#[test]
fn trust_does_not_reach_another_repository() {
    let repo = Repo::new().install_commitlint();
    for name in ["bare", "brings-its-own"] {
        repo.sandbox.git(&["init", "-q", name]);
        repo.sandbox.write(&format!("{name}/commitlint.config.cjs"), CONFIG);
    }
    repo.sandbox.link("brings-its-own/node_modules", tool("commit/node_modules"));
    repo.sandbox.git(&["-C", "brings-its-own", "add", "node_modules"]);
    for name in ["bare", "brings-its-own"] {
        repo.allows(&[&format!("git -C {name} commit -m x")]);
        assert!(!repo.sandbox.path(&format!("{name}/ran")).exists(), "{name}");
    }
}

#[test]
fn it_runs_for_a_commit_and_for_nothing_else() {
    let repo = repo_with_script(Trust::Granted);
    repo.allows(&["git status", "git commit --dry-run -m x", "git commit -m \"$m\""]);
    assert_eq!(
        repo.judge().explain(),
        ["rules: commitlint.config.cjs, applied by the project's commitlint"]
    );
    assert!(!has_run(&repo));

    let subject = "-x \"'; $(touch made) `touch made`";
    assert_eq!(repo.subject(subject).unwrap().subject, subject);
    assert!(has_run(&repo) && !repo.sandbox.path("made").exists());
}

#[test]
fn no_part_of_a_command_is_executed() {
    let repo = Repo::new();
    repo.sandbox.git(&["config", "alias.go", "!touch a; git commit -m x"]);
    repo.blocks("echo >b; rm old.txt; x=$(touch c); git go", "x");
    assert_eq!(repo.sandbox.git(&["status", "--porcelain"]), "");
}
