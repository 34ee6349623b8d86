//! Turns changes into the errors that they introduced. It knows no language and does no waiting.
//!
//! The compilers are given the text of every file that has changed, so they can be shown the
//! state before a change as easily as the one after it, whatever the disk holds by then.

mod compare;
mod compilers;
mod errors;
mod graph;
mod projects;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use toolrail_process::Cancel;
use toolrail_project::Project;

use crate::change::{Batch, Change, Changes, Text, append_changes};
use crate::disk::Disk;
use crate::language::{Diagnostic, Failure, Language, Result, Role};
use crate::matching::Match;
use compilers::Compilers;
use errors::Errors;
pub use errors::Files;
use graph::Graph;
use projects::Catalog;
pub use projects::configs_above;

/// The parser recurses. Only the pages that it touches take memory.
pub const STACK_BYTES: usize = 256 << 20;
/// Past this many changed files, starting afresh is cheaper than carrying their texts.
const MAX_GIVEN_TEXTS: usize = 1000;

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

#[derive(Debug)]
pub struct Checked {
    pub path: PathBuf,
    pub text: Arc<str>,
    pub is_changed: bool,
    pub errors: Vec<Diagnostic>,
    /// One for each error, or none if there was no comparison.
    pub matches: Vec<Match>,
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
        let compilers = Compilers::new(language, project.clone(), cancel);
        let (catalog, graph, known, held, skipped) = Default::default();
        Self { language, project, disk, compilers, catalog, graph, known, held, skipped }
    }

    pub fn set_timeout(&mut self, timeout: Duration) {
        self.compilers.timeout = timeout;
    }

    /// Gets ready for an edit of `file`, which held `text` when `seen`: loads its project and takes its
    /// errors, while the edit is still being made.
    pub fn prepare(&mut self, file: &Path, text: Text, seen: Instant) -> Result<()> {
        let is_current = self.compilers.texts.get(file).is_none_or(|given| *given == text);
        if !is_current || !self.held.is_empty() || text.is_none() {
            return Ok(());
        }
        self.compilers.confirm(file, &text, seen);
        self.settle(file, text);
        self.with_retry(|engine| {
            if !engine.known.errors.contains_key(file) {
                let homes = engine.homes(file)?;
                let errors = engine.errors(&Files::from([file.to_owned()]), &homes)?;
                engine.known.errors.extend(errors);
            }
            Ok(())
        })
    }

    /// Takes in changes that nobody is to be told about.
    pub fn absorb(&mut self, batch: Batch) {
        self.note_layout(&batch);
        self.catalog.doubt_programs();
        let changed = batch.changes.into_iter().map(|(file, change)| (file, change.after));
        for (file, text) in changed.chain(batch.uncompared) {
            self.held.remove(&file);
            self.settle(&file, text);
        }
        if self.compilers.texts.len() > MAX_GIVEN_TEXTS {
            self.forget();
        }
    }

    /// The errors that `batch` introduced, with those of any changes that were held back.
    pub fn check(&mut self, mut batch: Batch) -> Result<Outcome> {
        self.note_layout(&batch);
        let mut changes = std::mem::take(&mut self.held);
        let had_failed = !changes.is_empty();
        append_changes(&mut changes, std::mem::take(&mut batch.changes));
        for (file, change) in &changes {
            self.settle(file, change.before.clone());
        }
        let outcome = self.with_retry(|engine| {
            engine.show(Side::Before, &changes);
            engine.add_joined(&batch.stirred, &mut changes)?;
            let mut relevant = changes.clone();
            relevant.retain(|file, change| engine.matters(file, change));
            engine.compare(&relevant)
        });
        let is_held = match &outcome {
            Ok(outcome) => outcome.is_syntax_only,
            // Changes that fail twice may be the cause, so they are let go.
            Err(Failure::Crashed(_) | Failure::Hung) => !had_failed,
            Err(_) => false,
        };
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
        let held = self.held.clone();
        self.show(Side::After, &held);
        self.catalog.doubt_programs();
        let errors = self.with_retry(|engine| {
            let homes: Result<Vec<_>> = files.iter().map(|file| engine.homes(file)).collect();
            engine.errors(files, &homes?.into_iter().flatten().collect())
        });
        let checked = |(path, errors): (PathBuf, _)| {
            let text = self.text(&path).unwrap_or_default();
            Checked { path, text, is_changed: false, errors, matches: Vec::new() }
        };
        let files = errors.map(|errors| errors.into_iter().map(checked).collect());
        self.show(Side::Before, &held);
        self.catalog.doubt_programs();
        Ok(Outcome { files: files?, is_syntax_only: false })
    }

    /// Stops the compilers and frees all that can be read again.
    pub fn forget(&mut self) {
        self.compilers.stop();
        self.compilers.texts.retain(|file, _| self.held.contains_key(file));
        (self.catalog, self.graph, self.known) = Default::default();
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

    fn show(&mut self, side: Side, changes: &Changes) {
        for (file, Change { before, after }) in changes {
            let text = match side {
                Side::Before => before,
                Side::After => after,
            };
            self.compilers.texts.insert(file.clone(), text.clone());
        }
    }

    /// Forgets what `batch` may have changed about which files there are and how they connect.
    fn note_layout(&mut self, batch: &Batch) {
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
    fn add_joined(&mut self, stirred: &[PathBuf], changes: &mut Changes) -> Result<()> {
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

    fn matters(&self, file: &Path, change: &Change) -> bool {
        change.before != change.after
            && match self.language.role(file) {
                Some(Role::Manifest) => {
                    self.language.manifest_matters(change) || !self.catalog.readers(file).is_empty()
                }
                _ => true,
            }
    }

    /// Whether `file` sets a project up, rather than being a part of one.
    fn is_setup(&self, file: &Path) -> bool {
        matches!(self.language.role(file), Some(Role::Config | Role::Manifest))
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

    fn skip(&mut self, reason: String) {
        if !self.skipped.contains(&reason) {
            self.project.notices.once(&reason, &reason);
            self.skipped.push(reason);
        }
    }
}
