//! The `formatter` settings block.

mod definition;
mod values;

use std::fmt;
use std::time::Duration;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use toolrail_settings::{Block, Cause, Positive, Problem};

pub(crate) use definition::FILE_PLACEHOLDER;
pub use definition::{Definition, FileFilter, Scope, When};
pub use values::{Exclusion, Marker, NonEmpty, Pattern};

const EMPTY_ID: &str = "formatter ID must not be empty";

type Definitions = IndexMap<String, Option<Definition>>;

/// Formats what the agent edited.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct FormatSettings {
    /// Whether this job runs.
    pub enabled: bool,
    /// Whether a file that no entry of `formatters` matches gets the formatter that its project
    /// has set up.
    pub detect: bool,
    /// How much of a file a formatter may change, unless its definition says. When unset, it is
    /// `"edited"` for detected formatters and `"file"` for configured ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<Scope>,
    /// How many milliseconds one formatter may take for one file or root.
    pub timeout_ms: Positive,
    /// Files that are never formatted, as `.gitignore` lines relative to the working directory.
    /// They add to the global and the built-in ones; `!` takes a file back in.
    pub exclude: Vec<Exclusion>,
    /// Formatters by ID, in the order in which they run. A project's definition replaces the
    /// global one whole. `null` turns an ID off, and its detection too.
    #[serde(deserialize_with = "definitions")]
    #[schemars(with = "Definitions")]
    pub formatters: Definitions,
}

impl Default for FormatSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            detect: true,
            scope: None,
            timeout_ms: Positive(30_000),
            exclude: Vec::new(),
            formatters: IndexMap::new(),
        }
    }
}

impl FormatSettings {
    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms.0)
    }

    /// The definitions in force with their IDs, in order.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = (&str, &Definition)> {
        self.formatters.iter().filter_map(|(id, entry)| Some((id.as_str(), entry.as_ref()?)))
    }

    pub(crate) fn disabled_ids(&self) -> impl Iterator<Item = &String> {
        self.formatters.iter().filter(|(_, entry)| entry.is_none()).map(|(id, _)| id)
    }

    pub(crate) fn scope_of(&self, definition: &Definition) -> Scope {
        let general = self.scope.filter(|_| !definition.is_for_workspace());
        definition.scope.or(general).unwrap_or(Scope::File)
    }

    pub(crate) fn detected_scope(&self) -> Scope {
        self.scope.unwrap_or(Scope::Edited)
    }
}

impl Block for FormatSettings {
    const KEY: &'static str = "formatter";
    const WHOLE_ENTRIES: &'static [&'static str] = &["formatters"];
    const ADDED_LISTS: &'static [&'static str] = &["exclude"];

    fn describe(problem: &Problem) -> String {
        let mut problem = problem.clone();
        if problem.key.get(2).is_some_and(String::is_empty) {
            problem.key.truncate(2);
            problem.cause = Cause::Invalid(EMPTY_ID.into());
        } else if let Cause::Invalid(reason) = &mut problem.cause {
            match reason.as_str() {
                "missing field `command`" => *reason = ".command: a command is required".into(),
                "missing field `files`" => *reason = definition::NO_FILES.into(),
                _ => {}
            }
        }
        problem.to_string()
    }
}

/// Reads the map so that an empty ID is a fault of its own entry, and not of all of them.
fn definitions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Definitions, D::Error> {
    struct Entries;

    #[derive(Deserialize)]
    #[serde(try_from = "IgnoredAny")]
    enum Refused {}

    impl TryFrom<IgnoredAny> for Refused {
        type Error = &'static str;

        fn try_from(_: IgnoredAny) -> Result<Self, Self::Error> {
            Err(EMPTY_ID)
        }
    }

    impl<'de> Visitor<'de> for Entries {
        type Value = Definitions;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Definitions, M::Error> {
            let mut definitions = Definitions::new();
            while let Some(id) = map.next_key::<String>()? {
                if id.is_empty() {
                    map.next_value::<Option<Refused>>()?;
                } else {
                    definitions.insert(id, map.next_value()?);
                }
            }
            Ok(definitions)
        }
    }

    deserializer.deserialize_map(Entries)
}
