//! One pass of the formatters over the files of one mutation.
//!
//! Configured formatters go first, one at a time and in order. The files that none of them takes
//! go to detection. A formatter either turns text into text, and toolrail writes the file (`text`),
//! or it writes by itself, and toolrail checks afterwards (`in_place`, `workspace`).

mod damage;
mod in_place;
mod target;
mod text;
mod workspace;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use toolrail_process::{Cancel, Limit};
use toolrail_project::Edit;

use crate::Formatter;
use crate::configured::{Invocation, root_for};
use crate::report::{Fault, Findings, Warning};
use crate::settings::{Definition, When};
use target::Target;

/// Why formatters are being run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// The agent changed the files.
    Edit,
    /// The agent is about to stop.
    Stop,
    /// The person named the files.
    Request,
}

#[derive(Debug)]
pub struct Pass<'a> {
    formatter: &'a Formatter,
    occasion: Occasion,
    cancel: &'a Cancel,
    findings: Mutex<Findings>,
}

/// A file that a formatter takes, as its index among the targets, with the folder to run in.
type Match = (usize, PathBuf);

impl<'a> Pass<'a> {
    pub fn new(formatter: &'a Formatter, occasion: Occasion, cancel: &'a Cancel) -> Self {
        Self { formatter, occasion, cancel, findings: Mutex::default() }
    }

    pub fn run(self, edits: &[Edit]) -> Findings {
        let Formatter { settings, project, deferred, unfinished, .. } = self.formatter;
        let bounds = self.formatter.bounds();
        let mut edits: Vec<&Edit> = edits.iter().filter(|edit| self.is_file(&edit.path)).collect();
        let names_files = edits.len() > 1 || self.occasion == Occasion::Stop;
        edits.retain(|edit| bounds.exclusion(&edit.path, false).is_none());
        let mut targets: Vec<Target> = edits.iter().copied().map(Target::new).collect();

        let now = if self.occasion == Occasion::Stop { When::Stop } else { When::Edit };
        let mut is_taken = vec![false; targets.len()];
        let mut due = Vec::new();
        for (id, definition) in settings.definitions() {
            let root = |edit: &Edit| root_for(definition, &edit.path, &project.cwd, bounds).ok();
            let matches: Vec<Match> =
                edits.iter().enumerate().filter_map(|(at, edit)| Some((at, root(edit)?))).collect();
            matches.iter().for_each(|&(at, _)| is_taken[at] = true);
            if definition.when == now && !matches.is_empty() {
                due.push((id, definition, matches));
            } else if definition.when == When::Stop && self.occasion == Occasion::Edit {
                matches.iter().for_each(|&(at, _)| deferred.add(edits[at]));
            }
        }

        let has_workspace_run = due.iter().any(|(_, definition, _)| definition.is_for_workspace());
        let turn = has_workspace_run.then(|| self.await_workspace_turn());
        for (id, definition, matches) in &due {
            self.run_configured(id, definition, matches, &mut targets);
        }
        drop(turn);
        if settings.detect && now == When::Edit {
            let rest = targets.iter_mut().zip(is_taken).filter(|(_, is_taken)| !is_taken);
            self.run_detected(rest.map(|(target, _)| target).collect());
        }

        if self.occasion == Occasion::Edit {
            for (path, refused) in targets.iter().filter_map(|it| Some((it.path, it.refused()?))) {
                unfinished.add(path.to_owned(), refused);
            }
        }

        let mut findings = self.findings.into_inner();
        findings.changes = targets.into_iter().filter_map(Target::into_change).collect();
        findings.is_unfinished |= self.cancel.is_cancelled();
        Findings { names_files, ..findings }
    }

    fn is_file(&self, path: &Path) -> bool {
        match path.metadata() {
            Ok(metadata) => metadata.is_file(),
            Err(error) => {
                if error.kind() != ErrorKind::NotFound {
                    let shown = self.formatter.project.display(path);
                    self.warn(Some(Warning::uninspectable(path, &shown, &error)));
                }
                false
            }
        }
    }

    fn run_configured(
        &self,
        id: &str,
        definition: &Definition,
        matches: &[Match],
        targets: &mut [Target],
    ) {
        // One run may rewrite several of the files, as rustfmt does with a file's modules. They
        // are looked at before the first run and after the last, so that each change is told.
        let look_at_all = |targets: &mut [Target]| {
            if matches.len() > 1 && !definition.stdin {
                matches.iter().for_each(|&(at, _)| drop(targets[at].observe(id)));
            }
        };
        look_at_all(targets);
        if definition.is_for_workspace() {
            self.run_on_roots(id, definition, matches, targets);
        } else {
            for (at, root) in matches {
                let target = &mut targets[*at];
                match self.prepare(id, definition, target.path, root) {
                    Some(filter) if definition.stdin => self.run_filter(id, &filter, target),
                    Some(rewriter) => self.run_in_place(id, &rewriter, target),
                    None => {}
                }
            }
        }
        look_at_all(targets);
    }

    /// What to run, unless the pass was cancelled or there is no program.
    fn prepare<'b>(
        &self,
        id: &str,
        definition: &'b Definition,
        file: &Path,
        root: &'b Path,
    ) -> Option<Invocation<'b>> {
        if self.cancel.is_cancelled() {
            return None;
        }
        match self.formatter.program(definition, file, root) {
            Ok(program) => Some(Invocation { definition, program, root }),
            Err(reason) => {
                self.tell_person("program", id, &format!("does not run: {reason}."));
                self.findings.lock().is_unfinished = true;
                None
            }
        }
    }

    fn limit(&self) -> Limit {
        Limit::new(self.formatter.settings.timeout(), self.cancel)
    }

    fn warning(&self, id: &str, file: &Path, fault: Fault) -> Option<Warning> {
        let Formatter { settings, project, .. } = self.formatter;
        Warning::of(fault, id, file.display(), &project.display(file), settings.timeout())
    }

    fn warn(&self, warning: Option<Warning>) {
        self.findings.lock().warnings.extend(warning);
    }

    /// Says something about a formatter's set-up, once for each `topic`.
    fn tell_person(&self, topic: &str, id: &str, predicate: &str) {
        let text = format!("The formatter {id} {predicate}");
        self.formatter.project.notices.once(&format!("format {topic} {id}"), text);
    }
}
