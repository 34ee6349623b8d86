//! Finding what changed since the last look.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use toolrail_project::real_path;

use super::{Content, Disk, MAX_FOLDERS, Move, SKIP_MARKS, Stamp, is_hidden, package_names};
use crate::change::{Batch, Change};
use crate::language::Role;

#[derive(Debug, Default)]
pub struct Sweep {
    pub batch: Batch,
    /// How `HEAD` or the stash moved, if at all.
    pub moved: Option<Move>,
}

impl Disk {
    pub fn sweep(&mut self) -> Sweep {
        let touched = self.watcher.touched();
        for path in touched.iter().flatten() {
            if let Some(folder) = self.folders.get_mut(path) {
                folder.is_touched = true;
            }
        }
        let suspects = self
            .folders
            .iter()
            .filter(|(_, folder)| touched.is_none() || folder.is_touched || !folder.is_watched);
        let suspects: Vec<PathBuf> = suspects.map(|(path, _)| path.clone()).collect();
        let mut sweep = Sweep { moved: self.moved_meanwhile, ..Sweep::default() };
        for path in &suspects {
            self.compare_files(path, &mut sweep);
        }
        for path in &suspects {
            self.compare_folder(path, &mut sweep);
        }
        self.moved_meanwhile = sweep.moved.filter(|_| !self.claimed.is_empty());
        sweep
    }

    fn compare_files(&mut self, parent: &Path, sweep: &mut Sweep) {
        let Some(folder) = self.folders.get_mut(parent) else { return };
        folder.is_touched = false;
        // A folder that was made anew needs a new watch, before anything in it is read.
        if folder.stamp.may_differ(&Stamp::of(parent)) {
            folder.is_watched = self.watcher.watch(parent, parent);
        }
        for (name, (stamp, content)) in &mut folder.files {
            let path = parent.join(name);
            let now = Stamp::of(&path);
            if !stamp.may_differ(&now) || self.claimed.contains(&path) {
                continue;
            }
            let earlier = std::mem::replace(stamp, now);
            let differs = earlier.differs(&now);
            if path.is_symlink() {
                folder.is_watched &= self.watcher.watch(&path, parent);
            }
            match content {
                Content::Installed => sweep.batch.reinstalled |= differs,
                Content::History(moved) => {
                    sweep.moved = sweep.moved.max(differs.then(|| moved.narrowed(&path, &earlier)));
                }
                Content::Text(_) | Content::Unreadable => {
                    let fresh = Content::read(&path);
                    match (&*content, &fresh) {
                        (Content::Text(before), Content::Text(after)) if before == after => {
                            continue;
                        }
                        (Content::Text(before), Content::Text(after)) => {
                            let change = Change { before: before.clone(), after: after.clone() };
                            sweep.batch.changes.insert(path, change);
                        }
                        (Content::Unreadable, _) => sweep.batch.stirred.push(path),
                        // Only a fresh start takes back a text that a compiler was given.
                        _ => sweep.batch.reinstalled = true,
                    }
                    *content = fresh;
                }
            }
        }
    }

    fn compare_folder(&mut self, path: &Path, sweep: &mut Sweep) {
        let Some(folder) = self.folders.get_mut(path) else { return };
        let now = Stamp::of(path);
        let earlier = std::mem::replace(&mut folder.stamp, now);
        if let Some(known) = folder.packages.as_mut().filter(|_| earlier.may_differ(&now)) {
            sweep.batch.reinstalled |= std::mem::replace(known, package_names(path)) != *known;
        }
        let is_needed = now.exists() || folder.packages.is_some() || !folder.files.is_empty();
        if folder.listing.is_some() && earlier.may_differ(&now) {
            let mut unsearched = self.relist(path, sweep);
            while let Some(below) = unsearched.pop().filter(|_| self.folders.len() < MAX_FOLDERS) {
                self.folder(&below).listing.get_or_insert_default();
                unsearched.extend(self.relist(&below, sweep));
            }
        }
        if !is_needed {
            self.folders.remove(path);
        }
    }

    /// Notes the files that came or went, and returns the folders that came.
    pub(super) fn relist(&mut self, parent: &Path, sweep: &mut Sweep) -> Vec<PathBuf> {
        let (files, folders) = self.list(parent);
        let listing: BTreeSet<OsString> = files.union(&folders).cloned().collect();
        let earlier = self.folder(parent).listing.replace(listing.clone()).unwrap_or_default();
        let mut came = Vec::new();
        for name in listing.symmetric_difference(&earlier) {
            let path = parent.join(name);
            if name == self.language.packages_folder() {
                sweep.batch.reinstalled = true;
            } else if folders.contains(name) {
                came.push(path);
            } else if !self.is_followed(&path) {
                match self.language.role(&path) {
                    Some(Role::Config | Role::Manifest) => {
                        let change = Change { before: None, after: self.follow(&path).flatten() };
                        sweep.batch.changes.insert(path, change);
                    }
                    Some(_) => sweep.batch.stirred.push(path),
                    None => {}
                }
            }
        }
        came
    }

    /// The files and the folders in `parent` that could matter.
    fn list(&mut self, parent: &Path) -> (BTreeSet<OsString>, BTreeSet<OsString>) {
        let (mut files, mut folders) = (BTreeSet::new(), BTreeSet::new());
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let name = entry.file_name();
            if entry.file_type().is_ok_and(|kind| kind.is_symlink()) {
                self.links.insert(entry.path(), real_path(&entry.path()));
            }
            if SKIP_MARKS.iter().any(|mark| name == *mark) {
                return Default::default();
            } else if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                files.extend(self.language.role(name.as_ref()).map(|_| name));
            } else if !is_hidden(&name) {
                folders.insert(name);
            }
        }
        (files, folders)
    }
}
