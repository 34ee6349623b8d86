//! One entry of `formatter.formatters`.

use std::path::Path;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Marker, NonEmpty, Pattern};

pub const FILE_PLACEHOLDER: &str = "$FILE";
pub(super) const NO_FILES: &str = ".files: extensions or fileNames is required";

/// A formatter that you name yourself.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(remote = "Self", deny_unknown_fields, rename_all = "camelCase")]
#[schemars(!remote)]
pub struct Definition {
    /// The program, run without a shell. A bare name is looked for in the project's bin folders,
    /// then on `PATH`.
    pub command: NonEmpty,
    /// Its arguments. `$FILE` becomes the file's absolute path. With neither `$FILE` nor `stdin`,
    /// it is a workspace formatter, which runs once for each root.
    #[serde(default)]
    pub args: Vec<String>,
    /// The files that it is for.
    pub files: FileFilter,
    /// Globs on file and folder names. It runs in the nearest folder above the file that holds
    /// one, else in the working directory.
    #[serde(default)]
    pub root_markers: Vec<Marker>,
    /// Whether a file with no root marker above it is skipped.
    #[serde(default)]
    pub require_root_marker: bool,
    /// Variables to set for it. `null` unsets one.
    #[serde(default)]
    pub environment: IndexMap<String, Option<String>>,
    /// A JavaScript regular expression for its stderr, which matches when it fails on a syntax
    /// error in the file. Such a warning does not point to the troubleshooting Skill.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub syntax_error_pattern: Option<Pattern>,
    /// How much of a file it may change. When unset, `formatter.scope` holds, else `"file"`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope: Option<Scope>,
    /// Whether it reads the text on stdin and prints the result, instead of rewriting the file.
    #[serde(default)]
    pub stdin: bool,
    /// When it runs.
    #[serde(default)]
    pub when: When,
}

/// Which files a formatter is for. Give at least one of the two lists. Case matters.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct FileFilter {
    /// Endings with their dot, such as `.ts` or `.blade.php`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1))]
    pub extensions: Option<Vec<NonEmpty>>,
    /// Whole names, such as `BUILD`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1))]
    pub file_names: Option<Vec<NonEmpty>>,
}

/// How much of a file a formatter may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Scope {
    /// Only the edited statements, unless the file is new or was clean before.
    Edited,
    /// All of it.
    File,
}

/// When a formatter runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum When {
    /// After each edit.
    #[default]
    Edit,
    /// Once, when the agent is about to stop. For a fixer that would undo half-finished work.
    Stop,
}

impl Definition {
    /// Whether it runs once for a whole root, and not once for each file.
    pub(crate) fn is_for_workspace(&self) -> bool {
        !self.stdin && !self.args.iter().any(|arg| arg.contains(FILE_PLACEHOLDER))
    }

    /// The first rule between fields that is broken.
    fn fault(&self) -> Option<&'static str> {
        let FileFilter { extensions, file_names } = &self.files;
        Some(if extensions.is_none() && file_names.is_none() {
            NO_FILES
        } else if extensions.as_ref().is_some_and(Vec::is_empty) {
            ".files.extensions: expected at least one item"
        } else if file_names.as_ref().is_some_and(Vec::is_empty) {
            ".files.fileNames: expected at least one item"
        } else if self.require_root_marker && self.root_markers.is_empty() {
            ".rootMarkers: at least one root marker is required when requireRootMarker is true"
        } else if self.is_for_workspace() && self.syntax_error_pattern.is_some() {
            ".syntaxErrorPattern: requires $FILE in args because only a File Formatter has a \
             changed file to report a syntax error in"
        } else if self.is_for_workspace() && self.scope == Some(Scope::Edited) {
            ".scope: \"edited\" requires $FILE in args, or stdin"
        } else {
            return None;
        })
    }
}

// `remote = "Self"` turns the derived code into inherent functions, so that it can be wrapped.
impl<'de> Deserialize<'de> for Definition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let definition = Self::deserialize(deserializer)?;
        definition.fault().map_or(Ok(definition), |fault| Err(D::Error::custom(fault)))
    }
}

impl Serialize for Definition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl FileFilter {
    pub(crate) fn matches(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let has_ending = |ending: &str| {
            name.strip_suffix(ending)
                .is_some_and(|stem| ending.starts_with('.') || stem.ends_with('.'))
        };
        self.extensions().any(has_ending) || self.file_names().any(|wanted| wanted == name)
    }

    pub(crate) fn extensions(&self) -> impl Iterator<Item = &str> {
        self.extensions.iter().flatten().map(NonEmpty::as_str)
    }

    pub(crate) fn file_names(&self) -> impl Iterator<Item = &str> {
        self.file_names.iter().flatten().map(NonEmpty::as_str)
    }
}
