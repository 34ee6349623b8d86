//! Everything that the model can be told, and its default wording.

use std::path::PathBuf;

use serde::Serialize;
use toolrail_output::{Cut, FullCopy, Gap, Keep, format_size};

use crate::{Run, Signature, StoppedBy};

/// Each message's name, and what its template may ask for.
pub(crate) const PLACEHOLDERS: &[(&str, &[&str])] = &[
    ("exited", &["code", "signal", "durationMs", "duration"]),
    ("timedOut", &["timeoutMs", "timeout"]),
    ("noOutput", &[]),
    ("omitted", &["lines", "bytes", "size", "firstLine", "lastLine", "spill"]),
    ("timeoutClamped", &["requestedMs", "requested", "maxMs", "max"]),
    ("timeoutDefaulted", &["timeoutMs", "timeout"]),
    ("exitMeaning", &["code", "meaning"]),
    ("backgroundOutput", &["code", "durationMs", "duration"]),
    ("aborted", &["durationMs", "duration"]),
    ("abortedBeforeStart", &[]),
    ("invalidInput", &["detail"]),
    ("outputCap", &["limit", "size"]),
    ("cwdNotFound", &["cwd"]),
    ("cwdNotADirectory", &["cwd"]),
    ("spawnFailed", &["detail"]),
    ("spillFailed", &["sink", "detail"]),
    ("unconfirmedStop", &[]),
    ("outputIncomplete", &["detail"]),
];

/// Something to tell the model, before it is worded. The first four stand in the status line and
/// the output; the others are notes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "name", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[expect(missing_docs, reason = "the fields are the messages' arguments")]
#[non_exhaustive]
pub enum Message {
    /// The command ended with a code or by a signal.
    Exited { code: Option<i32>, signal: Option<String>, duration_ms: u64 },
    /// The command was stopped at its timeout.
    TimedOut { timeout_ms: u64 },
    /// The command printed nothing.
    NoOutput,
    /// A gap in the output. The first one has the full copy.
    Omitted {
        #[serde(flatten)]
        gap: Gap,
        with_range: bool,
        #[serde(skip)]
        full_copy: FullCopy,
    },
    /// The requested timeout was over the maximum.
    TimeoutClamped { requested_ms: u64, max_ms: u64 },
    /// The command was stopped at a timeout that its caller did not choose.
    TimeoutDefaulted { timeout_ms: u64, is_maximum: bool },
    /// What a special exit code tends to mean.
    ExitMeaning { code: i32, meaning: String },
    /// The shell had exited before the timeout, which only its background processes reached.
    BackgroundOutput { code: i32, duration_ms: u64 },
    /// The caller cancelled the running command.
    Aborted { duration_ms: u64 },
    /// The caller cancelled the call before the command started.
    AbortedBeforeStart,
    /// The input was refused.
    InvalidInput { detail: String },
    /// The command was stopped for printing more than `limit` bytes.
    OutputCap { limit: u64 },
    /// The working directory is missing.
    CwdNotFound { cwd: PathBuf },
    /// The working directory is a file.
    CwdNotADirectory { cwd: PathBuf },
    /// The shell could not be started.
    SpawnFailed { detail: String },
    /// The full copy could not be saved.
    SpillFailed { sink: String, detail: String },
    /// The command survived being killed.
    UnconfirmedStop,
    /// Reading stopped before the output's end.
    OutputIncomplete { detail: String },
}

impl Message {
    /// The status line of `run`.
    pub fn status_of(run: &Run) -> Self {
        match (run.stopped_by, run.timeout_ms) {
            (Some(StoppedBy::Timeout), Some(timeout_ms)) => Self::TimedOut { timeout_ms },
            _ => Self::Exited {
                code: run.exit_code,
                signal: run.signal.clone(),
                duration_ms: run.duration_ms,
            },
        }
    }

    /// The marker of each gap in `cut`.
    pub fn omissions(cut: &Cut) -> impl Iterator<Item = Self> {
        cut.gaps().enumerate().map(|(index, gap)| Self::Omitted {
            gap: *gap,
            with_range: cut.keep == Keep::Evidence,
            full_copy: if index == 0 { cut.full_copy.clone() } else { FullCopy::None },
        })
    }

