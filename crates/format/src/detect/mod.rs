//! Choosing a file's formatter from the project's own evidence, and running it from text to text.

use std::path::Path;

use toolrail_process::{Ending, Limit, Stop};
use toolrail_project::Project;

/// Finds formatters and keeps the warm ones alive. Calls may overlap.
#[derive(Debug)]
pub struct Detector {}

/// The formatter chosen for one file.
#[derive(Debug)]
pub struct Detected {
    /// Its name in reports and settings, such as `prettier`.
    pub id: &'static str,
    /// The evidence for it, in words for the person.
    pub reason: String,
}

/// Why a file has no formatter, in words for the person.
#[derive(Debug)]
pub struct Undetected(pub String);

/// Why a formatter gave no text.
#[derive(Debug)]
pub enum Failure {
    /// It could not start.
    Spawn(std::io::Error),
    /// It was killed at the limit.
    Stopped(Stop),
    /// It failed by itself.
    Failed {
        /// How it ended. A warm formatter's error gets the exit code of its CLI.
        ending: Ending,
        /// What it printed.
        message: String,
        /// Whether the fault is a syntax error in the text.
        syntax_error: bool,
    },
}

impl Detector {
    /// Starts nothing yet. The IDs in `disabled` are never chosen.
    pub fn new(_project: Project, _disabled: Vec<String>) -> Self {
        Self {}
    }

    /// The formatter for `file`, which holds `text`.
    pub fn detect(&self, _file: &Path, _text: &str) -> Result<Detected, Undetected> {
        Err(Undetected("no formatter is set up here".into()))
    }

    /// Formats `text` as the content of `file`, writing nothing. An ignored file comes back as is.
    pub fn format(
        &self,
        _formatter: &Detected,
        _file: &Path,
        text: &str,
        _limit: &Limit,
    ) -> Result<String, Failure> {
        Ok(text.to_owned())
    }

    /// The formatters for which the project's folder holds evidence, a line each.
    pub fn explain(&self) -> Vec<String> {
        Vec::new()
    }
}
