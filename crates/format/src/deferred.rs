//! The files for which a `when: "stop"` fixer is waiting.

use std::collections::BTreeMap;
use std::path::PathBuf;

use parking_lot::Mutex;
use toolrail_project::{Before, Edit};

/// Past this, earlier texts are not kept, and git is asked for them.
const MAX_KEPT_BYTES: usize = 32 << 20;

/// Each file with what it held before the first of its edits.
#[derive(Debug, Default)]
pub struct Deferred(Mutex<Waiting>);

#[derive(Debug, Default)]
struct Waiting {
    files: BTreeMap<PathBuf, Before>,
    kept_bytes: usize,
}

impl Deferred {
    pub fn add(&self, edit: &Edit) {
        let Waiting { files, kept_bytes } = &mut *self.0.lock();
        files.entry(edit.path.clone()).or_insert_with(|| match &edit.before {
            Before::Bytes(bytes) if *kept_bytes + bytes.len() > MAX_KEPT_BYTES => Before::Unknown,
            Before::Bytes(bytes) => {
                *kept_bytes += bytes.len();
                edit.before.clone()
            }
            other => other.clone(),
        });
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.0.lock().files.keys().cloned().collect()
    }

    pub fn take(&self) -> Vec<Edit> {
        let waiting = std::mem::take(&mut *self.0.lock());
        waiting.files.into_iter().map(|(path, before)| Edit { path, before }).collect()
    }
}
