//! Bringing what is known in line with a batch of changes.

use std::path::{Path, PathBuf};

use super::catalog::folder_of;
use super::{Engine, Known, Side};
use crate::change::{Batch, Change, Changes, Text};
use crate::language::{Failure, Result, Role};

/// Past this many changed files, starting afresh is cheaper than carrying their texts.
const MAX_GIVEN_TEXTS: usize = 1000;

impl Engine {
    /// Takes in changes that nobody is to be told about.
    pub fn absorb(&mut self, batch: Batch) {
        self.note_layout(&batch);
        for (file, Change { before, after }) in batch.changes {
            let is_contained = self.held.remove(&file).is_none()
                && self.compilers.texts.get(&file).is_none_or(|given| *given == before)
                && self.is_contained(&file, &before, &after);
            if is_contained {
                self.known.errors.remove(&file);
                self.compilers.texts.insert(file, after);
            } else {
                self.catalog.doubt_programs();
                self.settle(&file, after);
            }
        }
        for (file, text) in batch.uncompared {
            self.held.remove(&file);
            self.catalog.doubt_programs();
            self.settle(&file, text);
        }
        if self.compilers.texts.len() > MAX_GIVEN_TEXTS {
            self.forget();
        }
    }

    /// Forgets what `batch` may have changed about which files there are and how they connect.
    pub(super) fn note_layout(&mut self, batch: &Batch) {
        if batch.reinstalled {
            return self.forget();
        }
        let came_or_went = batch.changes.iter().filter(|(_, change)| change.creates_or_deletes());
        let moved =
            came_or_went.map(|(file, _)| file).chain(&batch.stirred).chain(batch.uncompared.keys());
        for file in moved {
            self.catalog.forget_listing(file);
            self.graph.forget_links();
        }
        if batch.changes.keys().chain(batch.uncompared.keys()).any(|file| self.is_setup(file)) {
            self.catalog.forget_configs();
            self.graph.forget_links();
        }
        if !batch.stirred.is_empty() {
            self.compilers.stir(&batch.stirred);
            self.catalog.doubt_programs();
            self.known = Known::default();
        }
    }

    /// Counts the files that a command made as changes, if a loaded project now holds them.
    pub(super) fn add_joined(&mut self, stirred: &[PathBuf], changes: &mut Changes) -> Result<()> {
        if stirred.is_empty() {
            return Ok(());
        }
        self.show(Side::After, changes);
        for project in Vec::from_iter(self.catalog.programs.keys().cloned()) {
            let program = self.program(&project)?;
            for file in stirred.iter().filter(|file| program.files.contains(*file)) {
                let after = self.disk.lock().follow(file).flatten();
                changes.entry(file.clone()).or_insert(Change { before: None, after });
            }
        }
        self.show(Side::Before, changes);
        self.catalog.doubt_programs();
        Ok(())
    }

    /// Adds the paths through a link under which a project lists the changed files.
    pub(super) fn add_aliases(&mut self, changes: &mut Changes) -> Result<()> {
        for (file, change) in changes.clone() {
            for alias in self.listed_aliases(&file)? {
                let change = changes.entry(alias.clone()).or_insert_with(|| change.clone());
                self.settle(&alias, change.before.clone());
            }
        }
        Ok(())
    }

    pub(super) fn listed_aliases(&mut self, file: &Path) -> Result<Vec<PathBuf>> {
        let mut listed = Vec::new();
        if self.language.role(file) == Some(Role::Source) && self.compilers.install(file).is_ok() {
            self.search(&self.workspace(file));
        }
        let aliases = self.disk.lock().aliases(file);
        for alias in aliases {
            match self.homes(&alias) {
                Ok(homes) if !homes.is_empty() && !self.owners(&alias)?.is_empty() => {
                    listed.push(alias);
                }
                Ok(_) | Err(Failure::Unavailable(_)) => {}
                Err(failure) => return Err(failure),
            }
        }
        Ok(listed)
    }

    /// A change that was taken back counts too: it may have ended a syntax error.
    pub(super) fn matters(&self, file: &Path, change: &Change) -> bool {
        self.language.role(file) != Some(Role::Manifest)
            || self.language.manifest_matters(change)
            || !self.catalog.readers(file).is_empty()
            || self.is_imported(file, folder_of(file))
    }

    /// Whether a change cannot bear on any other file.
    fn is_contained(&mut self, file: &Path, before: &Text, after: &Text) -> bool {
        !self.known.errors.is_empty() && !self.is_setup(file) && {
            let (before, after) = (self.outline(file, before), self.outline(file, after));
            before.loads_same(&after) && before.difference(&after).taint.is_empty()
        }
    }
}
