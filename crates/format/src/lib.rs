//! Formats what was edited, with the project's own formatters.

pub mod detect;
pub mod edited;
mod settings;

use std::path::{Path, PathBuf};

pub use settings::FormatSettings;
use toolrail_process::Cancel;
use toolrail_project::{Edit, Project};

/// Formats one project's files and keeps its formatters warm. Calls for different files may overlap.
#[derive(Debug)]
pub struct Formatter {}

/// What formatting did.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The block for the model; empty when there is no news.
    pub text: String,
    /// Every file that was rewritten, with what it held before the formatters ran.
    pub changed: Vec<Edit>,
    /// One short line for the person, such as `formatted src/a.ts (prettier)`; empty without news.
    pub summary: String,
}

impl Formatter {
    /// Reads and starts nothing yet. Warnings point to the troubleshooting Skill at `skill`.
    pub fn new(_settings: FormatSettings, _project: Project, _skill: Option<PathBuf>) -> Self {
        Self {}
    }

    /// Formats the edited files. The caller keeps other writers away from them meanwhile.
    pub fn format(&self, _edits: &[Edit], _cancel: &Cancel) -> Report {
        Report::default()
    }

    /// The longest that formatting these files may take before something is surely stuck.
    pub fn time_allowed(&self, _files: usize) -> std::time::Duration {
        std::time::Duration::from_secs(30)
    }

    /// The files for which a `when: "stop"` fixer is waiting.
    pub fn deferred_files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Runs the waiting fixers. The caller holds [`Formatter::deferred_files`] as for `format`.
    pub fn run_deferred(&self, _cancel: &Cancel) -> Report {
        Report::default()
    }

    /// Which formatters apply to `file` and why, or to the project without one, a line each.
    pub fn explain(&self, _file: Option<&Path>) -> Vec<String> {
        Vec::new()
    }
}
