//! The `commitLint` settings block.

use schemars::JsonSchema;
use serde::Deserialize;
use toolrail_settings::Block;

/// Blocks badly worded commits.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct CommitSettings {
    /// Whether this job runs.
    pub enabled: bool,
}

impl Default for CommitSettings {
    fn default() -> Self {
        Self { enabled: true }
    }
}

impl Block for CommitSettings {
    const KEY: &'static str = "commitLint";
}
