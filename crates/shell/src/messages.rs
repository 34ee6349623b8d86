//! The wording in force: the defaults, and what was put over them.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;
use toolrail_output::format_size;

use crate::message::PLACEHOLDERS;
use crate::{ConfigError, Message, Note, Signature, format_duration, template};

type Wording = Arc<dyn Fn(&Message) -> Option<String> + Send + Sync>;

/// Turns a [`Message`] into text. A later override goes over an earlier one.
#[derive(Clone, Default)]
pub struct Messages {
    pub(crate) signature: Option<Signature>,
    overrides: Vec<Wording>,
}

impl Messages {
    /// Words the messages for which `wording` gives a text. The others stay as they are.
    ///
    /// ```
    /// use toolrail_shell::{Message, Messages, Shell};
    ///
    /// let mut shell = Shell::default();
    /// shell.layout.messages = Messages::default().reword(|message| match message {
    ///     Message::Exited { code: Some(code), .. } => Some(format!("exit={code}")),
    ///     Message::NoOutput => Some("(the command printed nothing)".into()),
    ///     _ => None,
    /// });
    /// assert_eq!(shell.run("true").text(), "exit=0\n(the command printed nothing)");
    /// ```
    #[must_use]
    pub fn reword(
        mut self,
        wording: impl Fn(&Message) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.overrides.push(Arc::new(wording));
        self
    }

    /// Words the message called `name` by a template, in which `{argument}` stands for a value.
    ///
    /// ```
    /// use toolrail_shell::{Messages, Shell};
    ///
    /// let mut shell = Shell::default();
    /// shell.layout.messages =
    ///     Messages::default().template("exited", "exit={code} time={durationMs}ms")?;
    /// let outcome = shell.run("echo hi");
    /// let ms = outcome.report.run.as_ref().unwrap().duration_ms;
    /// assert_eq!(outcome.text(), format!("exit=0 time={ms}ms\nhi"));
    ///
    /// let unknown = Messages::default().template("exitted", "").unwrap_err();
    /// assert_eq!(unknown.to_string(), "Unknown shell message: exitted");
    /// # Ok::<(), toolrail_shell::ConfigError>(())
    /// ```
    pub fn template(self, name: &str, text: &str) -> Result<Self, ConfigError> {
        template::check(text, placeholders(name)?)?;
        let (name, text) = (name.to_owned(), text.to_owned());
        Ok(self.reword(move |message| {
            let fields = serde_json::to_value(message).ok()?;
            (fields["name"] == name)
                .then(|| template::fill(&text, |key| argument(message, &fields, key)))
        }))
    }

    /// The text of `message`.
    pub fn text(&self, message: &Message) -> String {
        let reworded = self.overrides.iter().rev().find_map(|wording| wording(message));
        reworded.unwrap_or_else(|| message.default_text(self.signature.as_ref()))
    }

    pub(crate) fn note(&self, message: &Message) -> Note {
        Note { code: message.note_code().unwrap_or("note").into(), message: self.text(message) }
    }
}

impl fmt::Debug for Messages {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Messages")
            .field("signature", &self.signature)
            .finish_non_exhaustive()
    }
}

pub(crate) fn placeholders(name: &str) -> Result<&'static [&'static str], ConfigError> {
    let found = PLACEHOLDERS.iter().find(|(known, _)| *known == name);
    found.map(|(_, keys)| *keys).ok_or_else(|| ConfigError::UnknownMessage(name.to_owned()))
}

fn argument(message: &Message, fields: &Value, key: &str) -> String {
    match (message, key) {
        // A status line must say how the command ended, also without a code.
        (Message::Exited { code: None, signal, .. }, "code") => {
            signal.as_deref().unwrap_or("unknown").to_owned()
        }
        (Message::Omitted { full_copy, .. }, "spill") => {
            full_copy.path().map(|path| path.display().to_string()).unwrap_or_default()
        }
        (Message::Omitted { gap, .. }, "size") => format_size(gap.bytes),
        (Message::OutputCap { limit }, "size") => format_size(*limit),
        _ => match &fields[key] {
            Value::String(text) => text.clone(),
            // `{duration}` is `{durationMs}` in words.
            Value::Null => {
                fields[format!("{key}Ms")].as_u64().map(format_duration).unwrap_or_default()
            }
            number => number.to_string(),
        },
    }
}
