//! The errors that the agent introduced and has not fixed, and what it has yet to be told.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::change::{Cause, Change, lines};
use crate::engine::{Checked, Files, Outcome};
use crate::language::Diagnostic;
use crate::matching::{Versions, pair};

/// The tool call that a finding goes back to. Tickets count up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub ticket: u64,
    pub cause: Cause,
}

#[derive(Debug, Default)]
pub struct Ledger {
    /// By file, and by whether they are syntax errors, which hide the others without ending them.
    open: BTreeMap<(PathBuf, bool), Page>,
    fixed: usize,
    old: usize,
    notes: Vec<String>,
    /// The one changed file behind the untold errors, if there is just one.
    change: Option<Change>,
}

#[derive(Debug, Default)]
struct Page {
    /// The text that the errors' positions refer to.
    text: Arc<str>,
    errors: Vec<Diagnostic>,
    /// One for each error, until it is told.
    untold: Vec<Option<Untold>>,
}

#[derive(Clone, Copy, Debug)]
struct Untold {
    origin: Origin,
    in_changed_file: bool,
    on_changed_line: bool,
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
        self.open.values().map(|page| page.errors.len()).sum()
    }

    pub fn files(&self) -> Files {
        self.open.keys().map(|(file, _)| file.clone()).collect()
    }

    pub fn has_untold(&self) -> bool {
        self.open.values().flat_map(|page| &page.untold).any(Option::is_some)
    }

    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn record(&mut self, outcome: &Outcome, origin: Origin, change: Option<Change>) {
        self.change = change.filter(|_| !self.has_untold());
        let mut parts: Vec<(&Checked, bool, Vec<usize>)> = Vec::new();
        for file in &outcome.files {
            let (syntax, others): (Vec<usize>, _) =
                (0..file.errors.len()).partition(|&it| file.errors[it].syntax);
            if syntax.is_empty() && !outcome.is_syntax_only {
                parts.push((file, false, others));
            }
            parts.push((file, true, syntax));
        }
        let earlier: Vec<Page> = parts
            .iter()
            .map(|(file, syntax, _)| {
                self.open.remove(&(file.path.clone(), *syntax)).unwrap_or_default()
            })
            .collect();
        let errors: Vec<Vec<Diagnostic>> = parts
            .iter()
            .map(|(file, _, indexes)| indexes.iter().map(|&it| file.errors[it].clone()).collect())
            .collect();
        let versions = parts.iter().zip(&earlier).zip(&errors).map(|((part, page), errors)| {
            Versions { old_text: &page.text, old: &page.errors, text: &part.0.text, errors }
        });
        let carried = pair(&versions.collect::<Vec<_>>());

        let told = |page: &Page| page.untold.iter().filter(|untold| untold.is_none()).count();
        let (mut fixed, mut old): (usize, usize) = (earlier.iter().map(told).sum(), 0);
        for ((file, syntax, indexes), carried) in parts.into_iter().zip(carried) {
            let mut page = Page { text: Arc::clone(&file.text), ..Page::default() };
            for (index, carried) in indexes.into_iter().zip(carried) {
                let new = file.matches.get(index).filter(|it| it.old.is_none());
                let untold = match (carried.old, new) {
                    (Some((part, index)), _) => earlier[part].untold[index],
                    (None, Some(new)) => Some(Untold {
                        origin,
                        in_changed_file: file.is_changed,
                        on_changed_line: new.on_changed_line,
                    }),
                    (None, None) => {
                        old += 1;
                        continue;
                    }
                };
                fixed -= usize::from(untold.is_none());
                old += usize::from(untold.is_none());
                page.errors.push(file.errors[index].clone());
                page.untold.push(untold);
            }
            if !page.errors.is_empty() {
                self.open.insert((file.path.clone(), syntax), page);
            }
        }
        if origin.cause != Cause::Outside {
            self.fixed += fixed;
        }
        if outcome.files.iter().any(|file| !file.matches.is_empty()) {
            self.old = old;
        }
    }

    /// Hands over the news, which then counts as told.
    pub fn take_news(&mut self) -> News {
        let mut findings = Vec::new();
        for page in self.open.values_mut().filter(|page| page.untold.iter().any(Option::is_some)) {
            let lines = lines(&page.text);
            for (error, untold) in page.errors.iter().zip(&mut page.untold) {
                let Some(Untold { origin, in_changed_file, on_changed_line }) = untold.take()
                else {
                    continue;
                };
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
