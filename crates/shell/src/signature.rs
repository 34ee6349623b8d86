//! How a tool names its parameters, and the unit of its timeout.

use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::{Input, Messages};

/// The parameters that a model fills in. Its [messages](Signature::messages) use the same names
/// and unit, so that a note tells the model what to type.
///
/// ```
/// use serde_json::json;
/// use toolrail_shell::{Cancel, Shell, Signature, TimeUnit};
///
/// let signature = Signature { timeout_unit: TimeUnit::Seconds, ..Signature::default() };
/// let mut shell = Shell::default();
/// shell.layout.messages = signature.messages();
///
/// let arguments = json!({ "command": "true", "timeout": 900 });
/// let text = shell.call(&signature, &arguments, &Cancel::default()).text();
/// assert!(text.ends_with(
///     "[bash:clamped] The requested timeout of 900 seconds is over the maximum, \
///      so 600 seconds was used."
/// ));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The name of the command parameter.
    pub command: String,
    /// The name of the timeout parameter.
    pub timeout: String,
    /// The unit of the timeout.
    pub timeout_unit: TimeUnit,
    /// The name of the working directory parameter, if there is one.
    pub cwd: Option<String>,
}

/// The unit in which a tool takes its timeout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    /// Thousandths of a second.
    Milliseconds,
    /// Seconds, with fractions.
    Seconds,
}

impl TimeUnit {
    fn name_and_ms(self) -> (&'static str, f64) {
        match self {
            Self::Milliseconds => ("millisecond", 1.0),
            Self::Seconds => ("second", 1000.0),
        }
    }

    pub(crate) fn spell(self, ms: u64) -> String {
        let (name, unit_ms) = self.name_and_ms();
        let count = ms as f64 / unit_ms;
        format!("{count} {name}{}", if count == 1.0 { "" } else { "s" })
    }

    /// `count` of this unit, rounded to a millisecond but not to none. `None` unless positive.
    pub fn duration(self, count: f64) -> Option<Duration> {
        let ms = (count * self.name_and_ms().1).round().max(1.0);
        (count > 0.0).then(|| Duration::from_millis(ms as u64))
    }
}

impl Default for Signature {
    fn default() -> Self {
        Self {
            command: "command".into(),
            timeout: "timeout".into(),
            timeout_unit: TimeUnit::Milliseconds,
            cwd: Some("cwd".into()),
        }
    }
}

impl Signature {
    /// The default messages, with this signature's names and unit.
    pub fn messages(&self) -> Messages {
        let mut messages = Messages::default();
        messages.signature = Some(self.clone());
        messages
    }

    /// The JSON Schema of the parameters, for a tool definition.
    pub fn schema(&self) -> Value {
        let unit = self.timeout_unit.name_and_ms().0;
        let mut properties = json!({
            &self.command: { "type": "string", "description": "The bash command to run." },
            &self.timeout: {
                "type": "number",
                "exclusiveMinimum": 0,
                "description": format!("The timeout in {unit}s."),
            },
        });
        if let Some(cwd) = &self.cwd {
            properties[cwd] = json!({ "type": "string", "description": "The working directory." });
        }
        json!({
            "type": "object",
            "properties": properties,
            "required": [self.command],
            "additionalProperties": false,
        })
    }

    /// Reads a model's arguments, or says what is wrong with them. `null` counts as left out.
    pub fn to_input(&self, arguments: &Value) -> Result<Input, String> {
        let fields = arguments.as_object().ok_or("the input must be an object")?;
        let names = [Some(&self.command), Some(&self.timeout), self.cwd.as_ref()];
        if let Some(key) = fields.keys().find(|key| !names.contains(&Some(key))) {
            return Err(format!("unknown key \"{key}\""));
        }
        let duration = |value: &Value| self.timeout_unit.duration(value.as_f64()?);
        let command = field(fields, &self.command, "a string", Value::as_str)?;
        let cwd = self.cwd.as_ref().map(|name| field(fields, name, "a string", Value::as_str));
        Ok(Input {
            command: command.ok_or_else(|| format!("{} is missing", self.command))?.to_owned(),
            timeout: field(fields, &self.timeout, "a positive number", duration)?,
            cwd: cwd.transpose()?.flatten().map(Into::into),
        })
    }
}

fn field<'a, T>(
    fields: &'a Map<String, Value>,
    name: &str,
    expected: &str,
    read: impl Fn(&'a Value) -> Option<T>,
) -> Result<Option<T>, String> {
    let given = fields.get(name).filter(|value| !value.is_null());
    given.map(|value| read(value).ok_or_else(|| format!("{name} must be {expected}"))).transpose()
}
