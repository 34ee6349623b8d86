//! The `commitLint` settings block.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toolrail_settings::{Block, Positive};

/// Blocks badly worded commits.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct CommitSettings {
    /// Whether this job runs.
    pub enabled: bool,
    /// `"auto"` stands back in a repository that plainly follows another convention: it has no
    /// commitlint config and 20 or more commits, and under a fifth of the last 50 conform.
    /// `"always"` judges every commit.
    pub mode: Mode,
    /// The language of the hint: `"en"` for English or `"zh"` for Chinese.
    pub language: Language,
    /// The allowed types. If empty, those of the commitlint config, or without one: feat, fix,
    /// docs, style, refactor, perf, test, build, ci, chore, revert and merge.
    pub types: Vec<String>,
    /// The allowed scopes. If empty, those of the commitlint config, or without one any scope.
    pub scopes: Vec<String>,
    /// The most characters in a subject line. If unset, the commitlint config's limit, or none.
    pub max_header_length: Option<Positive>,
    /// Whether the subjects that git writes itself are allowed, such as `Merge branch 'main'`,
    /// `Revert "…"` and `fixup! …`.
    pub allow_generated: bool,
}

/// Which repositories are judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Mode {
    /// All but those that plainly follow another convention.
    Auto,
    /// All.
    Always,
}

/// The language of the hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[schemars(inline)]
pub enum Language {
    /// English.
    #[serde(rename = "en")]
    English,
    /// Chinese.
    #[serde(rename = "zh")]
    Chinese,
}

impl Default for CommitSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            mode: Mode::Auto,
            language: Language::English,
            types: Vec::new(),
            scopes: Vec::new(),
            max_header_length: None,
            allow_generated: true,
        }
    }
}

impl Block for CommitSettings {
    const KEY: &'static str = "commitLint";
}
