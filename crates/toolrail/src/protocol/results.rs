//! Messages about the results of commands and other tools.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use toolrail_output::Limits;
use toolrail_shell::Report;
use ts_rs::TS;

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CommandResult {
    pub tool: String,
    pub command: String,
    /// What the host shows of the output, without any words of its own.
    pub output: String,
    /// Set if that is only the end of the output.
    pub host_cut: Option<HostCut>,
    /// Without it, the output is cut but not laid out.
    pub ending: Option<Ending>,
    /// The ending in the host's words, which stay if the result is not laid out.
    pub status_text: String,
    pub duration_ms: u64,
    /// The timeout that the caller asked for.
    pub requested_timeout_ms: Option<f64>,
    /// The timeout that the command ran with.
    pub timeout_ms: Option<f64>,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Ending {
    Exited {
        code: i64,
    },
    TimedOut,
    /// Only background processes were still running at the timeout.
    Outlived {
        code: i64,
        after_ms: u64,
    },
    Aborted,
    /// It ended without a code.
    Terminated,
}

/// What a tool left out by itself, before toolrail saw its result.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HostCut {
    /// What the tool said about it. It stays if toolrail does not cut.
    pub footer: String,
    /// The lines of which nothing is in the text, or 0 if that is not known.
    pub omitted_lines: u64,
    pub omitted_bytes: u64,
    /// Whether the text begins in the middle of a line.
    pub starts_inside: bool,
    /// The tool's copy of the whole output, from its structured data.
    pub full_copy: Option<PathBuf>,
    /// Whether the text is still what the tool took from that copy. If something has changed it
    /// since, perhaps to remove a secret, the copy must not take its place.
    pub is_verbatim: bool,
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ToolResult {
    pub tool: String,
    /// The result's text blocks, each beginning on a line of its own.
    pub text: Text,
    /// The first line of each block but the first.
    pub block_starts: Vec<u64>,
    /// The tool's closing words, such as that a search stopped early. No cut removes them.
    pub notice: Option<String>,
    pub host_cut: Option<HostCut>,
    /// Set if the text is lines of a file, which the tool can read again from any line.
    pub page: Option<Page>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Text {
    Inline(String),
    /// Large text, in a file that lasts until the answer.
    File(PathBuf),
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    pub file: PathBuf,
    pub first_line: u64,
    /// The newlines in the whole file, if it goes on after the text.
    pub newlines: Option<u64>,
}

/// What the model gets instead.
#[derive(Debug, Serialize, TS)]
pub struct Rewrite {
    /// The new text of each text block. An empty one is dropped.
    pub texts: Vec<String>,
    /// How much of the output they show, unless that is as the host left it.
    pub extent: Option<Extent>,
    /// If set, what this module returns replaces the text.
    pub formatter: Option<FormatterCall>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Extent {
    pub is_cut: bool,
    /// Whether the cut stopped at the line limit.
    pub by_lines: bool,
    pub shown_lines: u64,
    pub shown_bytes: u64,
    pub total_lines: u64,
    pub total_bytes: u64,
    pub max_lines: usize,
    pub max_bytes: usize,
    pub full_copy: Option<PathBuf>,
    /// Why there is no full copy, if saving it failed.
    pub copy_error: Option<String>,
}

/// The person's own formatter, and what to pass to it.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FormatterCall {
    /// The module's path as the settings spell it.
    pub module: PathBuf,
    /// Whether it may be one that the project's settings name.
    pub project_is_trusted: bool,
    #[ts(type = "unknown")]
    pub report: Report,
    #[ts(type = "unknown")]
    pub limits: Limits,
    /// The status line, the first marker and the like as worded for this result, by name.
    pub messages: BTreeMap<&'static str, String>,
}
