//! From what happened to a report, and from the report to content.

use std::panic::{self, AssertUnwindSafe};

use serde::Serialize;
use toolrail_output::{Cut, FullCopy, Limits};
use toolrail_project::Notices;

use crate::{
    Content, Context, DefaultFormatter, Failure, Formatter, Message, Messages, Output, Phase,
    Report, Run, Status, StoppedBy, exit_meaning,
};

/// The result of a call.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outcome {
    /// What happened.
    #[serde(flatten)]
    pub report: Report,
    /// What goes to the model.
    pub content: Content,
}

impl Outcome {
    /// The text of the content.
    pub fn text(&self) -> String {
        self.content.text()
    }
}

/// How results are worded and arranged.
pub struct Layout {
    /// The tool's name, which notes begin with. Exit codes are only explained for `bash`.
    pub tool: String,
    /// The wording.
    pub messages: Messages,
    /// The arrangement.
    pub formatter: Box<dyn Formatter>,
    /// Where the person is told of a formatter that failed, or a full copy that was not saved.
    pub notices: Notices,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            tool: "bash".into(),
            messages: Messages::default(),
            formatter: Box::new(DefaultFormatter::default()),
            notices: Notices::default(),
        }
    }
}

impl Layout {
    /// The report of a command that ran. It gains the notes that follow from `run` and `cut`.
    pub fn report(&self, run: &Run, cut: &Cut, notes: &[Message]) -> Report {
        let output = Output::new(cut, &self.messages);
        let mut notes = notes.to_vec();
        if let FullCopy::Failed(detail) = &cut.full_copy {
            self.notices.once("full-copy", format!("cut output was not saved: {detail}"));
            notes.push(Message::SpillFailed { sink: "file".into(), detail: detail.clone() });
        }
        let status = match (run.stopped_by, run.exit_code) {
            (Some(StoppedBy::Timeout), _) => Status::Timeout,
            (Some(StoppedBy::Abort | StoppedBy::OutputCap), _) => Status::Error,
            (None, Some(0)) => Status::Ok,
            (None, _) => Status::Failed,
        };
        if let (Status::Failed, Some(code), "bash") = (status, run.exit_code, self.tool.as_str()) {
            let meaning = exit_meaning::explain(code, &run.command, !output.text.is_empty());
            notes.extend(meaning.map(|meaning| Message::ExitMeaning { code, meaning }));
        }
        if run.stopped_by == Some(StoppedBy::Abort) {
            notes.push(Message::Aborted { duration_ms: run.duration_ms });
        }
        notes.sort_by_key(|note| matches!(note, Message::OutputCap { .. }));
        Report {
            run: Some(run.clone()),
            output: Some(output),
            ..self.bare(status, Phase::Run, &notes)
        }
    }

    /// A report without a run. If the status is an error, the last note is its reason.
    pub(crate) fn bare(&self, status: Status, phase: Phase, notes: &[Message]) -> Report {
        let notes: Vec<_> = notes.iter().map(|note| self.messages.note(note)).collect();
        let error = notes.last().filter(|_| status == Status::Error).map(|note| Failure {
            code: note.code.clone(),
            phase,
            message: note.message.clone(),
        });
        Report { status, run: None, output: None, notes, error }
    }

    /// Formats `report`, whose output was cut to `limits`.
    ///
    /// ```
    /// use toolrail_output::{Cutter, Options};
    /// use toolrail_shell::{Layout, Run};
    ///
    /// let (layout, options) = (Layout::default(), Options::default());
    /// let run = Run { exit_code: Some(2), duration_ms: 400, ..Run::default() };
    /// let mut cutter = Cutter::new(options.clone());
    /// cutter.push(b"no such table\n");
    /// let (_, text) = cutter
    ///     .finish_with(|cut| layout.present(layout.report(&run, cut, &[]), options.limits).text());
    /// assert_eq!(text, "Exit code 2 · 0.4 s\nno such table");
    /// ```
    pub fn present(&self, report: Report, limits: Limits) -> Outcome {
        let context = Context { tool: &self.tool, limits, messages: &self.messages };
        let format = AssertUnwindSafe(|| self.formatter.format(&report, &context));
        let formatted = panic::catch_unwind(format).unwrap_or_else(|_| Err("it panicked".into()));
        let content = formatted.unwrap_or_else(|error| {
            let id = self.formatter.id();
            self.notices.once(
                &format!("shell-formatter {id}"),
                format!(
                    "the shell formatter \"{id}\" failed, so the default layout was used: {error}"
                ),
            );
            DefaultFormatter::default().text(&report, &context).into()
        });
        Outcome { report, content }
    }
}
