//! Which timeout a command gets, and what the model is told about it.

use std::time::Duration;

use crate::{ConfigError, Message};

const DEFAULT: Duration = Duration::from_secs(120);
const MAX: Duration = Duration::from_secs(600);

/// The timeout of a call that names none, and the longest that any call gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    default: Option<Duration>,
    max: Option<Duration>,
}

impl Default for Timeouts {
    /// Two minutes, and ten at most.
    fn default() -> Self {
        Self::up_to(MAX)
    }
}

impl Timeouts {
    /// Only a call's own timeout stops its command.
    pub const NONE: Self = Self { default: None, max: None };

    /// Without a default, the maximum serves as one.
    pub fn new(default: Option<Duration>, max: Option<Duration>) -> Result<Self, ConfigError> {
        match (default, max) {
            (Some(default), Some(max)) if default > max => Err(ConfigError::DefaultOverMaximum),
            _ => Ok(Self { default: default.or(max), max }),
        }
    }

    /// This maximum, with a default of two minutes unless that is more.
    pub fn up_to(max: Duration) -> Self {
        Self { default: Some(DEFAULT.min(max)), max: Some(max) }
    }

    /// This maximum, which is also the default.
    pub(crate) fn only(max: Option<Duration>) -> Self {
        Self { default: max, max }
    }

    /// The timeout for a call that asked for `requested`.
    pub fn apply(&self, requested: Option<Duration>) -> Option<Duration> {
        let Some(requested) = requested else { return self.default };
        Some(self.max.map_or(requested, |max| requested.min(max)))
    }

    /// The note for a call whose timeout was not the one that it asked for. A default is only
    /// worth a note once it has stopped the command.
    pub fn note(&self, requested: Option<Duration>, timed_out: bool) -> Option<Message> {
        let applied = self.apply(requested)?;
        match requested {
            Some(requested) => (requested > applied).then(|| Message::TimeoutClamped {
                requested_ms: millis(requested),
                max_ms: millis(applied),
            }),
            None => timed_out.then(|| Message::TimeoutDefaulted {
                timeout_ms: millis(applied),
                is_maximum: self.default == self.max,
            }),
        }
    }
}

pub(crate) fn millis(duration: Duration) -> u64 {
    u64::try_from(duration.as_millis()).unwrap_or(u64::MAX)
}
