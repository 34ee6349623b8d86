//! The default layout: status line, output, notes.

use crate::{Content, Context, FormatError, Formatter, Message, Note, Report};

type NoteLine = Box<dyn Fn(&Note, &Context) -> String + Send + Sync>;
type NoteFilter = Box<dyn Fn(Note) -> Option<Note> + Send + Sync>;

/// The status line, the output, and after a blank line one line for each note. A call that never
/// started a command has only its notes.
pub struct DefaultFormatter {
    note_line: NoteLine,
    notes: NoteFilter,
}

impl Default for DefaultFormatter {
    fn default() -> Self {
        Self {
            note_line: Box::new(|note, context| {
                format!("[{}:{}] {}", context.tool, note.code, note.message)
            }),
            notes: Box::new(Some),
        }
    }
}

impl DefaultFormatter {
    /// Changes how each note is printed.
    ///
    /// ```
    /// use std::time::Duration;
    /// use toolrail_shell::{DefaultFormatter, Input, Shell};
    ///
    /// let mut shell = Shell::default();
    /// shell.layout.formatter = Box::new(DefaultFormatter::default().note_line(|note, _| {
    ///     format!(r#"<note code="{}">{}</note>"#, note.code, note.message)
    /// }));
    /// let outcome = shell.run(Input::from("echo hi").timeout(Duration::from_secs(900)));
    /// assert!(outcome.text().ends_with(
    ///     "hi\n\n<note code=\"clamped\">The requested timeout of 15 min is over the maximum, \
    ///      so 10 min was used.</note>"
    /// ));
    /// ```
    #[must_use]
    pub fn note_line(
        self,
        line: impl Fn(&Note, &Context) -> String + Send + Sync + 'static,
    ) -> Self {
        Self { note_line: Box::new(line), ..self }
    }

    /// Keeps, changes or hides each note before it is printed. The report still has it as it was.
    ///
    /// ```
    /// use std::time::Duration;
    /// use toolrail_shell::{DefaultFormatter, Input, Shell};
    ///
    /// let mut shell = Shell::default();
    /// shell.layout.formatter =
    ///     Box::new(DefaultFormatter::default().notes(|note| (note.code != "clamped").then_some(note)));
    /// let outcome = shell.run(Input::from("echo hi").timeout(Duration::from_secs(900)));
    /// assert!(outcome.text().ends_with(" s\nhi"));
    /// assert_eq!(outcome.report.notes[0].code, "clamped");
    /// ```
    #[must_use]
    pub fn notes(self, filter: impl Fn(Note) -> Option<Note> + Send + Sync + 'static) -> Self {
        Self { notes: Box::new(filter), ..self }
    }

    pub(crate) fn text(&self, report: &Report, context: &Context) -> String {
        let mut paragraphs = Vec::new();
        if let (Some(run), Some(output)) = (&report.run, &report.output) {
            let status = context.messages.text(&Message::status_of(run));
            let is_empty = output.text.is_empty() && output.omitted_bytes == 0;
            let nothing = is_empty.then(|| context.messages.text(&Message::NoOutput));
            paragraphs.push(join(&[&status, nothing.as_ref().unwrap_or(&output.text)], "\n"));
        }
        let shown = report.notes.iter().cloned().filter_map(&self.notes);
        let lines: Vec<_> = shown.map(|note| (self.note_line)(&note, context)).collect();
        paragraphs.push(join(&lines, "\n"));
        join(&paragraphs, "\n\n")
    }
}

/// A message that was worded as nothing takes no line.
fn join(texts: &[impl AsRef<str>], separator: &str) -> String {
    let texts = texts.iter().map(AsRef::as_ref).filter(|text| !text.is_empty());
    texts.collect::<Vec<_>>().join(separator)
}

impl Formatter for DefaultFormatter {
    fn id(&self) -> &str {
        "default"
    }

    fn format(&self, report: &Report, context: &Context) -> Result<Content, FormatError> {
        Ok(self.text(report, context).into())
    }
}
