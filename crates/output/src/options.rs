//! What to keep, and how much.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

use crate::count_lines;

/// Which part of long output is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Keep {
    /// The start.
    #[default]
    Head,
    /// The end.
    Tail,
    /// The start and the end.
    Ends,
    /// The lines that explain a failure, then the end, then the start.
    Evidence,
    /// Everything: the limits do not apply.
    All,
}

impl FromStr for Keep {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::deserialize(StrDeserializer::new(name))
    }
}

impl fmt::Display for Keep {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// The most text that passes. Text exactly at a limit is not cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Limits {
    /// UTF-8 bytes.
    pub max_bytes: usize,
    /// Lines. A final newline does not add one.
    pub max_lines: usize,
}

impl Default for Limits {
    /// Pi's own limits: 50 KB and 2000 lines.
    fn default() -> Self {
        Self { max_bytes: 50 * 1024, max_lines: 2000 }
    }
}

impl Limits {
    /// Whether `text` is within both limits.
    pub fn hold(&self, text: &str) -> bool {
        text.len() <= self.max_bytes && count_lines(text) <= self.max_lines
    }

    /// What is left after this much is spent.
    pub(crate) fn less(self, bytes: usize, lines: usize) -> Self {
        Self {
            max_bytes: self.max_bytes.saturating_sub(bytes),
            max_lines: self.max_lines.saturating_sub(lines),
        }
    }
}

/// How a [`Cutter`](crate::Cutter) cuts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// Which part is kept.
    pub keep: Keep,
    /// The cap on the whole text, markers included.
    pub limits: Limits,
    /// The start's share of the limits under [`Keep::Ends`], from 0 to 100.
    pub head_percent: u8,
    /// Whether this is shell output, which loses colour codes and NULs before it is measured, and
    /// overwritten progress if it is cut.
    pub clean: bool,
    /// The command that printed the output, which helps to tell data from a log.
    pub command: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            keep: Keep::default(),
            limits: Limits::default(),
            head_percent: 20,
            clean: false,
            command: None,
        }
    }
}
