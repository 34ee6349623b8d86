//! Files' texts, and changes to them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toolrail_project::Before;

/// A file's text without its BOM, or `None` if there is no such file.
pub type Text = Option<Arc<str>>;

/// Changed files by path.
pub type Changes = BTreeMap<PathBuf, Change>;

#[derive(Clone, Debug)]
pub struct Change {
    pub before: Text,
    pub after: Text,
}

impl Change {
    pub fn creates_or_deletes(&self) -> bool {
        self.before.is_some() != self.after.is_some()
    }

    /// Both texts, a missing file counting as empty.
    pub fn texts(&self) -> (&str, &str) {
        (self.before.as_deref().unwrap_or(""), self.after.as_deref().unwrap_or(""))
    }
}

/// Who changed the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Edit,
    Command,
    /// Nothing that the agent answers for: the changes join the baseline.
    Outside,
}

/// What happened on the disk between two looks.
#[derive(Debug, Default)]
pub struct Batch {
    pub changes: Changes,
    /// Files that came, went or changed while no project was known to hold them. They are not read.
    pub stirred: Vec<PathBuf>,
    /// Edited files whose earlier text is unknown, with their present one.
    pub uncompared: BTreeMap<PathBuf, Text>,
    /// Installed packages changed, perhaps the compiler among them.
    pub reinstalled: bool,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
            && self.stirred.is_empty()
            && self.uncompared.is_empty()
            && !self.reinstalled
    }

    /// Takes an edit of `path` out of these changes, leaving what came `before` it. Returns the
    /// text before the edit, which if it was not given is the last one seen.
    pub fn rewind(&mut self, path: &Path, before: Option<Text>) -> Option<Text> {
        let is_new = self.stirred.extract_if(.., |file| file == path).count() > 0;
        let seen = self.changes.remove(path).map(|change| change.before).or(is_new.then_some(None));
        if let Some((before, after)) = seen.clone().zip(before.clone()).filter(|it| it.0 != it.1) {
            self.changes.insert(path.to_owned(), Change { before, after });
        }
        before.or(seen)
    }

    pub fn append(&mut self, later: Self) {
        append_changes(&mut self.changes, later.changes);
        self.stirred.extend(later.stirred);
        self.uncompared.extend(later.uncompared);
        self.reinstalled |= later.reinstalled;
    }
}

/// Joins two successive sets of changes, keeping each file's first and last text.
pub fn append_changes(changes: &mut Changes, later: Changes) {
    for (path, change) in later {
        let after = change.after.clone();
        changes.entry(path).or_insert(change).after = after;
    }
}

/// `None` if the bytes are unknown.
pub fn decode(bytes: &Before) -> Option<Text> {
    match bytes {
        Before::Bytes(bytes) => Some(Some(encoding_rs::UTF_8.decode(bytes).0.into())),
        Before::Missing => Some(None),
        Before::Unknown => None,
    }
}

/// A file's text on the disk, or nothing if it cannot be read.
pub fn read(file: &Path) -> Arc<str> {
    decode(&Before::read(file)).flatten().unwrap_or_default()
}

/// The lines of `text` without their endings, numbered as compilers number them.
pub fn lines(text: &str) -> Vec<&str> {
    text.lines().flat_map(|line| line.split(['\r', '\u{2028}', '\u{2029}'])).collect()
}
