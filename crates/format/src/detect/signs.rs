//! Whether a folder shows a sign of a formatter.

use serde_json::Value;

use super::commands;
use super::folder::Folder;
use super::pattern::matches;
use super::row::{Row, Sign, Test, Weight};

impl Sign {
    /// The file in `folder` that shows this sign.
    pub(super) fn shown_in(&self, row: &Row, folder: &Folder) -> Option<&'static str> {
        self.files.split(' ').find(|name| folder.has(name) && self.test.passes(row, folder, name))
    }

    /// Words for the person, to follow the name of the file.
    pub(super) fn describe(&self) -> String {
        match self.test {
            Test::Exists => "is there".into(),
            Test::Key(key) => format!("has `{key}`"),
            Test::Flag(key, flag) => format!("sets `{key}` to {flag}"),
            Test::Text(_) => "has settings for it".into(),
            Test::Dependency(package) => format!("depends on {package}"),
            Test::Command(_) if self.weight == Weight::Against => "runs another formatter".into(),
            Test::Runs | Test::Command(_) => "runs it".into(),
        }
    }
}

impl Test {
    fn passes(&self, row: &Row, folder: &Folder, name: &'static str) -> bool {
        match *self {
            Self::Exists => true,
            Self::Key(key) => folder.value(name, key).is_some(),
            Self::Flag(key, flag) => folder.value(name, key) == Some(flag.into()),
            Self::Text(pattern) => folder.text(name).is_some_and(|text| matches(pattern, &text)),
            Self::Dependency(package) => {
                folder.data(name).is_some_and(|manifest| depends_on(&manifest, package, false))
            }
            Self::Runs => !commands::runs(folder, name, row.command).is_empty(),
            Self::Command(command) => !commands::runs(folder, name, command).is_empty(),
        }
    }
}

/// Every package manager has its own tables, all named after dependencies or packages.
pub(super) fn depends_on(value: &Value, package: &str, is_listing: bool) -> bool {
    match value {
        Value::Object(table) => table.iter().any(|(key, value)| {
            let lists = key.contains("ependenc") || key.ends_with("packages");
            (is_listing && key == package) || depends_on(value, package, is_listing || lists)
        }),
        Value::Array(items) if is_listing => items.iter().filter_map(Value::as_str).any(|item| {
            let mut words = item.trim().split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
            words.next().is_some_and(|name| name.eq_ignore_ascii_case(package))
        }),
        _ => false,
    }
}
