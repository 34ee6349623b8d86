//! Messages about edits. What follows an edit takes three steps (plan, format, check), so that the
//! host holds its file queue only while files are being rewritten.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Deserialize, TS)]
pub struct Call {
    pub call: String,
}

#[derive(Debug, Deserialize, TS)]
pub struct BeforeEdit {
    pub call: String,
    /// The files that it is expected to touch, as absolute paths.
    pub files: Vec<PathBuf>,
}

#[derive(Debug, Deserialize, TS)]
pub struct AfterEdit {
    pub call: String,
    /// Changed and created files.
    pub written: Vec<PathBuf>,
    pub deleted: Vec<PathBuf>,
    /// Whether its reports will stand on another call's result, and so must name the file.
    pub nested: bool,
}

/// Work that is ready: `format` if there are files, then `check`.
#[derive(Debug, Serialize, TS)]
pub struct Plan {
    /// Names the work in both requests.
    pub call: String,
    /// The files to hold during `format`: real paths, sorted, each once.
    pub files: Vec<PathBuf>,
}

#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Findings {
    pub reports: Vec<Report>,
    /// Whether an agent that was about to stop should go on.
    pub go_on: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct Report {
    /// For the model.
    pub text: String,
    /// One line for the person.
    pub summary: String,
    /// Whether the person should take note.
    pub warning: bool,
}
