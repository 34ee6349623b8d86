//! Reports the type errors that an edit introduced.

mod settings;

use std::path::{Path, PathBuf};

pub use settings::TypeCheckSettings;
use toolrail_process::Cancel;
use toolrail_project::{Edit, Project};

/// Checks one project's edits and keeps its compilers warm. Calls may overlap.
#[derive(Debug)]
pub struct Checker {}

/// News for the model.
#[derive(Clone, Debug)]
pub struct Report {
    /// The block for the model.
    pub text: String,
    /// One short line for the person, such as `2 new type errors in src/a.ts`.
    pub summary: String,
    /// How many errors this report calls new.
    pub new_errors: usize,
}

impl Checker {
    /// Reads and starts nothing yet.
    pub fn new(_settings: TypeCheckSettings, _project: Project) -> Self {
        Self {}
    }

    /// Takes settings that were read again. Called before every check.
    pub fn configure(&self, _settings: TypeCheckSettings) {}

    /// The person sent a new message.
    pub fn new_prompt(&self) {}

    /// These files are about to be edited. Returns at once.
    pub fn before_edit(&self, _files: &[PathBuf]) {}

    /// Checks a batch of edits, already formatted, waiting at most `waitMs`. A file may be listed once.
    pub fn after_edits(&self, _edits: &[Edit], _cancel: &Cancel) -> Option<Report> {
        None
    }

    /// A shell command is about to run. Costs nothing while no compiler is warm.
    pub fn before_command(&self) {}

    /// A shell command ended. Never called while an edit is waiting for its check.
    pub fn after_command(&self, _cancel: &Cancel) -> Option<Report> {
        None
    }

    /// Late findings that still hold. Does not wait for a running check.
    pub fn end_of_turn(&self, _cancel: &Cancel) -> Option<Report> {
        None
    }

    /// Waits up to 15 s for running checks, and hands over what the agent was never told.
    pub fn before_stop(&self, _cancel: &Cancel) -> Option<Report> {
        None
    }

    /// How many errors that the agent introduced remain.
    pub fn open_errors(&self) -> usize {
        0
    }

    /// The compiler and config for `file`, or for the project without one, a line each. Runs nothing.
    pub fn explain(&self, _file: Option<&Path>) -> Vec<String> {
        Vec::new()
    }
}
