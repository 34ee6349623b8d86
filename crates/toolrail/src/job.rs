//! The five jobs by name.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Job {
    Format,
    Typecheck,
    Commit,
    Shell,
    Output,
}

impl Job {
    pub const ALL: [Self; 5] =
        [Self::Format, Self::Typecheck, Self::Commit, Self::Shell, Self::Output];
}

impl fmt::Display for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
