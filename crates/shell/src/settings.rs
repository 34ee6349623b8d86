//! The `shellFormat` settings block.

use schemars::JsonSchema;
use serde::Deserialize;
use toolrail_settings::Block;

/// Lays out shell results.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ShellSettings {
    /// Whether this job runs.
    pub enabled: bool,
}

impl Default for ShellSettings {
    fn default() -> Self {
        Self { enabled: true }
    }
}

impl Block for ShellSettings {
    const KEY: &'static str = "shellFormat";
}
