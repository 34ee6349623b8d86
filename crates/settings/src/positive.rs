//! A whole number above zero.

use schemars::JsonSchema;
use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

/// A whole number above zero. As in JavaScript, `1e3` and `1000.0` count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[schemars(inline, description = "")]
pub struct Positive(#[schemars(range(min = 1))] pub u64);

impl<'de> Deserialize<'de> for Positive {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)?.as_f64() {
            Some(number) if number >= 1.0 && number.fract() == 0.0 => Ok(Self(number as u64)),
            _ => Err(Error::invalid_value(Unexpected::Other("this value"), &"a positive integer")),
        }
    }
}
