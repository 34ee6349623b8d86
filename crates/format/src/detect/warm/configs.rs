//! Noticing that a config which a running formatter has read is no longer the same.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::detect::folder::Folder;
use crate::detect::pattern::matches;
use crate::detect::row::{Row, Warm};

const MAX_FOLDERS: usize = 2000;

/// A digest of the formatter's config files in each of some folders, absent ones included.
#[derive(Debug, Default)]
pub struct Configs(HashMap<PathBuf, u64>);

impl Configs {
    /// The configs in `folders` and the version of `package`. `None` if changes could be missed.
    pub(in crate::detect) fn read(row: &Row, package: &Path, folders: &[Folder]) -> Option<Self> {
        // Prettier's worker follows imports by itself.
        if row.warm? == Warm::LanguageServer && folders.iter().any(|it| has_imports(row, it)) {
            return None;
        }
        let package = Folder::list(package);
        let digests = folders.iter().chain([&package]).map(|it| (it.path.clone(), digest(row, it)));
        Some(Self(digests.collect()))
    }

    pub(super) fn agree_with(&self, now: &Self) -> bool {
        let same = |(folder, digest)| self.0.get(folder).is_none_or(|seen| seen == digest);
        self.0.len() < MAX_FOLDERS && now.0.iter().all(same)
    }

    pub(super) fn add(&mut self, more: &Self) {
        self.0.extend(more.0.clone());
    }
}

fn digest(row: &Row, folder: &Folder) -> u64 {
    let mut hasher = DefaultHasher::new();
    // The rest of a manifest changes often, and is nothing to the formatter.
    for key in [row.id, "type", "version"] {
        folder.value("package.json", key).hash(&mut hasher);
    }
    let configs = row.config_files().filter(|name| *name != "package.json");
    for name in configs.chain([".editorconfig"]) {
        folder.text(name).hash(&mut hasher);
    }
    hasher.finish()
}

/// Whether a config script loads anything but the formatter's own package.
fn has_imports(row: &Row, folder: &Folder) -> bool {
    let mut scripts =
        row.config_files().filter(|name| name.ends_with("ts")).filter_map(|name| folder.text(name));
    let is_own = |line: &str| line.split(['"', '\'']).nth(1) == Some(row.id);
    scripts.any(|text| {
        text.lines().any(|line| matches(r"\b(import|require|from)\b", line) && !is_own(line))
    })
}
