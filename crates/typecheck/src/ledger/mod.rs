//! The errors that the agent introduced and has not fixed, and what it has yet to be told.

mod absent;
mod page;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::LANGUAGE;
use crate::change::{Cause, Change, lines};
use crate::engine::{Checked, Files, Outcome};
use crate::language::Diagnostic;
use crate::matching::{continued, pair};
use absent::Absent;
use page::{Page, Standing};

/// The tool call that a finding goes back to. Tickets count up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub ticket: u64,
    pub cause: Cause,
}

#[derive(Debug, Default)]
pub struct Ledger {
    /// The files with open errors. Syntax errors hide the others without ending them, so they have
    /// a page of their own.
    open: BTreeMap<(PathBuf, bool), Page>,
    absent: Absent,
    fixed: usize,
    old: usize,
    notes: Vec<String>,
    /// The one changed file behind the untold errors, if there is just one.
    change: Option<Change>,
}

/// A checked file's syntax errors, or its others.
struct Part<'a> {
    file: &'a Checked,
    is_syntax: bool,
    errors: Vec<Diagnostic>,
    /// For each error, its index in the file's.
    indexes: Vec<usize>,
    earlier: Page,
}

/// A new error.
#[derive(Debug)]
pub struct Finding {
    pub error: Diagnostic,
    /// Its line, unless the change wrote that line.
    pub source: Option<String>,
    pub origin: Origin,
    pub in_changed_file: bool,
}

/// All that the agent has yet to be told.
#[derive(Debug, Default)]
pub struct News {
    pub findings: Vec<Finding>,
    /// Errors in the checked files that were already there.
    pub old: usize,
    pub fixed: usize,
    /// Errors that it was told of earlier, and that remain.
    pub still_open: usize,
    pub notes: Vec<String>,
    pub change: Option<Change>,
}

impl Ledger {
    pub fn open_errors(&self) -> usize {
        self.open.values().flat_map(Page::open).count()
    }

    /// The files in which a change from outside can end or bring back an error of the agent's.
    pub fn files(&self) -> Files {
        self.open.keys().map(|(file, _)| file).chain(self.absent.awaited()).cloned().collect()
    }

    pub fn has_untold(&self) -> bool {
        self.open.values().flat_map(|page| &page.standings).any(|it| it.is_untold())
    }

    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn record(&mut self, outcome: &Outcome, origin: Origin, change: Option<Change>) {
        self.change = change.filter(|_| !self.has_untold());
        let parts = self.take_parts(outcome);
        let versions = parts.iter().map(|part| part.earlier.against(&part.file.text, &part.errors));
        let matches = pair(&versions.collect::<Vec<_>>());
        let stayed = continued(&matches);
        let hides_errors = outcome.files.iter().flat_map(Checked::new_errors).any(loses_type);

        let mut old = 0;
        for (at, (part, matches)) in parts.iter().zip(matches).enumerate() {
            let Part { file, earlier, .. } = part;
            let ended = earlier
                .only(|index| earlier.standings[index].is_open() && !stayed.contains(&(at, index)));
            // Until its import was installed, the agent's code could not be checked.
            let is_unblocked = outcome.follows_install
                && earlier.text == file.text
                && ended.errors.iter().any(loses_type);
            let carried = matches
                .iter()
                .map(|it| it.old.map(|(at, index)| parts[at].earlier.standings[index]));
            let standings = self.standings(part, carried.collect(), origin, is_unblocked);
            old += standings.iter().filter(|it| !it.is_untold()).count();

            if origin.cause != Cause::Outside {
                self.fixed += ended.standings.iter().filter(|it| !it.is_untold()).count();
            } else if !outcome.follows_install {
                self.absent.add(&file.path, ended);
            }
            if hides_errors && !part.is_syntax {
                self.absent.add(&file.path, vanished_old(part));
            }
            let page = Page::new(&file.text, part.errors.iter().cloned().zip(standings));
            if page.has_open() {
                self.open.insert((file.path.clone(), part.is_syntax), page);
            }
        }
        if !self.open.values().flat_map(Page::open).any(loses_type) {
            self.absent.forget_old();
        }
        if outcome.files.iter().any(|file| !file.matches.is_empty()) {
            self.old = old;
        }
    }

