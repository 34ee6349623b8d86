//! The `outputLimits` settings block.

use schemars::JsonSchema;
use serde::Deserialize;
use toolrail_settings::Block;

/// Cuts long output.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct OutputSettings {
    /// Whether this job runs.
    pub enabled: bool,
}

impl Default for OutputSettings {
    fn default() -> Self {
        Self { enabled: true }
    }
}

impl Block for OutputSettings {
    const KEY: &'static str = "outputLimits";
}
