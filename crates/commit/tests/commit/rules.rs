//! Which subjects pass without a commitlint config.

use serde_json::json;
use toolrail_process::Cancel;

use crate::support::{BAD, Repo};

fn broken(repo: &Repo, subject: &str) -> Vec<String> {
    repo.subject(subject).map(|objection| objection.rules).unwrap_or_default()
}

fn repo_with_history(conforming: usize, other: usize) -> Repo {
    let repo = Repo::new();
    // The first commit, which made the repository, conforms.
    let subjects = [vec!["fix: a leak"; conforming - 1], vec!["net: fix a leak"; other]].concat();
    for subject in subjects {
        repo.sandbox.git(&["commit", "-q", "--allow-empty", "-m", subject]);
    }
    repo
}

#[test]
fn c19_c20_cw16_conventional_subjects_pass() {
    let repo = Repo::new();
    let types = "feat fix docs style refactor perf test build ci chore revert merge".split(' ');
    let others = [
        "feat(scan)!: x",
        "chore(deps/dev): x",
        "fix(@acme/ui): x",
        "feat(api,cli): x",
        "feat(登录): 修复",
    ];
    let long = format!("fix: {}", "Long. ".repeat(100));
    for subject in
        types.map(|kind| format!("{kind}: x")).chain(others.map(String::from)).chain([long])
    {
        assert_eq!(broken(&repo, &subject), [""; 0], "{subject}");
    }
}

#[test]
fn c21_other_subjects_do_not() {
    let repo = Repo::new();
    for subject in
        ["update", "Feat: x", "feat : x", "feat:", "feat:x", "feat(): x", "feat:  x", "Revert it"]
    {
        assert!(repo.subject(subject).is_some(), "{subject}");
    }
}

#[test]
fn cw13_subjects_that_git_writes_pass_unless_the_settings_forbid_them() {
    let (usual, strict) = (Repo::new(), Repo::new().set(json!({ "allowGenerated": false })));
    for subject in [
        "fixup! feat: x",
        "squash! x",
        "amend! x",
        "Revert \"feat: x\"",
        "Reapply \"x\"",
        "Merge branch 'main' into feature",
        "Merge remote-tracking branch 'origin/main'",
        "Merge tag 'v1'",
        "Merge tags 'v1' and 'v2'",
        "Merge ../other",
        "Merge https://example.com/a/b into next",
        "Merge pull request #4 from a/b",
    ] {
        assert!(usual.subject(subject).is_none(), "{subject}");
        assert!(strict.subject(subject).is_some(), "{subject}");
    }
    for subject in ["Merge loaders", "Merge ./a and ./b", "Merge a/b"] {
        assert!(usual.subject(subject).is_some(), "{subject}");
    }
}

#[test]
fn cw19_types_scopes_length_and_the_off_switch() {
    let repo = Repo::new()
        .set(json!({ "types": ["deps", "hot-fix"], "scopes": ["a", "b"], "maxHeaderLength": 14 }));
    assert_eq!(broken(&repo, "deps(a,b): xyz"), [""; 0]);
    assert_eq!(broken(&repo, "hot-fix: x"), [""; 0]);
    assert_eq!(
        broken(&repo, "feat(c): too long"),
        ["type-enum", "scope-enum", "header-max-length"]
    );
    assert!(repo.judge().explain().contains(&"type-enum: always deps, hot-fix".to_owned()));
    assert!(repo.set(json!({ "enabled": false })).subject(BAD).is_none());
}

#[test]
fn cw19_auto_stands_back_from_another_convention_and_says_so_once() {
    let repo = repo_with_history(3, 16);
    assert!(repo.subject(BAD).is_some(), "19 commits are too few to tell");
    repo.sandbox.commit("net: fix a leak");
    assert!(repo.subject(BAD).is_none());
    assert!(repo.subject("net: again").is_none());
    assert!(matches!(&repo.notices()[..], [only] if only.contains("commitLint.mode")));
    assert!(repo.judge().explain().iter().any(|line| line.contains("another convention")));

    let repo = repo.set(json!({ "mode": "always" }));
    assert!(repo.subject(BAD).is_some());
    let repo = repo.set(json!({}));
    repo.sandbox.write(".commitlintrc", "extends: '@commitlint/config-conventional'");
    assert!(repo.subject(BAD).is_some());
    assert!(repo_with_history(4, 16).subject(BAD).is_some(), "a fifth conform");
}

#[test]
fn the_convention_is_that_of_the_history_and_not_of_the_reflog() {
    let repo = repo_with_history(1, 20);
    repo.sandbox.git(&["switch", "-qc", "topic"]);
    (0..10).for_each(|_| repo.sandbox.commit("fix: a leak"));
    assert!(repo.subject(BAD).is_some());
    repo.sandbox.git(&["switch", "-q", "main"]);
    assert!(repo.subject(BAD).is_none());
    // As in a fresh clone.
    std::fs::remove_dir_all(repo.sandbox.path(".git/logs")).unwrap();
    assert!(repo.subject(BAD).is_none());
    repo.sandbox.git(&["switch", "-q", "topic"]);
    assert!(repo.subject(BAD).is_some());
}

#[test]
fn a_subject_that_the_person_quoted_is_theirs() {
    let judge = Repo::new();
    let blocks = |prompt: &str| {
        judge
            .judge()
            .judge_command("git commit -m 'first go'", prompt, &Cancel::default())
            .is_some()
    };
    for prompt in [
        "commit as \"first go\"",
        "use 'first go'.",
        "`first go`",
        "“first go”",
        "「first go」",
        "\"first go\n\nbody\"",
    ] {
        assert!(!blocks(prompt), "{prompt}");
    }
    for prompt in ["commit this first go", "call it \"first good try\"", "\"my first go\""] {
        assert!(blocks(prompt), "{prompt}");
    }
}
