//! What was wrong with a setting, in words for the person.

use std::fmt;
use std::path::PathBuf;

use crate::Scope;

/// A setting or a file that was set aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The scope of its file.
    pub scope: Scope,
    /// Its file.
    pub file: PathBuf,
    /// The keys that lead to it; none when the whole file is at fault.
    pub key: Vec<String>,
    /// What is wrong.
    pub cause: Cause,
}

/// What is wrong with a setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// No such key exists. Holds the keys that do.
    UnknownKey(Vec<String>),
    /// The value should have been this, such as `a positive integer`.
    Expected(String),
    /// Anything else. A message of the form `.field: reason` points at a field below the key.
    Invalid(String),
}

impl Cause {
    /// Rewords one of serde's messages, which speak of Rust types.
    pub(crate) fn from_serde(message: &str, in_list: bool) -> Self {
        let expected = message.rsplit_once(", expected ").map_or("", |(_, expected)| expected);
        let choices =
            || expected.split('`').skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>();
        if message.starts_with("unknown field") {
            return Self::UnknownKey(choices());
        }
        if message.starts_with("unknown variant") {
            return Self::Expected(format!("one of \"{}\"", choices().join("\", \"")));
        }
        if !message.starts_with("invalid ") {
            return Self::Invalid(message.to_owned());
        }
        let expected = match expected {
            "a map" => "an object",
            "a sequence" => "an array",
            "a boolean" => "true or false",
            "string or map" | "path string" => "a string",
            "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, 0 or more",
            "f32" | "f64" => "a number",
            rust_type if rust_type.starts_with("struct ") => "an object",
            other => other,
        };
        Self::Expected(if in_list {
            format!("each item to be {expected}")
        } else {
            expected.to_owned()
        })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let key = if self.key.is_empty() { "settings".to_owned() } else { self.key.join(".") };
        write!(formatter, "{} {key}", self.scope)?;
        match &self.cause {
            Cause::UnknownKey(_) => write!(formatter, ": unknown field")?,
            Cause::Expected(expected) => write!(formatter, ": expected {expected}")?,
            Cause::Invalid(reason) if reason.starts_with('.') => write!(formatter, "{reason}")?,
            Cause::Invalid(reason) => write!(formatter, ": {reason}")?,
        }
        write!(formatter, " (in {})", self.file.display())
    }
}
