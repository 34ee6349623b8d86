//! Formatters that take no file and rewrite what they like below a root.

use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use parking_lot::MutexGuard;
use toolrail_project::{Before, Edit, read_file};

use super::target::Target;
use super::{Match, Pass, damage};
use crate::configured::{Invocation, Survey};
use crate::file;
use crate::report::{Fault, SideEffect, UNDONE, Warning, name_list};
use crate::settings::Definition;

const CANCEL_POLL: Duration = Duration::from_millis(20);

impl Pass<'_> {
    /// Two such formatters at once would each see the other's half-written files. One that is
    /// stuck holds up the next for no longer than a timeout.
    pub(super) fn await_workspace_turn(&self) -> Option<MutexGuard<'_, ()>> {
        let started = Instant::now();
        while !self.cancel.is_cancelled() && started.elapsed() < self.formatter.settings.timeout() {
            if let Some(turn) = self.formatter.workspace_turn.try_lock_for(CANCEL_POLL) {
                return Some(turn);
            }
        }
        None
    }

    pub(super) fn run_on_roots(
        &self,
        id: &str,
        definition: &Definition,
        matches: &[Match],
        targets: &mut [Target],
    ) {
        let mut roots: IndexMap<&Path, Vec<&Path>> = IndexMap::new();
        for (at, root) in matches {
            roots.entry(root).or_default().push(targets[*at].path);
        }
        for (root, triggers) in roots {
            if let Some(invocation) = self.prepare(id, definition, triggers[0], root) {
                self.run_on_root(id, &invocation, &triggers, targets);
            }
        }
    }

    fn run_on_root(
        &self,
        id: &str,
        invocation: &Invocation,
        triggers: &[&Path],
        targets: &mut [Target],
    ) {
        let Invocation { definition, root, .. } = invocation;
        let survey = Survey::take(root, &definition.files, self.formatter.bounds());
        // It may change any of the edited files, also those that did not set it off.
        let mut watched: Vec<_> = targets
            .iter_mut()
            .filter_map(|target| Some((target.snapshot(id).ok()?, target)))
            .collect();

        let failure = invocation.run(root, &[], &self.limit()).err();
        let cut_short = failure.as_ref().filter(|failure| damage::was_cut_short(failure));
        let mut sequels = Vec::new();
        let mut damaged = Vec::new();
        for (snapshot, target) in &mut watched {
            if let Some(failure) = cut_short {
                sequels.extend(target.undo_after(failure, snapshot));
                continue;
            }
            match target.inspect(snapshot) {
                Ok(written) => target.record(id, written.into()),
                Err(fault) => damaged.push((target.path.to_owned(), fault, target.undo(snapshot))),
            }
        }

        let edited: HashSet<&Path> = watched.iter().map(|(_, target)| target.path).collect();
        let is_complete = survey.is_complete;
        let mut files = survey.changed(|path| edited.contains(path.as_path()));
        for Edit { path, .. } in files.extract_if(.., |edit| refill(edit)) {
            damaged.push((path, Fault::Damage("it emptied the file"), Some(UNDONE.into())));
        }

        if let Some(failure) = failure {
            let triggers = name_list(triggers.iter().map(|path| path.display().to_string()));
            let target = format!("workspace {} triggered by {triggers}", root.display());
            let timeout = self.formatter.settings.timeout();
            let warning = Warning::of(failure.into(), id, target, "the workspace", timeout);
            sequels.dedup();
            self.warn(warning.map(|warning| Warning { sequel: sequels.join(" "), ..warning }));
        }
        for (path, fault, undone) in damaged {
            let sequel = undone.unwrap_or_default();
            self.warn(self.warning(id, &path, fault).map(|warning| Warning { sequel, ..warning }));
        }
        self.findings.lock().side_effects.push(SideEffect { id: id.into(), files, is_complete });
    }
}

/// Puts back the text of a file that is empty now. Nobody holds the other files still, so any
/// other change to them may be someone's work, and stays.
fn refill(edit: &Edit) -> bool {
    let Before::Bytes(before) = &edit.before else { return false };
    let emptied = read_file(&edit.path).ok().filter(|now| damage::is_blank(now));
    !damage::is_blank(before)
        && emptied.is_some_and(|now| file::replace(&edit.path, &now, before).is_ok())
}
