//! The `typeCheck` settings block.

use schemars::JsonSchema;
use serde::Deserialize;
use toolrail_settings::Block;

/// Reports the type errors that an edit introduced.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct TypeCheckSettings {
    /// Whether this job runs.
    pub enabled: bool,
}

impl Default for TypeCheckSettings {
    fn default() -> Self {
        Self { enabled: true }
    }
}

impl Block for TypeCheckSettings {
    const KEY: &'static str = "typeCheck";
}
