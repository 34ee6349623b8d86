//! What happened in a call, as data.

use std::path::PathBuf;

use serde::Serialize;
use toolrail_output::Cut;

use crate::{Message, Messages};

/// Everything known about one call.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// How it went.
    pub status: Status,
    /// The command's run, unless it never started.
    pub run: Option<Run>,
    /// What the command printed, unless it never started.
    pub output: Option<Output>,
    /// Remarks for the model. The one for an error comes last.
    pub notes: Vec<Note>,
    /// What went wrong, if the status is [`Status::Error`].
    pub error: Option<Failure>,
}

/// How a call went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The command exited with 0.
    Ok,
    /// It exited with another code, or a signal ended it.
    Failed,
    /// It was stopped at its timeout.
    Timeout,
    /// It did not start, was aborted, or printed more than it may.
    Error,
}

/// A command that started.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    /// Its text.
    pub command: String,
    /// Where it ran.
    pub cwd: PathBuf,
    /// Its exit code, if it exited.
    pub exit_code: Option<i32>,
    /// The name of the signal that ended it, if that is known.
    pub signal: Option<String>,
    /// That signal's number.
    pub signal_number: Option<i32>,
    /// How long it took.
    pub duration_ms: u64,
    /// The timeout that applied.
    pub timeout_ms: Option<u64>,
    /// Why it was stopped, if it was.
    pub stopped_by: Option<StoppedBy>,
}

/// Why a command was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoppedBy {
    /// Its time was up.
    Timeout,
    /// The caller cancelled it.
    Abort,
    /// It printed more than [`Limits::max_capture_bytes`](crate::Limits::max_capture_bytes).
    OutputCap,
}

/// What a command printed, without colour codes and the final newline.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Output {
    /// All that is shown, with a marker for each gap.
    pub text: String,
    /// The part of `text` before the first gap: all of it if there is none.
    pub head: String,
    /// The part of `text` after the first gap's marker.
    pub tail: Option<String>,
    /// The size of the whole output.
    pub total_bytes: u64,
    /// The lines of the whole output.
    pub total_lines: u64,
    /// The size of the gaps.
    pub omitted_bytes: u64,
    /// The lines of which nothing is shown.
    pub omitted_lines: u64,
    /// What was written to stdout, if the [streams](crate::Streams) were read apart.
    pub stdout_bytes: Option<u64>,
    /// What was written to stderr, if the streams were read apart.
    pub stderr_bytes: Option<u64>,
    /// The full copy of output that was cut.
    pub spill: Option<PathBuf>,
}

impl Output {
    /// The output that `cut` describes, with markers in the wording of `messages`.
    pub fn new(cut: &Cut, messages: &Messages) -> Self {
        let mut markers = Message::omissions(cut).map(|omitted| messages.text(&omitted));
        let mut first_marker = None;
        let text = cut.render_with(|_| {
            let marker = markers.next().unwrap_or_default();
            first_marker.get_or_insert_with(|| marker.clone());
            marker
        });
        let (head, tail) = match first_marker {
            None => (text.as_str(), None),
            Some(marker) => {
                let head = match cut.pieces.first() {
                    Some(toolrail_output::Piece::Kept(kept)) => kept.text.as_str(),
                    _ => "",
                };
                let rest = &text[head.len()..];
                let line = format!("{marker}\n");
                let tail = rest.split_once(&line).filter(|_| !marker.is_empty());
                (head, Some(tail.map_or(rest, |(_, tail)| tail)))
            }
        };
        let trimmed = |text: &str| text.strip_suffix('\n').unwrap_or(text).to_owned();
        Self {
            text: trimmed(&text),
            head: trimmed(head),
            tail: tail.map(trimmed),
            total_bytes: cut.total_bytes,
            total_lines: cut.total_lines,
            omitted_bytes: cut.gaps().map(|gap| gap.bytes).sum(),
            omitted_lines: cut.gaps().map(|gap| gap.lines).sum(),
            stdout_bytes: None,
            stderr_bytes: None,
            spill: cut.full_copy.path().map(Into::into),
        }
    }
}

/// A remark for the model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    /// Its kind, such as `clamped`.
    pub code: String,
    /// Its text.
    pub message: String,
}

/// Why a call ended in [`Status::Error`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    /// The code of its note.
    pub code: String,
    /// How far the call got.
    pub phase: Phase,
    /// The text of its note.
    pub message: String,
}

/// The steps of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Checking the input.
    Input,
    /// Finding the working directory.
    Resolve,
    /// Starting and running the command.
    Run,
}
