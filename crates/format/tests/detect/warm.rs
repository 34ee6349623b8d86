//! A warm formatter follows every change of its config.

use std::fs;

use crate::support::{Repo, package};

const TEXT: &str = "if(a){b(\"c\")}";
const DEFAULT: &str = "if (a) {\n  b(\"c\");\n}\n";
const NO_SEMI: &str = "if (a) {\n  b(\"c\")\n}\n";
const TABS: &str = "if (a) {\n\tb(\"c\");\n}\n";

/// Twice, since a language server answers only from the second text on.
#[track_caller]
fn assert_gives(repo: &Repo, expected: &str) {
    assert_eq!([repo.format("src/a.js", TEXT), repo.format("src/a.js", TEXT)], [expected; 2]);
}

fn follows_data_configs(tool: &str, config: &str) {
    let repo = Repo::new(tool, &[(config, "{}")]);
    assert_gives(&repo, DEFAULT);
    repo.write(config, r#"{"semi":false}"#);
    assert_gives(&repo, NO_SEMI);
    let nearer = repo.write(&format!("src/{config}"), "{}");
    assert_gives(&repo, DEFAULT);
    fs::remove_file(nearer).unwrap();
    assert_gives(&repo, NO_SEMI);
    repo.write(config, "{}");
    repo.write(".editorconfig", "[*]\nindent_style = tab\n");
    assert_gives(&repo, TABS);
}

#[test]
fn prettier_follows_its_data_configs() {
    follows_data_configs("prettier", ".prettierrc");
}

#[test]
fn oxfmt_follows_its_data_configs() {
    follows_data_configs("oxfmt", ".oxfmtrc.json");
}

fn follows_imports(tool: &str, config: &str) {
    let repo = Repo::new(
        tool,
        &[
            (config, "import style from './style/index.mjs';\nexport default style;"),
            ("style/index.mjs", "export { default } from './deep.cjs';"),
            ("style/deep.cjs", "module.exports = {};"),
        ],
    );
    assert_gives(&repo, DEFAULT);
    repo.write("style/deep.cjs", "module.exports = { semi: false };");
    assert_gives(&repo, NO_SEMI);
    repo.write(config, "export default { useTabs: true };");
    assert_gives(&repo, TABS);
    repo.write(config, "export default {};");
    assert_gives(&repo, DEFAULT);
}

#[test]
fn prettier_follows_what_a_config_imports() {
    follows_imports("prettier", "prettier.config.mjs");
}

#[test]
fn oxfmt_follows_what_a_config_imports() {
    follows_imports("oxfmt", "oxfmt.config.mts");
}

#[test]
fn prettier_follows_the_manifest_a_shared_config_and_the_data_that_it_reads() {
    let repo =
        Repo::new("prettier", &[("package.json", r#"{"prettier":{}}"#), ("style.json", "{}")]);
    assert_gives(&repo, DEFAULT);
    repo.write("package.json", r#"{"prettier":"shared"}"#);
    assert!(!repo.failure("src/a.js", TEXT).1);
    let reads = "module.exports = JSON.parse(require('fs').readFileSync('style.json', 'utf8'));";
    repo.write("node_modules/shared/index.js", reads);
    assert_gives(&repo, DEFAULT);
    repo.write("style.json", r#"{"semi":false}"#);
    assert_gives(&repo, NO_SEMI);
}

#[test]
fn another_version_of_prettier_is_picked_up() {
    let repo = Repo::new("prettier=prettier2", &[(".prettierrc", "printWidth: 5")]);
    assert_eq!(repo.format("a.js", "f(aaa)"), "f(\n  aaa\n);\n");
    fs::remove_file(repo.path("node_modules/prettier")).unwrap();
    repo.link("node_modules/prettier", package("prettier"));
    assert_eq!(repo.format("a.js", "f(aaa)"), "f(\n  aaa,\n);\n");
}
