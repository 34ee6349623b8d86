//! The `formatter` settings block.

use schemars::JsonSchema;
use serde::Deserialize;
use toolrail_settings::Block;

/// Formats what the agent edited.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct FormatSettings {
    /// Whether this job runs.
    pub enabled: bool,
}

impl Default for FormatSettings {
    fn default() -> Self {
        Self { enabled: true }
    }
}

impl Block for FormatSettings {
    const KEY: &'static str = "formatter";
}
