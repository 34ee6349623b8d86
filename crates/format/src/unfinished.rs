//! Edits that a formatter refused, as it does the first half of a `try` and `catch`.
//!
//! A text that does not parse passes for a legacy file. So the edit that mends it is compared with
//! what the file held before both.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;
use parking_lot::Mutex;
use toolrail_project::{Before, Edit};

const MAX_FILES: usize = 256;
const MAX_KEPT_BYTES: usize = 32 << 20;

/// The oldest comes first, and is the first to be forgotten.
#[derive(Debug, Default)]
pub struct Unfinished(Mutex<IndexMap<PathBuf, Refused>>);

#[derive(Debug)]
pub struct Refused {
    pub before: Before,
    /// What the edit left in the file.
    pub after: Arc<[u8]>,
}

impl Unfinished {
    /// `edit`, joined to the refused edit before it unless someone else came between them.
    pub fn resume(&self, edit: &Edit) -> Edit {
        let before = match (self.0.lock().shift_remove(&edit.path), &edit.before) {
            (Some(refused), Before::Bytes(found)) if refused.after == *found => refused.before,
            _ => edit.before.clone(),
        };
        Edit { path: edit.path.clone(), before }
    }

    pub fn add(&self, path: PathBuf, refused: Refused) {
        let mut files = self.0.lock();
        files.insert(path, refused);
        while files.len() > MAX_FILES
            || files.values().map(Refused::size).sum::<usize>() > MAX_KEPT_BYTES
        {
            files.shift_remove_index(0);
        }
    }
}

impl Refused {
    fn size(&self) -> usize {
        self.after.len() + if let Before::Bytes(bytes) = &self.before { bytes.len() } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_are_forgotten_when_there_are_too_many_files_or_bytes() {
        for (files, size) in [(MAX_FILES + 1, 1), (3, MAX_KEPT_BYTES / 2)] {
            let (unfinished, after) = (Unfinished::default(), Arc::<[u8]>::from(vec![0; size]));
            let path = |number: usize| PathBuf::from(number.to_string());
            for number in 0..files {
                let refused = Refused { before: Before::Missing, after: after.clone() };
                unfinished.add(path(number), refused);
            }
            let is_kept = |number| {
                let edit = Edit { path: path(number), before: Before::Bytes(after.clone()) };
                unfinished.resume(&edit).before == Before::Missing
            };
            assert_eq!([is_kept(0), is_kept(1)], [false, true]);
        }
    }
}