    /// What `outcome` has an answer for, each with the page that it replaces.
    fn take_parts<'a>(&mut self, outcome: &'a Outcome) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        for file in &outcome.files {
            let mut add = |is_syntax, indexes: Vec<usize>| {
                let errors = indexes.iter().map(|&index| file.errors[index].clone()).collect();
                let earlier = self.open.remove(&(file.path.clone(), is_syntax)).unwrap_or_default();
                parts.push(Part { file, is_syntax, errors, indexes, earlier });
            };
            let (syntax, others): (Vec<usize>, _) =
                (0..file.errors.len()).partition(|&it| file.errors[it].syntax);
            if syntax.is_empty() && !outcome.is_syntax_only {
                add(false, others);
            }
            add(true, syntax);
        }
        parts
    }

    /// Whose each error of `part` is. `carried` has the standings of those that were on a page.
    fn standings(
        &mut self,
        part: &Part,
        carried: Vec<Option<Standing>>,
        origin: Origin,
        is_unblocked: bool,
    ) -> Vec<Standing> {
        let file = part.file;
        let compared = |at: usize| file.matches.get(part.indexes[at]);
        let has_come =
            |at: &usize| carried[*at].is_none() && compared(*at).is_none_or(|it| it.old.is_none());
        let came: Vec<usize> = (0..carried.len()).filter(has_come).collect();
        let errors: Vec<Diagnostic> = came.iter().map(|&at| part.errors[at].clone()).collect();
        let returned = self.absent.reclaim(&file.path, &file.text, &errors);
        let returned: BTreeMap<usize, Option<Standing>> = came.into_iter().zip(returned).collect();

        let untold = |on_changed_line| Standing::Untold {
            origin,
            in_changed_file: file.is_changed,
            on_changed_line,
        };
        let standing = |at: usize| {
            let new = compared(at).filter(|it| it.old.is_none());
            match (carried[at], returned.get(&at).copied().flatten(), new) {
                (Some(standing), ..) if standing.is_open() => standing,
                (_, Some(Standing::Old), _) => Standing::Old,
                (.., Some(new)) => untold(new.on_changed_line),
                (_, Some(standing), None) => standing,
                (None, None, None) if is_unblocked => untold(false),
                _ => Standing::Old,
            }
        };
        (0..carried.len()).map(standing).collect()
    }

    /// Hands over the news, which then counts as told.
    pub fn take_news(&mut self) -> News {
        let mut findings = Vec::new();
        let has_untold = |page: &&mut Page| page.standings.iter().any(|it| it.is_untold());
        for page in self.open.values_mut().filter(has_untold) {
            let lines = lines(&page.text);
            for (error, standing) in page.errors.iter().zip(&mut page.standings) {
                let Standing::Untold { origin, in_changed_file, on_changed_line } = *standing
                else {
                    continue;
                };
                *standing = Standing::Told;
                let source = lines
                    .get(error.line - 1)
                    .filter(|_| !on_changed_line)
                    .map(|it| it.trim().to_owned());
                findings.push(Finding { error: error.clone(), source, origin, in_changed_file });
            }
        }
        findings.sort_by_key(|finding| !finding.in_changed_file);
        News {
            still_open: self.open_errors(),
            findings,
            old: std::mem::take(&mut self.old),
            fixed: std::mem::take(&mut self.fixed),
            notes: std::mem::take(&mut self.notes),
            change: self.change.take(),
        }
    }
}

fn loses_type(error: &Diagnostic) -> bool {
    LANGUAGE.loses_type(error)
}

/// The errors that the check saw go, less the agent's own: it is told that those are fixed.
fn vanished_old(Part { file, earlier, .. }: &Part) -> Page {
    let own: BTreeSet<_> = earlier.open().map(Diagnostic::place).collect();
    let (text, errors) = &file.vanished;
    let old = errors.iter().filter(|error| !own.contains(&error.place()));
    Page::new(text, old.map(|error| (error.clone(), Standing::Old)))
}
