//! The shell and output jobs, applied to a host's tool results.

use toolrail_output::OutputSettings;
use toolrail_project::Project;
use toolrail_shell::ShellSettings;

use super::tally::Tally;
use crate::job::Job;
use crate::protocol::results::{CommandResult, Rewrite, ToolResult};

/// Which of the two jobs run now.
#[derive(Clone, Copy, Debug)]
pub struct Active {
    pub shell: bool,
    pub output: bool,
}

#[derive(Debug)]
pub struct Results {}

impl Results {
    pub fn new(_shell: ShellSettings, _output: OutputSettings, _project: &Project) -> Self {
        Self {}
    }

    /// Warnings for the person at the start of a session.
    pub fn warnings(&self, _active: Active) -> Vec<String> {
        Vec::new()
    }

    /// A line for the system prompt.
    pub fn prompt_note(&self, _active: Active) -> Option<String> {
        None
    }

    /// The timeout to use instead of the requested one.
    pub fn timeout_ms(&self, _requested: Option<f64>, _active: Active) -> Option<f64> {
        None
    }

    pub fn after_command(
        &self,
        _result: CommandResult,
        _active: Active,
        _tally: &Tally,
    ) -> Option<Rewrite> {
        None
    }

    pub fn after_tool(
        &self,
        _result: ToolResult,
        _active: Active,
        _tally: &Tally,
    ) -> Option<Rewrite> {
        None
    }

    /// What `job` does here, a line each.
    pub fn explain(&self, _job: Job) -> Vec<String> {
        Vec::new()
    }
}
