//! Turns changes into the errors that they introduced. It knows no language and does no waiting.
//!
//! The compilers are given the text of every file that has changed, so they can be shown the
//! state before a change as easily as the one after it, whatever the disk holds by then.

mod ahead;
mod catalog;
mod compare;
mod compilers;
mod confirm;
mod errors;
mod gaps;
mod graph;
mod intake;
mod projects;
mod reach;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use toolrail_process::Cancel;
use toolrail_project::Project;

use crate::change::{Batch, Change, Changes, Text, append_changes};
use crate::disk::Disk;
use crate::language::{Diagnostic, Failure, Language, Result, Role};
use crate::matching::Match;
use catalog::Catalog;
pub use catalog::configs_above;
use compilers::Compilers;
use errors::Errors;
pub use errors::Files;
use graph::Graph;

/// The parser recurses. Only the pages that it touches take memory.
pub const STACK_BYTES: usize = 256 << 20;

pub struct Engine {
    language: &'static dyn Language,
    project: Project,
    disk: Arc<Mutex<Disk>>,
    compilers: Compilers,
    catalog: Catalog,
    graph: Graph,
    known: Known,
    /// Changes that a syntax error or a failure kept from being checked. The next check has them.
    held: Changes,
    has_failed: bool,
    unsurveyed: Vec<PathBuf>,
    /// What was left unchecked or is in doubt, as told to the person.
    pub skipped: Vec<String>,
}

/// What the compilers said of the state before the next change.
#[derive(Default)]
struct Known {
    errors: Errors,
    interfaces: BTreeMap<PathBuf, u64>,
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub files: Vec<Checked>,
    /// The changes brought a syntax error, so nothing else was looked for.
    pub is_syntax_only: bool,
    /// The files were checked again because installed packages changed.
    pub follows_install: bool,
}

impl Outcome {
    /// What to say if a changed file has a syntax error, so that silence is not taken for a pass.
    pub fn hindrance(&self, project: &Project) -> Option<String> {
        let changed = self.files.iter().filter(|file| file.is_changed);
        let error = changed.flat_map(|file| &file.errors).find(|error| error.syntax)?;
        let (file, line, column) = (project.display(&error.file), error.line, error.column);
        Some(format!(
            "Types are not checked until the syntax error at {file}({line},{column}) is fixed."
        ))
    }
}

#[derive(Debug, Default)]
pub struct Checked {
    pub path: PathBuf,
    pub text: Arc<str>,
    pub is_changed: bool,
    pub errors: Vec<Diagnostic>,
    /// One for each error, or none if there was no comparison.
    pub matches: Vec<Match>,
    /// The earlier text, and those of its errors that are known to have gone.
    pub vanished: (Arc<str>, Vec<Diagnostic>),
}

impl Checked {
    pub fn new_errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.errors.iter().zip(&self.matches).filter(|it| it.1.old.is_none()).map(|it| it.0)
    }
}

#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

impl Engine {
    pub fn new(
        language: &'static dyn Language,
        project: Project,
        disk: Arc<Mutex<Disk>>,
        cancel: Cancel,
    ) -> Self {
        Self {
            language,
            compilers: Compilers::new(language, project.clone(), cancel),
            project,
            disk,
            catalog: Catalog::default(),
            graph: Graph::default(),
            known: Known::default(),
            held: Changes::new(),
            has_failed: false,
            unsurveyed: Vec::new(),
            skipped: Vec::new(),
        }
    }

    pub fn set_timeout(&mut self, timeout: Duration) {
        self.compilers.timeout = timeout;
    }

