//! What went wrong, in words for the model.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::time::Duration;

use toolrail_process::{Ending, Stop, signal_name};

use super::Outcome;
use super::excerpt::excerpt;
use crate::detect::Failure;

pub const UNDONE: &str = "Its change was undone.";

/// Why a formatter's work was not kept, or not all of it.
#[derive(Debug)]
pub enum Fault {
    /// It did not end well.
    Run(Failure),
    /// It did this to the text, such as `emptied the file`.
    Damage(&'static str),
    /// The file cannot be formatted, for this reason.
    Unfit(String),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Unfit(error.to_string())
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self::Run(failure)
    }
}

#[derive(Debug)]
pub struct Warning {
    pub headline: String,
    /// What the formatter printed.
    pub detail: String,
    /// What became of its writes.
    pub sequel: String,
    /// False when the file itself is at fault, so that there is no set-up to diagnose.
    pub needs_diagnosis: bool,
    pub outcome: Outcome,
    /// The gist, for the person.
    pub summary: String,
}

impl Warning {
    /// None for a run that the person interrupted. `target` is in full and `shown` is short.
    pub fn of(
        fault: Fault,
        id: &str,
        target: impl Display,
        shown: &str,
        timeout: Duration,
    ) -> Option<Self> {
        let failed = |how: &str, outcome| {
            let headline = format!("{id} failed for {target} ({how})");
            Self::new(headline, format!("{id} failed for {shown} ({how})"), outcome)
        };
        Some(match fault {
            Fault::Run(Failure::Stopped(Stop::Cancelled)) => return None,
            Fault::Run(Failure::Stopped(Stop::TimedOut)) => {
                failed(&format!("timeout after {}ms", timeout.as_millis()), Outcome::Unable)
            }
            Fault::Run(Failure::Spawn(error)) => {
                Self { detail: error.to_string(), ..failed("spawn error", Outcome::Unable) }
            }
            Fault::Run(Failure::Failed { ending, message, syntax_error }) => Self {
                detail: excerpt(&message),
                needs_diagnosis: !syntax_error,
                ..failed(&describe(ending), Outcome::Warned)
            },
            Fault::Damage(damage) => failed(damage, Outcome::Warned),
            Fault::Unfit(reason) => Self {
                detail: reason,
                needs_diagnosis: false,
                ..Self::new(
                    format!("{id} did not format {target}"),
                    format!("{id} did not format {shown}"),
                    Outcome::Warned,
                )
            },
        })
    }

    pub fn uninspectable(path: &Path, shown: &str, error: &io::Error) -> Self {
        let headline = format!("unable to inspect {}", path.display());
        let warning = Self::new(headline, format!("unable to inspect {shown}"), Outcome::Unable);
        Self { detail: error.to_string(), ..warning }
    }

    pub fn new(headline: String, summary: String, outcome: Outcome) -> Self {
        let (detail, sequel) = Default::default();
        Self { headline, detail, sequel, needs_diagnosis: true, outcome, summary }
    }

    /// Whether it tells of a file that is damaged still.
    pub(super) fn is_urgent(&self) -> bool {
        !self.sequel.is_empty() && self.sequel != UNDONE
    }

    pub(super) fn text(&self) -> String {
        let Self { headline, detail, sequel, .. } = self;
        match (detail.is_empty(), sequel.is_empty()) {
            (true, true) => format!("toolrail: {headline}"),
            (true, false) => format!("toolrail: {headline}. {sequel}"),
            (false, true) => format!("toolrail: {headline}: {detail}"),
            (false, false) => format!("toolrail: {headline}: {detail}\n{sequel}"),
        }
    }
}

fn describe(ending: Ending) -> String {
    match ending {
        Ending::Code(code) => format!("exit code {code}"),
        Ending::Signal(None) => "signal unknown".into(),
        Ending::Signal(Some(signal)) => {
            signal_name(signal).map_or(format!("signal {signal}"), |name| format!("signal {name}"))
        }
    }
}
