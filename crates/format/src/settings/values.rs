//! Strings that are checked as the settings are read.

use std::fs;
use std::path::Path;

use globset::Glob;
use ignore::gitignore::GitignoreBuilder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! checked_string {
    ($(#[$doc:meta])* $name:ident, $check:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
        #[serde(try_from = "String")]
        #[schemars(inline, description = "", !try_from)]
        pub struct $name(#[schemars(length(min = 1))] String);

        impl $name {
            /// The text as it was written.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                $check(&text).map(|()| Self(text))
            }
        }
    };
}

checked_string!(
    /// Any string but the empty one.
    NonEmpty,
    check_not_empty
);
checked_string!(
    /// A glob on the name of a file or folder.
    Marker,
    check_glob
);
checked_string!(
    /// A line as in `.gitignore`.
    Exclusion,
    check_exclusion
);
checked_string!(
    /// A JavaScript regular expression without flags.
    Pattern,
    check_pattern
);

impl Marker {
    /// Whether `folder` holds an entry of this name.
    pub(crate) fn is_in(&self, folder: &Path) -> bool {
        if !self.0.contains(['*', '?', '[', '{', '\\']) {
            return folder.join(&self.0).symlink_metadata().is_ok();
        }
        let (Ok(glob), Ok(entries)) = (Glob::new(&self.0), fs::read_dir(folder)) else {
            return false;
        };
        let glob = glob.compile_matcher();
        entries.flatten().any(|entry| glob.is_match(entry.file_name()))
    }
}

impl Pattern {
    pub(crate) fn matches(&self, text: &str) -> bool {
        regress::Regex::new(&self.0).is_ok_and(|regex| regex.find(text).is_some())
    }
}

fn check_not_empty(text: &str) -> Result<(), String> {
    if text.is_empty() { Err("expected a non-empty string".into()) } else { Ok(()) }
}

fn check_glob(text: &str) -> Result<(), String> {
    check_not_empty(text)?;
    Glob::new(text).map(drop).map_err(|error| format!("expected a valid glob ({error})"))
}

fn check_exclusion(text: &str) -> Result<(), String> {
    check_not_empty(text)?;
    let added = GitignoreBuilder::new("").add_line(None, text).map(drop);
    added.map_err(|error| format!("expected a valid glob ({error})"))
}

fn check_pattern(text: &str) -> Result<(), String> {
    let reason = match regress::Regex::new(text) {
        Ok(_) if text.is_empty() => "it is empty".into(),
        Ok(_) => return Ok(()),
        Err(error) => error.to_string(),
    };
    Err(format!("expected a valid regular expression ({reason})"))
}
