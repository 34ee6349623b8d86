//! A second look at errors that may come only from reading a referenced project's source.
//!
//! A project reads that source with its own globals, so a type that is inferred from one which it
//! lacks is lost. A build would have read the other project's interface, which spells the type out.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::catalog::Projects;
use super::{Checked, Engine, Files, Side};
use crate::change::{Change, Changes};
use crate::language::{Diagnostic, Failure, Result, Role};
use crate::matching::Match;

/// More interfaces than this would take too long to work out.
const MAX_INTERFACES: usize = 500;

impl Engine {
    /// Drops the new errors that a lost type can explain, unless a build would have them too.
    pub(super) fn confirm(&mut self, files: &mut [Checked], homes: &Projects) -> Result<()> {
        let language = self.language;
        let is_doubted = |error: &Diagnostic, found: &Match| {
            found.old.is_none() && language.may_follow_from_lost_type(error)
        };
        let mut doubted = BTreeMap::<Projects, Files>::new();
        for file in files.iter() {
            if file.errors.iter().zip(&file.matches).any(|it| is_doubted(it.0, it.1)) {
                let projects = self.checkers(&file.path, homes)?;
                doubted.entry(projects).or_default().insert(file.path.clone());
            }
        }
        for (projects, doubted) in doubted {
            let interfaces = self.foreign_interfaces(&projects, &doubted)?;
            if interfaces.is_empty() {
                continue;
            }
            self.show(Side::After, &interfaces);
            let built = self.errors(&doubted, homes);
            self.show(Side::Before, &interfaces);
            let built = built?;
            for file in files.iter_mut() {
                let Some(built) = built.get(&file.path) else { continue };
                let stands = |error: &Diagnostic| {
                    built.iter().any(|it| (it.line, it.column) == (error.line, error.column))
                };
                let errors = file.errors.drain(..).zip(file.matches.drain(..));
                (file.errors, file.matches) =
                    errors.filter(|it| !is_doubted(&it.0, &it.1) || stands(&it.0)).unzip();
            }
        }
        Ok(())
    }

    /// From source to interface, for the files that `projects` read under other globals than theirs.
    fn foreign_interfaces(&mut self, projects: &Projects, except: &Files) -> Result<Changes> {
        let mut foreign = BTreeMap::<PathBuf, PathBuf>::new();
        for project in projects {
            let Some((program, _)) = self.catalog.programs.get(project).cloned() else { continue };
            let config = self.config(project)?;
            for other in self.with_references(config.references.iter().cloned())? {
                let theirs = self.config(&other)?;
                let (read, unread): (Vec<_>, Vec<_>) =
                    theirs.roots.iter().partition(|file| program.files.contains(*file));
                if !read.is_empty()
                    && (theirs.globals != config.globals
                        || unread.iter().any(|file| self.has_globals(file)))
                {
                    foreign.extend(read.into_iter().map(|file| (file.clone(), other.clone())));
                }
            }
        }
        let mut interfaces = Changes::new();
        foreign.retain(|file, _| {
            !except.contains(file) && self.language.role(file) == Some(Role::Source)
        });
        for (file, project) in foreign.into_iter().take(MAX_INTERFACES) {
            let interface =
                self.compilers.ask(&project, |it, limit| it.interface(&project, &file, limit));
            if let Err(Failure::Unavailable(_)) = interface {
                continue;
            }
            if let Some(text) = interface? {
                let change = Change { before: self.text(&file), after: Some(text.into()) };
                interfaces.insert(file, change);
            }
        }
        Ok(interfaces)
    }

    fn has_globals(&mut self, file: &Path) -> bool {
        let text = self.text(file);
        self.outline(file, &text).has_globals()
    }
}
