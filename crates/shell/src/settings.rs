//! The `shellFormat` settings block.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use toolrail_project::Notices;
use toolrail_settings::{Block, Positive};

use crate::message::PLACEHOLDERS;
use crate::messages::placeholders;
use crate::{
    DefaultFormatter, Formatter, JsonFormatter, Layout, Signature, TimeUnit, Timeouts, template,
};

/// Lays out shell results: a status line, the output, then notes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ShellSettings {
    /// Whether results of `bash` and `powershell` are laid out, and the timeouts here apply.
    pub enabled: bool,
    /// `"text"`, `"json"`, or the path of a JavaScript module whose default export is
    /// `{ id, format(report, ctx) }`. A relative path starts at the settings file's folder.
    #[schemars(with = "String")]
    pub formatter: FormatterChoice,
    /// Your own wording, by message name, such as
    /// `{ "exited": "exit={code} time={durationMs}ms" }`.
    #[serde(deserialize_with = "read_messages")]
    #[schemars(schema_with = "messages_schema")]
    pub messages: BTreeMap<String, String>,
    /// How each note is printed, with the placeholders `{tool}`, `{code}` and `{message}`.
    #[serde(deserialize_with = "read_note_line")]
    pub note_line: String,
    /// The codes of notes that the model is not shown, such as `"clamped"`.
    #[serde(deserialize_with = "read_note_codes")]
    #[schemars(extend("items" = { "enum": NOTE_CODES }))]
    pub hide_notes: Vec<String>,
    /// The timeout in milliseconds of a command that was given none. Without it and
    /// `maxTimeoutMs`, such a command runs until it ends.
    pub default_timeout_ms: Option<Positive>,
    /// The longest timeout in milliseconds. It also applies to a command that was given none.
    pub max_timeout_ms: Option<Positive>,
}

/// Which formatter the settings ask for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", rename_all = "lowercase")]
pub enum FormatterChoice {
    /// The [`DefaultFormatter`].
    Text,
    /// The [`JsonFormatter`].
    Json,
    /// A JavaScript module, which is the host's to run. The text layout is its fallback.
    #[serde(untagged)]
    Module(PathBuf),
}

const NOTE_CODES: [&str; 13] = [
    "clamped",
    "default-timeout",
    "exit-code",
    "background-output",
    "aborted",
    "spill-failed",
    "invalid-input",
    "output-cap",
    "cwd-not-found",
    "cwd-not-a-directory",
    "spawn-failed",
    "unconfirmed-stop",
    "output-incomplete",
];

impl Default for ShellSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            formatter: FormatterChoice::Text,
            messages: BTreeMap::new(),
            note_line: "[{tool}:{code}] {message}".into(),
            hide_notes: Vec::new(),
            default_timeout_ms: None,
            max_timeout_ms: None,
        }
    }
}

impl Block for ShellSettings {
    const KEY: &'static str = "shellFormat";
}

impl ShellSettings {
    /// The timeouts. If they conflict, the person is told and the maximum holds.
    pub fn timeouts(&self, notices: &Notices) -> Timeouts {
        let duration = |ms: Option<Positive>| ms.map(|ms| Duration::from_millis(ms.0));
        let max = duration(self.max_timeout_ms);
        Timeouts::new(duration(self.default_timeout_ms), max).unwrap_or_else(|error| {
            notices.once("shell-timeouts", format!("{}.{error}, so it is ignored", Self::KEY));
            Timeouts::only(max)
        })
    }

    /// The layout for `tool`, whose `timeout` parameter is in seconds.
    pub fn layout(&self, tool: &str, notices: &Notices) -> Layout {
        let signature =
            Signature { timeout_unit: TimeUnit::Seconds, cwd: None, ..Signature::default() };
        // Templates from a file were checked when it was read.
        let messages = self.messages.iter().fold(signature.messages(), |messages, (name, text)| {
            messages.clone().template(name, text).unwrap_or(messages)
        });
        Layout { tool: tool.into(), messages, formatter: self.built_in(), notices: notices.clone() }
    }

    fn built_in(&self) -> Box<dyn Formatter> {
        let (hidden_notes, line) = (self.hide_notes.clone(), self.note_line.clone());
        if self.formatter == FormatterChoice::Json {
            return Box::new(JsonFormatter { hidden_notes });
        }
        let formatter = DefaultFormatter::default()
            .notes(move |note| (!hidden_notes.contains(&note.code)).then_some(note))
            .note_line(move |note, context| {
                template::fill(&line, |name| match name {
                    "tool" => context.tool.to_owned(),
                    "code" => note.code.clone(),
                    _ => note.message.clone(),
                })
            });
        Box::new(formatter)
    }
}

impl TryFrom<String> for FormatterChoice {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.as_str() {
            "text" => Ok(Self::Text),
            "json" => Ok(Self::Json),
            path if path.contains(['.', '/', '\\']) => Ok(Self::Module(text.into())),
            _ => Err("expected \"text\", \"json\" or the path of a JavaScript module"),
        }
    }
}

/// Reads a template that may use these placeholders.
struct Template(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for Template {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        let text = String::deserialize(deserializer)?;
        template::check(&text, self.0).map_err(Error::custom)?;
        Ok(text)
    }
}

fn read_note_line<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Template(&["tool", "code", "message"]).deserialize(deserializer)
}

fn read_note_codes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let codes = Vec::<String>::deserialize(deserializer)?;
    match codes.iter().find(|code| !NOTE_CODES.contains(&code.as_str())) {
        Some(code) => Err(Error::custom(format!(
            "no note has the code \"{code}\" (known: {})",
            NOTE_CODES.join(", ")
        ))),
        None => Ok(codes),
    }
}

/// Fails at the faulty key or value, so that only that entry is set aside.
fn read_messages<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<String, String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(try_from = "String")]
    struct Name(String, Template);

    impl TryFrom<String> for Name {
        type Error = crate::ConfigError;

        fn try_from(name: String) -> Result<Self, Self::Error> {
            let template = Template(placeholders(&name)?);
            Ok(Self(name, template))
        }
    }

    struct Entries;

    impl<'de> Visitor<'de> for Entries {
        type Value = BTreeMap<String, String>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut messages = BTreeMap::new();
            while let Some(Name(name, template)) = entries.next_key()? {
                messages.insert(name, entries.next_value_seed(template)?);
            }
            Ok(messages)
        }
    }

    deserializer.deserialize_map(Entries)
}

fn messages_schema(_: &mut SchemaGenerator) -> Schema {
    let names: Vec<_> = PLACEHOLDERS.iter().map(|(name, _)| name).collect();
    json_schema!({
        "type": "object",
        "propertyNames": { "enum": names },
        "additionalProperties": { "type": "string" },
    })
}
