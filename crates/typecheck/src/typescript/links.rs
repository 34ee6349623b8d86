//! The links in `node_modules` that lead to a workspace's own packages.
//!
//! The native compiler remembers a lookup under the path that it took, so it does not connect a
//! change to a package's real files with what it read through the link.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use toolrail_project::real_path;

use super::{PACKAGES, TypeScript};
use crate::language::Language;

#[derive(Default)]
pub struct Links {
    searched: HashSet<PathBuf>,
    /// Each link's target.
    pub targets: BTreeMap<PathBuf, PathBuf>,
}

impl Links {
    /// Adds the links that imports in `files` could take. Returns whether any is new.
    pub fn search<'a>(&mut self, files: impl IntoIterator<Item = &'a PathBuf>) -> bool {
        let known = self.targets.len();
        for file in files.into_iter().filter(|file| !TypeScript.is_installed(file)) {
            for folder in file.ancestors().skip(1) {
                if !self.searched.insert(folder.to_owned()) {
                    break;
                }
                self.add(&folder.join(PACKAGES));
            }
        }
        self.targets.len() > known
    }

    /// The paths of `file` that lead through a link.
    pub fn aliases(&self, file: &Path) -> impl Iterator<Item = PathBuf> {
        let below = |target| file.strip_prefix(target).ok();
        self.targets.iter().filter_map(move |(link, target)| Some(link.join(below(target)?)))
    }

    fn add(&mut self, folder: &Path) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b"@") && !path.is_symlink() {
                self.add(&path);
            } else if path.is_symlink() && !TypeScript.is_installed(&real_path(&path)) {
                self.targets.insert(path.clone(), real_path(&path));
            }
        }
    }
}
