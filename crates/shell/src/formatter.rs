//! What a formatter is.

use std::error::Error;

use serde::Serialize;
use serde_json::json;

use crate::{Messages, Report};

/// Why a formatter could not do its work.
pub type FormatError = Box<dyn Error + Send + Sync>;

/// Turns a report into the content that goes to the model.
///
/// It is called more than once for a result: when output is cut, with less and less of it until
/// the text is within the limits. If it fails or panics, that result gets the default layout, and the person is told
/// once through [`Layout::notices`](crate::Layout::notices).
///
/// ```
/// use serde_json::json;
/// use toolrail_shell::{Content, Context, FormatError, Formatter, Report, Shell};
///
/// struct Brief;
///
/// impl Formatter for Brief {
///     fn id(&self) -> &str {
///         "brief"
///     }
///
///     fn format(&self, report: &Report, _: &Context) -> Result<Content, FormatError> {
///         let (Some(run), Some(output)) = (&report.run, &report.output) else {
///             return Err("the command did not start".into());
///         };
///         let fields =
///             json!({ "status": report.status, "exitCode": run.exit_code, "output": output.head });
///         Ok(fields.to_string().into())
///     }
/// }
///
/// let mut shell = Shell::default();
/// shell.layout.formatter = Box::new(Brief);
/// let text = shell.run("echo greet.ts").text();
/// assert_eq!(text, r#"{"status":"ok","exitCode":0,"output":"greet.ts"}"#);
///
/// // The formatter fails on this one, so the default takes over.
/// let text = shell.run(" ").text();
/// assert_eq!(text, "[bash:invalid-input] The bash input was rejected: the command is blank");
/// assert_eq!(shell.layout.notices.said().len(), 1);
/// ```
pub trait Formatter: Send + Sync {
    /// Its name in warnings.
    fn id(&self) -> &str;

    /// The content for `report`.
    fn format(&self, report: &Report, context: &Context) -> Result<Content, FormatError>;
}

/// What a formatter knows besides the report.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    /// The name of the tool that was called, such as `bash`.
    pub tool: &'a str,
    /// The cap on a result whose output is cut.
    pub limits: toolrail_output::Limits,
    /// The wording in force.
    pub messages: &'a Messages,
}

/// What goes to the model. A string converts into it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Content(pub Vec<Part>);

/// One part of [`Content`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Part {
    /// Words.
    Text {
        /// The text.
        text: String,
    },
    /// A picture.
    Image {
        /// Its bytes in base 64.
        data: String,
        /// Its type, such as `image/png`.
        mime_type: String,
    },
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self(vec![Part::Text { text }])
    }
}

impl Content {
    /// The text parts, a newline between each two.
    pub fn text(&self) -> String {
        let texts = self.0.iter().filter_map(|part| match part {
            Part::Text { text } => Some(text.as_str()),
            Part::Image { .. } => None,
        });
        texts.collect::<Vec<_>>().join("\n")
    }
}

/// One line of JSON: `{"status":"ok","exitCode":0,"output":"greet.ts"}`, or
/// `{"status":"error","error":"…"}`. `signal` and `notes` are there when there are any, and an
/// error has the `output` so far.
#[derive(Clone, Debug, Default)]
pub struct JsonFormatter {
    /// The codes of the notes to leave out.
    pub hidden_notes: Vec<String>,
}

impl Formatter for JsonFormatter {
    fn id(&self) -> &str {
        "json"
    }

    fn format(&self, report: &Report, _: &Context) -> Result<Content, FormatError> {
        let mut fields = json!({ "status": report.status });
        let mut notes = report.notes.as_slice();
        if let Some(error) = &report.error {
            fields["error"] = json!(error.message);
            notes = notes.split_last().map_or(notes, |(_error, others)| others);
        } else if let Some(run) = &report.run {
            fields["exitCode"] = json!(run.exit_code);
            if let Some(signal) = &run.signal {
                fields["signal"] = json!(signal);
            }
        }
        if let Some(output) = &report.output {
            fields["output"] = json!(output.text);
        }
        let notes: Vec<_> =
            notes.iter().filter(|note| !self.hidden_notes.contains(&note.code)).collect();
        if !notes.is_empty() {
            fields["notes"] = json!(notes);
        }
        Ok(fields.to_string().into())
    }
}
