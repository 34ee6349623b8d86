//! Judges the commit messages in a shell command without running it.

mod settings;

pub use settings::CommitSettings;
use toolrail_process::Cancel;
use toolrail_project::Project;

/// Judges commands for one project. Calls may overlap.
#[derive(Debug)]
pub struct Judge {}

/// Why a command must not run.
#[derive(Clone, Debug)]
pub struct Objection {
    /// What the model is told.
    pub hint: String,
}

impl Judge {
    /// Reads and starts nothing yet.
    pub fn new(_settings: CommitSettings, _project: Project) -> Self {
        Self {}
    }

    /// The first certainly wrong subject in `command`. One that the person quoted in
    /// `latest_prompt` is theirs to choose.
    pub fn judge_command(
        &self,
        _command: &str,
        _latest_prompt: &str,
        _cancel: &Cancel,
    ) -> Option<Objection> {
        None
    }

    /// The rules in force and where they come from, a line each.
    pub fn explain(&self) -> Vec<String> {
        Vec::new()
    }
}
