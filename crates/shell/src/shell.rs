//! One call from start to end: check, run, cut, lay out.

use std::ffi::OsString;
use std::path::{self, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use toolrail_output::{Cutter, Keep, Options, Store};
use toolrail_process::{Cancel, Ending, Limit, signal_name};

use crate::capture::{Captured, Printed, capture};
use crate::timeouts::millis;
use crate::{
    Layout, Message, Outcome, Phase, Run, Signature, Status, StoppedBy, Streams, Timeouts,
};

/// Keeps programs from waiting for a person, and from drawing for one.
const UNATTENDED: [(&str, &str); 5] = [
    ("PAGER", "cat"),
    ("GIT_PAGER", "cat"),
    ("GIT_TERMINAL_PROMPT", "0"),
    ("NO_COLOR", "1"),
    ("TERM", "dumb"),
];

/// Runs each command in a new `bash -c` with nothing on its stdin.
pub struct Shell {
    /// The shell's program.
    pub program: PathBuf,
    /// Where commands run, and what a relative [`Input::cwd`] starts from.
    pub cwd: PathBuf,
    /// Variables set over this process's own. By default `PAGER`, `GIT_PAGER`,
    /// `GIT_TERMINAL_PROMPT`, `NO_COLOR` and `TERM`, for a run that nobody watches.
    pub env: Vec<(OsString, OsString)>,
    /// How stdout and stderr are read.
    pub streams: Streams,
    /// When a command is stopped, and how its output is cut.
    pub limits: Limits,
    /// Where output that is cut is saved, if anywhere.
    pub store: Option<Store>,
    /// How the result is worded and arranged.
    pub layout: Layout,
}

/// When a command is stopped, and how its output is cut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The default and the longest timeout.
    pub timeouts: Timeouts,
    /// The time between SIGTERM and SIGKILL: 2 s.
    pub kill_grace: Duration,
    /// A command that prints more is stopped: 10 MB.
    pub max_capture_bytes: Option<u64>,
    /// The cut: evidence, within 30000 bytes and 2000 lines.
    pub output: Options,
}

/// One call.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The text for the shell.
    pub command: String,
    /// The timeout that the caller asks for.
    pub timeout: Option<Duration>,
    /// Where to run.
    pub cwd: Option<PathBuf>,
}

impl Default for Shell {
    fn default() -> Self {
        Self {
            program: "bash".into(),
            cwd: ".".into(),
            env: UNATTENDED.map(|(name, value)| (name.into(), value.into())).into(),
            streams: Streams::default(),
            limits: Limits::default(),
            store: Some(Store::default()),
            layout: Layout::default(),
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        let limits = toolrail_output::Limits { max_bytes: 30_000, max_lines: 2000 };
        Self {
            timeouts: Timeouts::default(),
            kill_grace: Duration::from_secs(2),
            max_capture_bytes: Some(10 << 20),
            output: Options { keep: Keep::Evidence, limits, clean: true, ..Options::default() },
        }
    }
}

impl From<&str> for Input {
    fn from(command: &str) -> Self {
        Self { command: command.to_owned(), ..Self::default() }
    }
}

impl Input {
    /// The same call with this timeout.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    fn fault(&self) -> Option<&'static str> {
        if self.command.trim().is_empty() {
            Some("the command is blank")
        } else if self.command.contains('\0') {
            Some("the command contains a NUL character")
        } else if self.timeout == Some(Duration::ZERO) {
            Some("the timeout must be positive")
        } else {
            None
        }
    }
}

impl Shell {
    /// Runs a command. Whatever goes wrong is in the outcome, in words for the model.
    pub fn run(&self, input: impl Into<Input>) -> Outcome {
        self.run_until(&input.into(), &Cancel::default())
    }

    /// Runs the command that a model's `arguments` describe.
    pub fn call(&self, signature: &Signature, arguments: &Value, cancel: &Cancel) -> Outcome {
        match signature.to_input(arguments) {
            Ok(input) => self.run_until(&input, cancel),
            Err(detail) => self.refuse(Phase::Input, &[Message::InvalidInput { detail }]),
        }
    }

