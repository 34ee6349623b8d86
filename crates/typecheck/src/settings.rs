//! The `typeCheck` settings block.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toolrail_settings::{Block, Positive, Scope};

use crate::change::Change;

/// Reports the type errors that an edit introduced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct TypeCheckSettings {
    /// Whether this job runs.
    pub enabled: bool,
    /// How long a tool result waits for its check, in milliseconds. Later findings follow at the
    /// end of a turn.
    pub wait_ms: u64,
    /// How long the compiler may take over one request before it is killed, in milliseconds.
    /// Loading a project may take four times as long.
    pub timeout_ms: Positive,
    /// How long an unused compiler is kept running, in milliseconds.
    pub idle_ms: Positive,
    /// How many errors a report lists. The rest are counted.
    pub max_errors: Positive,
    /// How large an edit must be to be checked. It must reach both values.
    pub change_complexity: ChangeComplexity,
    /// When a report includes the edit's diff. All three conditions must hold.
    pub diff_threshold: DiffThreshold,
}

/// How large an edit must be to be checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ChangeComplexity {
    /// The least number of added plus removed lines.
    pub min_absolute_lines: usize,
    /// The same, as a percentage of the file's lines before the edit.
    pub min_percentage: f64,
}

/// When a report includes the edit's diff.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct DiffThreshold {
    /// The least number of new errors.
    pub min_errors_to_show: usize,
    /// The greatest number of added plus removed lines.
    pub max_absolute_lines: usize,
    /// The same, as a percentage of the file's lines after the edit.
    pub max_percentage: f64,
}

impl Default for TypeCheckSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            wait_ms: 1000,
            timeout_ms: Positive(30_000),
            idle_ms: Positive(900_000),
            max_errors: Positive(20),
            change_complexity: ChangeComplexity::default(),
            diff_threshold: DiffThreshold::default(),
        }
    }
}

impl Default for DiffThreshold {
    fn default() -> Self {
        Self { min_errors_to_show: 3, max_absolute_lines: 50, max_percentage: 50.0 }
    }
}

impl Block for TypeCheckSettings {
    const KEY: &'static str = "typeCheck";

    fn file_beneath(scope: Scope) -> Option<&'static str> {
        Some(match scope {
            Scope::Global => "extensions/pi-ts-prelint/config.json",
            Scope::Project => "pi-ts-prelint.json",
        })
    }
}

impl ChangeComplexity {
    pub(crate) fn is_unset(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn is_reached(&self, change: &Change) -> bool {
        self.is_unset() || {
            let (before, after) = change.texts();
            let modified = modified_lines(before, after);
            modified >= self.min_absolute_lines && percent(modified, before) >= self.min_percentage
        }
    }
}

impl DiffThreshold {
    pub(crate) fn admits(&self, before: &str, after: &str) -> bool {
        let modified = modified_lines(before, after);
        modified <= self.max_absolute_lines && percent(modified, after) <= self.max_percentage
    }
}

fn modified_lines(before: &str, after: &str) -> usize {
    let hunks = toolrail_diff::hunks(before, after);
    hunks.iter().map(|hunk| hunk.before.len() + hunk.after.len()).sum()
}

fn percent(lines: usize, text: &str) -> f64 {
    100.0 * lines as f64 / text.split('\n').count() as f64
}