    /// The errors that `batch` introduced, with those of any changes that were held back.
    pub fn check(&mut self, mut batch: Batch) -> Result<Outcome> {
        self.note_layout(&batch);
        let mut changes = std::mem::take(&mut self.held);
        let had_failed = std::mem::take(&mut self.has_failed);
        append_changes(&mut changes, std::mem::take(&mut batch.changes));
        for (file, change) in &changes {
            self.settle(file, change.before.clone());
        }
        let outcome = self.with_retry(|engine| {
            engine.show(Side::Before, &changes);
            engine.add_joined(&batch.stirred, &mut changes)?;
            engine.add_aliases(&mut changes)?;
            let mut relevant = changes.clone();
            relevant.retain(|file, change| engine.matters(file, change));
            engine.compare(&relevant)
        });
        // Changes that fail twice may be the cause, so they are let go.
        self.has_failed =
            !had_failed && matches!(outcome, Err(Failure::Crashed(_) | Failure::Hung));
        let is_held = self.has_failed || outcome.as_ref().is_ok_and(|it| it.is_syntax_only);
        self.show(if is_held { Side::Before } else { Side::After }, &changes);
        if is_held {
            self.held = changes;
        } else if outcome.is_err() {
            self.known = Known::default();
        }
        outcome
    }

    /// The errors that are in `files` now, with no comparison.
    pub fn recheck(&mut self, files: &Files) -> Result<Outcome> {
        self.show_held(Side::After);
        let files = self.with_retry(|engine| {
            let homes: Result<Vec<_>> =
                files.iter().map(|file| engine.homes_or_skip(file)).collect();
            let errors = engine.errors(files, &homes?.into_iter().flatten().collect())?;
            if engine.held.is_empty() {
                engine.known.errors.extend(errors.clone());
            }
            let checked = errors.into_iter().map(|(path, errors)| {
                let text = engine.text(&path).unwrap_or_default();
                Checked { path, text, errors, ..Checked::default() }
            });
            Ok(checked.collect())
        });
        self.show_held(Side::Before);
        Ok(Outcome { files: files?, ..Outcome::default() })
    }

    /// Stops the compilers and frees all that can be read again.
    pub fn forget(&mut self) {
        self.compilers.stop();
        self.compilers.texts.retain(|file, _| self.held.contains_key(file));
        (self.catalog, self.graph, self.known, self.unsurveyed) = Default::default();
    }

    /// A compiler that died is replaced, and asked once more.
    fn with_retry<T>(&mut self, mut attempt: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        let mut result = attempt(self);
        if let Err(failure @ Failure::Crashed(_)) = &result {
            let name = self.language.name();
            self.project
                .notices
                .once("typecheck failed", format!("{name}: {failure}. It is started again."));
            self.restart();
            result = attempt(self);
        }
        if matches!(result, Err(Failure::Crashed(_) | Failure::Hung)) {
            self.restart();
        }
        result
    }

    fn restart(&mut self) {
        self.compilers.stop();
        self.catalog.doubt_programs();
    }

    /// Makes `text` the file's part of the baseline.
    fn settle(&mut self, file: &Path, text: Text) {
        // Until it is given a text, a compiler may have read the disk at any moment.
        if self.compilers.texts.get(file) != Some(&text) {
            self.known = Known::default();
            self.compilers.texts.insert(file.to_owned(), text);
        }
    }

    fn show_held(&mut self, side: Side) {
        if !self.held.is_empty() {
            self.show(side, &self.held.clone());
            self.catalog.doubt_programs();
        }
    }

    fn show(&mut self, side: Side, changes: &Changes) {
        for (file, Change { before, after }) in changes {
            let text = match side {
                Side::Before => before,
                Side::After => after,
            };
            self.compilers.texts.insert(file.clone(), text.clone());
        }
    }

    /// Whether `file` sets a project up, rather than being a part of one.
    fn is_setup(&self, file: &Path) -> bool {
        matches!(self.language.role(file), Some(Role::Config | Role::Manifest))
            || self.catalog.bases.contains(file)
            || self
                .catalog
                .programs
                .values()
                .any(|it| it.0.configs.iter().any(|config| config == file))
    }

    fn text(&self, file: &Path) -> Text {
        self.compilers
            .texts
            .get(file)
            .cloned()
            .unwrap_or_else(|| self.disk.lock().follow(file).flatten())
    }
}
