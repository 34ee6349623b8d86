//! Asking for the errors of files, each from the projects that answer for it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Engine;
use super::catalog::Projects;
use crate::impact::hash;
use crate::language::{Diagnostic, Failure, Result};

/// So that the time limit of a request does not depend on the size of the project.
const FILES_PER_REQUEST: usize = 32;

/// The errors in each checked file.
pub type Errors = BTreeMap<PathBuf, Vec<Diagnostic>>;
pub type Files = BTreeSet<PathBuf>;

impl Engine {
    /// Checks files as the compilers see them now. A file that no project holds has no errors, and
    /// one whose compiler is unavailable is left out.
    pub(super) fn errors(&mut self, files: &Files, homes: &Projects) -> Result<Errors> {
        let mut errors: Errors = files.iter().map(|file| (file.clone(), Vec::new())).collect();
        let mut work: BTreeMap<PathBuf, Vec<&Path>> = BTreeMap::new();
        for file in files {
            for project in self.checkers(file, homes)? {
                work.entry(project).or_default().push(file);
            }
        }
        for (project, files) in work {
            match self.errors_in(&project, &files) {
                Ok(found) => merge(&mut errors, found),
                Err(Failure::Unavailable(reason)) if !homes.contains(&project) => {
                    let project = self.project.display(&project);
                    self.skip(format!("{project} is not type-checked: {reason}."));
                    files.into_iter().for_each(|file| drop(errors.remove(file)));
                }
                Err(failure) => return Err(failure),
            }
        }
        Ok(errors)
    }

    /// A hash of all that other files can see of `file`, if its compiler can tell.
    pub(super) fn interface(&mut self, file: &Path, homes: &Projects) -> Result<Option<u64>> {
        let mut texts = Vec::new();
        for project in self.checkers(file, homes)? {
            if self.program(&project)?.files.contains(file) {
                texts.push(
                    self.compilers
                        .ask(&project, |it, limit| it.interface(&project, file, limit))?,
                );
            }
        }
        Ok((!texts.is_empty() && !texts.contains(&None)).then(|| hash(texts)))
    }

    /// The projects that list the file or, if none does, those that may import it.
    pub(super) fn checkers(&mut self, file: &Path, homes: &Projects) -> Result<Projects> {
        let is_listable = !homes.is_empty() && !self.is_setup(file);
        let owners = if is_listable { self.owners(file)? } else { Projects::new() };
        Ok(if owners.is_empty() { &self.catalog.importers(file) | homes } else { owners })
    }

    fn errors_in(&mut self, project: &Path, files: &[&Path]) -> Result<Vec<Diagnostic>> {
        let (program, config) = (self.program(project)?, self.config(project)?);
        let held: Vec<&Path> =
            files.iter().copied().filter(|it| program.files.contains(*it)).collect();
        let in_configs = program.problems.iter().filter(|it| program.configs.contains(&it.file));
        let mut errors: Vec<Diagnostic> = in_configs.cloned().collect();
        for files in held.chunks(FILES_PER_REQUEST) {
            errors
                .extend(self.compilers.ask(project, |it, limit| it.check(project, files, limit))?);
        }
        let mut excused = Files::new();
        errors.retain(|error| {
            let Some(excuse) = self.language.excuse(error, &config) else { return true };
            self.project.notices.once(excuse, excuse);
            excused.insert(error.file.clone());
            false
        });
        // What an excused import names has no type here, though it has one in the real build.
        errors.retain(|error| {
            !(excused.contains(&error.file) && self.language.may_follow_from_lost_type(error))
        });
        Ok(errors)
    }
}

/// Adds one project's errors, less those that another has already found.
fn merge(errors: &mut Errors, mut found: Vec<Diagnostic>) {
    found.retain(|error| {
        let known = errors.get(&error.file);
        known.is_some_and(|known| {
            known.binary_search_by_key(&error.place(), Diagnostic::place).is_err()
        })
    });
    for error in found {
        errors.entry(error.file.clone()).or_default().push(error);
    }
    for errors in errors.values_mut() {
        errors.sort_by(|a, b| a.place().cmp(&b.place()));
        errors.dedup();
    }
}