    /// As [`Shell::run`], but `cancel` aborts the command.
    pub fn run_until(&self, input: &Input, cancel: &Cancel) -> Outcome {
        if let Some(detail) = input.fault() {
            return self.refuse(Phase::Input, &[Message::InvalidInput { detail: detail.into() }]);
        }
        self.start(input, cancel).unwrap_or_else(|(phase, reason)| {
            let clamped = self.limits.timeouts.note(input.timeout, false);
            self.refuse(phase, &clamped.into_iter().chain([reason]).collect::<Vec<_>>())
        })
    }

    fn start(&self, input: &Input, cancel: &Cancel) -> Result<Outcome, (Phase, Message)> {
        let cwd = self.resolve(input).map_err(|reason| (Phase::Resolve, reason))?;
        if cancel.is_cancelled() {
            return Err((Phase::Run, Message::AbortedBeforeStart));
        }
        let mut command = Command::new(&self.program);
        command.args(["-c", "--", &input.command]).current_dir(&cwd).envs(self.env.clone());
        let options =
            Options { command: Some(input.command.clone()), ..self.limits.output.clone() };
        let cutter = match &self.store {
            Some(store) => Cutter::saving(options, store),
            None => Cutter::new(options),
        };
        let timeout = self.limits.timeouts.apply(input.timeout);
        let limit = Limit::new(timeout.unwrap_or(Duration::MAX), cancel);
        let Captured { ending, stopped_by, duration, printed, mut notes } =
            capture(command, self.streams, cutter, &self.limits, &limit).map_err(|error| {
                let detail = format!("{}: {error}", self.program.display());
                (Phase::Run, Message::SpawnFailed { detail })
            })?;

        let (exit_code, signal_number) = match ending {
            Some(Ending::Code(code)) => (Some(code), None),
            Some(Ending::Signal(number)) => (None, number),
            None => (None, None),
        };
        let run = Run {
            command: input.command.clone(),
            cwd,
            exit_code,
            signal: signal_number.and_then(signal_name).map(Into::into),
            signal_number,
            duration_ms: millis(duration),
            timeout_ms: timeout.map(millis),
            stopped_by,
        };
        let timed_out = stopped_by == Some(StoppedBy::Timeout);
        notes.splice(..0, self.limits.timeouts.note(input.timeout, timed_out));
        Ok(self.lay_out(&run, printed, &notes))
    }

    fn resolve(&self, input: &Input) -> Result<PathBuf, Message> {
        let cwd = input.cwd.as_ref().map_or_else(|| self.cwd.clone(), |cwd| self.cwd.join(cwd));
        let cwd = path::absolute(&cwd).unwrap_or(cwd);
        match cwd.metadata() {
            Ok(found) if found.is_dir() => Ok(cwd),
            Ok(_) => Err(Message::CwdNotADirectory { cwd }),
            Err(_) => Err(Message::CwdNotFound { cwd }),
        }
    }

    fn lay_out(&self, run: &Run, printed: Printed, notes: &[Message]) -> Outcome {
        let Printed { mut cutter, bytes } = printed;
        let present = |cut: &_| {
            let mut report = self.layout.report(run, cut, notes);
            if let (Some(output), &[stdout, stderr]) = (&mut report.output, bytes.as_slice()) {
                (output.stdout_bytes, output.stderr_bytes) = (Some(stdout), Some(stderr));
            }
            self.layout.present(report, self.limits.output.limits)
        };
        cutter.set_exit_code(run.exit_code);
        // The newline leaves room for the one that ends the text when it is printed.
        let (cut, _) = cutter.finish_with(|cut| present(cut).text() + "\n");
        present(&cut)
    }

    fn refuse(&self, phase: Phase, notes: &[Message]) -> Outcome {
        let report = self.layout.bare(Status::Error, phase, notes);
        self.layout.present(report, self.limits.output.limits)
    }
}
