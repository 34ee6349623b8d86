//! A repository's commitlint config.

use std::process::Command;

use serde_json::{Value, json};
use toolrail_testkit::tool;

use crate::support::{BAD, Repo};

const CONVENTIONAL: &str = "@commitlint/config-conventional";
const SUBJECTS: &str = "fix: a thing|fix: A thing|fix: a thing.|fix: wait...|fix: API keys|fix: `Name` is kept|\
    fix: 'a' B|fix: 修复|fix: Éclair|fix: 2 Things|fix: a|fix:  two|fix:x|fix:|Fix: a|FIX: A|feat!: a|feat(api)!: a|odd!: a|\
    deps: a|merge: a|fix(api): a|fix(api,ui): a|fix(api, ui): a|fix(api/db): a|fix(Api): a|fix(my-api): a|\
    fix(my_api): a|fix(myApi): a|fix(): a|fix(a(b)): a|fix(api): a (b): c|(api): a|: a|update|Update Things| fix: a|\
    v1.2.3|1.2|chore(release): v1.2.3|revert this|Revert this|Merge a into b|Merge things|Merged PR 1: x|Merged a into b|Merged files|\
    fix: this description goes on for quite a while|fix: 😀😀😀😀😀😀😀😀😀😀😀😀😀";

/// Whether the real commitlint accepts each of the subjects in `repo`.
fn accepted_by_commitlint(repo: &Repo, subjects: &[&str]) -> Vec<bool> {
    let script = "
        import load from '@commitlint/load';
        import lint from '@commitlint/lint';
        const { rules, parserPreset, defaultIgnores } = await load();
        const options = { parserOpts: parserPreset?.parserOpts, defaultIgnores };
        const verdicts = JSON.parse(process.argv[1]).map((subject) => lint(subject, rules, options));
        console.log(JSON.stringify((await Promise.all(verdicts)).map((verdict) => verdict.valid)));";
    let mut node = Command::new("node");
    node.args(["--input-type=module", "--eval", script, &json!(subjects).to_string()]);
    let output = node.current_dir(repo.sandbox.root()).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn without_node(mut repo: Repo) -> Repo {
    repo.project.node = "no-such-node".into();
    repo
}

#[test]
fn cw19_data_rules_give_the_verdicts_of_commitlint() {
    let extended = |rules: Value| json!({ "extends": [CONVENTIONAL], "rules": rules });
    let configs = [
        json!({ "extends": CONVENTIONAL }),
        json!({ "extends": CONVENTIONAL, "defaultIgnores": false }),
        extended(
            json!({ "type-enum": [2, "always", ["deps", "fix"]], "subject-case": [0], "subject-full-stop": [1, "never", "."] }),
        ),
        extended(
            json!({ "scope-enum": [2, "always", ["api", "ui"]], "header-max-length": [2, "always", 30] }),
        ),
        extended(
            json!({ "scope-enum": [2, "never", ["db"]], "scope-empty": [2, "never"], "scope-case": [2, "always", "kebab-case"] }),
        ),
        extended(
            json!({ "subject-case": [2, "always", "sentence-case"], "subject-exclamation-mark": [2, "never"] }),
        ),
        json!({ "rules": { "type-enum": [2, "never", ["deps", "odd"]], "subject-min-length": [2, "always", 2] } }),
        json!({ "rules": { "header-case": [2, "always", "lower-case"], "header-full-stop": [2, "never", "."], "scope-empty": [2, "always"] } }),
    ];
    let subjects: Vec<&str> = SUBJECTS.split('|').collect();
    for config in configs {
        let repo = Repo::with(&[(".commitlintrc.json", &config.to_string())]);
        let repo = without_node(repo.install_commitlint());
        for (subject, accepted) in subjects.iter().zip(accepted_by_commitlint(&repo, &subjects)) {
            assert_eq!(repo.subject(subject).is_none(), accepted, "{subject:?} under {config}");
        }
    }
}

#[test]
fn the_usual_forms_are_read_without_node_and_as_the_commitlint_cli_reads_them() {
    let literal = "{\n  extends: ['@commitlint/config-conventional'], // the base\n  rules: { 'type-enum': [2, 'always', ['deps',]] },\n}";
    let data =
        json!({ "extends": [CONVENTIONAL], "rules": { "type-enum": [2, "always", ["deps"]] } });
    let yaml = "extends:\r\n  - '@commitlint/config-conventional'\r\nrules:\r\n  type-enum: [2, always, [deps]]\r\n";
    let typed = format!(
        "import {{ RuleConfigSeverity, type UserConfig }} from '@commitlint/types';\n\nconst config: UserConfig = {};\n\nexport default config;\n",
        literal.replace('2', "RuleConfigSeverity.Error")
    );
    for (name, text) in [
        ("package.json", json!({ "commitlint": data }).to_string()),
        (".commitlintrc", data.to_string()),
        (".commitlintrc.yml", yaml.to_owned()),
        (
            "commitlint.config.js",
            format!("'use strict';\n/** @type {{Config}} */\nmodule.exports = {literal};\n"),
        ),
        ("commitlint.config.mjs", format!("export default {literal}")),
        ("commitlint.config.ts", typed),
    ] {
        let repo = without_node(Repo::with(&[(name, &text)]).install_commitlint());
        repo.sandbox.write(".git/message", "fix: x");
        let mut cli = Command::new("node");
        cli.arg(tool("commit/node_modules/@commitlint/cli/cli.js"))
            .args(["--edit", ".git/message"]);
        let said = cli.current_dir(repo.sandbox.root()).output().unwrap().stdout;
        assert!(String::from_utf8(said).unwrap().contains("type must be one of [deps]"), "{name}");

        repo.sandbox.write(name, format!("\u{feff}{text}"));
        assert!(repo.subject("deps: x").is_none(), "{name}");
        let objection =
            repo.subject("fix: x").unwrap_or_else(|| panic!("{name}: {:?}", repo.notices()));
        assert_eq!(objection.rules, ["type-enum"]);
        assert!(objection.hint.contains(name) && objection.hint.contains("Types: deps\n"));
    }
}

#[test]
fn a_config_that_is_code_is_applied_by_the_projects_commitlint() {
    let config = "
        const types: string[] = 'deps fix'.split(' ');
        console.log('noise');
        export default {
          extends: ['@commitlint/config-angular'],
          ignores: [(message: string) => message.includes('Bot: yes')],
          rules: { 'type-enum': async () => [2, 'always', types], 'body-empty': [2, 'never'] },
        };";
    let repo = Repo::with(&[("commitlint.config.ts", config)]).install_commitlint();
    repo.allows(&[
        "git commit -m 'deps: x'; git commit -m Bump -m 'Bot: yes'; git commit -m \"deps$x\"",
    ]);
    let objection =
        repo.subject("Fix: The crash.").unwrap_or_else(|| panic!("{:?}", repo.notices()));
    assert!(objection.hint.contains("type must be one of [deps, fix] [type-enum]"));
    assert_eq!(objection.suggestion.as_deref(), Some("fix: the crash"));
    assert_eq!(repo.notices(), [""; 0]);
}

#[test]
fn unknown_rules_block_nothing_and_the_person_is_told_once() {
    for (name, text, installed, cause) in [
        (".commitlintrc.json", "{ \"rules\": ", false, "line 1"),
        (".commitlintrc.yaml", "extends: ['@acme/commits']", false, "not installed"),
        ("commitlint.config.cjs", "throw new Error('no luck')", true, "no luck"),
    ] {
        let repo = Repo::with(&[(name, text)]);
        let repo = if installed { repo.install_commitlint() } else { repo };
        assert!(repo.subject(BAD).is_none() && repo.subject("").is_none());
        let notices = repo.notices();
        assert!(
            matches!(&notices[..], [only] if only.contains(name) && only.contains(cause)),
            "{notices:?}"
        );
    }
}

#[test]
fn the_rules_are_those_of_the_repository_as_it_is_now_beneath_the_settings() {
    let repo = Repo::with(&[(".commitlintrc", &only_type("one")), ("package.json", "{}")]);
    repo.sandbox.git(&["init", "-q", "inner"]);
    repo.allows(&["git commit -m 'one: x'", "cd inner && git commit -m 'fix: x'"]);
    repo.blocks("git commit -m \"fix: $x\"", "fix: …");
    repo.sandbox.write(".commitlintrc", only_type("two"));
    repo.blocks("git commit -m 'one: x'", "one: x");
    repo.allows(&["echo '{}' >.commitlintrc && git commit -am 'three: x'"]);
    let repo = repo.set(json!({ "types": ["one"] }));
    assert_eq!(repo.subject("one: X").unwrap().rules, ["subject-case"]);
}

fn only_type(kind: &str) -> String {
    json!({ "extends": CONVENTIONAL, "rules": { "type-enum": [2, "always", [kind]] } }).to_string()
}

#[test]
fn a_commit_elsewhere_is_not_held_to_this_repositorys_lists() {
    let repo = Repo::with(&[(".commitlintrc", &only_type("one"))]);
    repo.sandbox.git(&["init", "-q", "inner"]);
    repo.sandbox.write("inner/.commitlintrc", only_type("deps"));
    repo.allows(&[
        "cd inner && source venv/bin/activate && git commit -m 'deps: x'",
        "source ~/.nvm/nvm.sh && cd inner && git commit -m 'deps: x'",
        "for r in in*; do git -C \"$r\" commit -m 'deps: x'; done",
        "git worktree add ../no-such-tree && cd ../no-such-tree && git commit -m 'one: x'",
        "git clone url sub && cd sub && git commit -m 'Their own way'",
        "sed -i s/one/two/ .commitlintrc && git commit -am 'two: x'",
    ]);
    for (way, subject) in [
        ("source venv/bin/activate", "deps: x"),
        ("git clone url sub", "deps: x"),
        ("echo >commitlint-notes.txt", "deps: x"),
        ("cd \"$somewhere\"", "No type"),
        ("git worktree add ../no-such-tree && cd ../no-such-tree", "No type"),
    ] {
        repo.blocks(&format!("{way} && git commit -m '{subject}'"), subject);
    }
}

#[test]
fn a_work_tree_inside_the_repository_uses_its_commitlint() {
    let config = "module.exports = { rules: { 'type-enum': [1 + 1, 'always', ['one']] } };";
    let repo = Repo::with(&[("commitlint.config.js", config)]).install_commitlint();
    repo.sandbox.git(&["worktree", "add", "-q", ".trees/a"]);
    repo.blocks("cd .trees/a && git commit -m 'two: x'", "two: x");
}

#[test]
fn the_hint_gives_no_form_that_the_config_may_contradict() {
    let rules = json!({ "extends": CONVENTIONAL, "rules": { "scope-empty": [2, "never"] } });
    let hint = Repo::with(&[(".commitlintrc", &rules.to_string())]).subject("fix: x").unwrap().hint;
    assert!(hint.contains("\nForm: type(scope): description. Types: "), "{hint}");

    let config = "module.exports = { rules: { 'type-enum': [1 + 1, 'always', ['one']] } };";
    let repo = Repo::with(&[("commitlint.config.js", config)]).install_commitlint();
    let hint = repo.subject("fix: x").unwrap().hint;
    assert!(hint.contains("\nTypes: one\n"), "{hint}");
}