    /// The code of its note, or `None` if it is no note.
    pub fn note_code(&self) -> Option<&'static str> {
        Some(match self {
            Self::Exited { .. } | Self::TimedOut { .. } => return None,
            Self::NoOutput | Self::Omitted { .. } => return None,
            Self::TimeoutClamped { .. } => "clamped",
            Self::TimeoutDefaulted { .. } => "default-timeout",
            Self::ExitMeaning { .. } => "exit-code",
            Self::BackgroundOutput { .. } => "background-output",
            Self::Aborted { .. } | Self::AbortedBeforeStart => "aborted",
            Self::InvalidInput { .. } => "invalid-input",
            Self::OutputCap { .. } => "output-cap",
            Self::CwdNotFound { .. } => "cwd-not-found",
            Self::CwdNotADirectory { .. } => "cwd-not-a-directory",
            Self::SpawnFailed { .. } => "spawn-failed",
            Self::SpillFailed { .. } => "spill-failed",
            Self::UnconfirmedStop => "unconfirmed-stop",
            Self::OutputIncomplete { .. } => "output-incomplete",
        })
    }

    /// Its default text, for a tool with this signature, or with the library's own if `None`.
    pub(crate) fn default_text(&self, signature: Option<&Signature>) -> String {
        let timeout = |ms| signature.map_or(format_duration(ms), |s| s.timeout_unit.spell(ms));
        let check_cwd = signature
            .map_or(Some("cwd"), |signature| signature.cwd.as_deref())
            .map_or(String::new(), |name| format!(" Check the {name} value."));
        match self {
            Self::Exited { code: Some(code), duration_ms, .. } => {
                format!("Exit code {code} · {}", format_duration(*duration_ms))
            }
            Self::Exited { code: None, signal, duration_ms } => {
                let signal = signal.as_deref().unwrap_or("an unknown signal");
                format!("Ended by {signal} · {}", format_duration(*duration_ms))
            }
            Self::TimedOut { timeout_ms } => format!(
                "Timed out after {}. The process tree was stopped.",
                format_duration(*timeout_ms)
            ),
            Self::NoOutput => "(no output)".into(),
            Self::Omitted { gap, with_range, full_copy } => {
                gap.marker(*with_range) + &full_copy.pointer()
            }
            Self::TimeoutClamped { requested_ms, max_ms } => format!(
                "The requested timeout of {} is over the maximum, so {} was used.",
                timeout(*requested_ms),
                timeout(*max_ms)
            ),
            Self::TimeoutDefaulted { timeout_ms, is_maximum: true } => format!(
                "No timeout was given, so the maximum of {} was used.",
                timeout(*timeout_ms)
            ),
            Self::TimeoutDefaulted { timeout_ms, is_maximum: false } => format!(
                "No timeout was given, so the default of {} was used. Set {} to allow more time.",
                timeout(*timeout_ms),
                signature.map_or("timeoutMs", |signature| &signature.timeout)
            ),
            Self::ExitMeaning { meaning, .. } => meaning.clone(),
            Self::BackgroundOutput { code, duration_ms } => format!(
                "The shell exited with code {code} after {}, but background processes that it \
                 started kept writing output until the timeout.",
                format_duration(*duration_ms)
            ),
            Self::Aborted { duration_ms } => format!(
                "Aborted after {}. The process tree was stopped.",
                format_duration(*duration_ms)
            ),
            Self::AbortedBeforeStart => "The call was aborted before the command started.".into(),
            Self::InvalidInput { detail } => format!("The bash input was rejected: {detail}"),
            Self::OutputCap { limit } => format!(
                "The command wrote more than {} of output, so it was stopped. Send less output, \
                 for example with a filter, a count, or a redirect to a file.",
                format_size(*limit)
            ),
            Self::CwdNotFound { cwd } => {
                format!("The working directory {} does not exist.{check_cwd}", cwd.display())
            }
            Self::CwdNotADirectory { cwd } => {
                format!("The working directory {} is not a directory.{check_cwd}", cwd.display())
            }
            Self::SpawnFailed { detail } => format!(
                "The command could not start ({detail}). This is a host problem, not a problem \
                 with the command."
            ),
            Self::SpillFailed { sink, .. } => format!(
                "The {sink} spill sink failed, so the full output was not saved. The command was \
                 not affected."
            ),
            Self::UnconfirmedStop => "The runner did not confirm that the process tree stopped. \
                                      Processes may still be running."
                .into(),
            Self::OutputIncomplete { detail } => format!(
                "The output may be incomplete: {detail}. The exit status is still the command's."
            ),
        }
    }
}

/// A time as people say it: `0 s`, `0.4 s`, `90 s`, `2 min 5 s`, `3 h`.
pub fn format_duration(ms: u64) -> String {
    let seconds = ms.saturating_add(500) / 1000;
    let two_units = |count: u64, large: &str, small: &str| match (count / 60, count % 60) {
        (whole, 0) => format!("{whole} {large}"),
        (whole, rest) => format!("{whole} {large} {rest} {small}"),
    };
    match seconds {
        _ if ms < 10_000 => format!("{} s", ((ms + 50) / 100) as f64 / 10.0),
        ..120 => format!("{seconds} s"),
        120..3600 => two_units(seconds, "min", "s"),
        _ => two_units((seconds + 30) / 60, "h", "min"),
    }
}
