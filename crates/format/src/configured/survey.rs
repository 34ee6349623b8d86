//! Finding the files that a workspace formatter changed besides the edited ones.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ignore::WalkBuilder;
use toolrail_project::{Before, Edit};

use crate::bounds::Bounds;
use crate::settings::FileFilter;

const MAX_FILES: usize = 50_000;
const MAX_KEPT_BYTES: u64 = 64 << 20;

/// The files below a root at one moment, less those that git ignores.
#[derive(Debug)]
pub struct Survey {
    files: Vec<(Edit, Stamp)>,
    /// False if the root has more files than were looked at.
    pub is_complete: bool,
}

type Stamp = (u64, Option<SystemTime>);

impl Survey {
    /// Keeps the content of the files that `filter` matches, since a formatter may rewrite them
    /// unchanged. For the others, size and time must do.
    pub fn take(root: &Path, filter: &FileFilter, bounds: &Bounds) -> Self {
        let bounds = bounds.clone();
        let mut found = WalkBuilder::new(root)
            .hidden(false)
            .require_git(false)
            .filter_entry(move |entry| {
                let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
                !is_folder || bounds.exclusion(entry.path(), true).is_none()
            })
            .build()
            .flatten()
            .filter_map(|entry| Some((entry.metadata().ok().filter(Metadata::is_file)?, entry)));

        let mut room = MAX_KEPT_BYTES;
        let mut files = Vec::new();
        for (metadata, entry) in found.by_ref().take(MAX_FILES) {
            let mut before = Before::Unknown;
            if filter.matches(entry.path()) && metadata.len() <= room {
                room -= metadata.len();
                before = Before::read(entry.path());
            }
            files.push((Edit { path: entry.into_path(), before }, stamp(&metadata)));
        }
        Self { files, is_complete: found.next().is_none() }
    }

    /// The files that differ now, sorted, each with what it held.
    pub fn changed(self, is_known: impl Fn(&PathBuf) -> bool) -> Vec<Edit> {
        let differs = |(edit, then): &(Edit, Stamp)| match edit.before {
            Before::Bytes(_) => Before::read(&edit.path) != edit.before,
            _ => edit.path.metadata().map_or(true, |now| stamp(&now) != *then),
        };
        let files = self.files.into_iter().filter(|(edit, _)| !is_known(&edit.path));
        let mut changed: Vec<Edit> = files.filter(differs).map(|(edit, _)| edit).collect();
        changed.sort_by(|a, b| a.path.cmp(&b.path));
        changed
    }
}

fn stamp(metadata: &Metadata) -> Stamp {
    (metadata.len(), metadata.modified().ok())
}
