//! One check: the errors after some changes, against those before them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::catalog::Projects;
use super::errors::{Errors, Files};
use super::{Checked, Engine, Outcome, Side};
use crate::change::{Change, Changes, read};
use crate::impact::Taint;
use crate::language::{Program, Result};
use crate::matching::{Versions, continued, pair};

/// What a check knows of its changes.
struct Step<'a> {
    changes: &'a Changes,
    homes: Projects,
    /// The changes may add files to a project, or take some away.
    reshapes: bool,
    /// In that case, the home projects as they were.
    earlier: BTreeMap<PathBuf, Arc<Program>>,
}

impl Engine {
    /// Expects the compilers' texts to be those before the changes. Leaves them at those after,
    /// unless the outcome is a new syntax error or there is none.
    pub(super) fn compare(&mut self, changes: &Changes) -> Result<Outcome> {
        let mut step =
            Step { changes, homes: Projects::new(), reshapes: false, earlier: BTreeMap::new() };
        let mut differences = BTreeMap::new();
        for (file, change) in changes {
            let homes = self.homes_or_skip(file)?;
            if homes.is_empty() {
                continue;
            }
            step.homes.extend(homes);
            let (before, after) =
                (self.outline(file, &change.before), self.outline(file, &change.after));
            step.reshapes |=
                change.creates_or_deletes() || self.is_setup(file) || !before.loads_same(&after);
            differences.insert(file.clone(), before.difference(&after));
        }
        if step.reshapes {
            self.catalog.doubt_programs();
            for home in &step.homes {
                step.earlier.insert(home.clone(), self.program(home)?);
            }
        }
        // Where only inference can have changed the exports, the compiler decides. Asked now, it
        // need not go back for the earlier answer.
        let inferred = differences.iter().filter(|(_, it)| it.is_inferred && !it.taint.is_empty());
        let inferred: Files = inferred.map(|(file, _)| file.clone()).collect();
        for file in &inferred {
            if !self.known.interfaces.contains_key(file) {
                let interface = self.interface(file, &step.homes)?;
                self.known.interfaces.extend(interface.map(|it| (file.clone(), it)));
            }
        }
        self.turn_to(Side::After, &step);
        self.catalog.doubt_guesses();
        let mut errors = self.errors(&differences.keys().cloned().collect(), &step.homes)?;
        let deleted = changes.iter().filter(|(_, change)| change.after.is_none());
        errors.extend(deleted.map(|(file, _)| (file.clone(), Vec::new())));
        differences.keys().try_for_each(|file| self.tell_of_gaps(file, &step.homes))?;
        if let Some(outcome) = self.new_syntax_errors(&errors, &step)? {
            self.turn_to(Side::Before, &step);
            return Ok(outcome);
        }
        let mut interfaces = BTreeMap::new();
        for file in inferred {
            let Some(before) = self.known.interfaces.get(&file).copied() else { continue };
            let now = self.interface(&file, &step.homes)?;
            if now == Some(before) {
                differences.remove(&file);
            }
            interfaces.extend(now.map(|it| (file, it)));
        }
        let taints = differences.into_iter().map(|(file, difference)| (file, difference.taint));
        let taints: BTreeMap<_, _> = taints.filter(|(_, taint)| !taint.is_empty()).collect();
        let mut affected = self.affected(&taints, &step)?;
        affected.retain(|file| !errors.contains_key(file));
        errors.extend(self.errors(&affected, &step.homes)?);
        let mut files = self.against_baseline(&errors, &step)?;
        self.confirm(&mut files, &step.homes)?;

        // An error's text and code can turn on a name that its file does not depend on.
        self.known.errors.retain(|_, errors| errors.is_empty());
        self.known.interfaces.retain(|file, _| !errors.contains_key(file));
        self.known.interfaces.extend(interfaces);
        self.known.errors.extend(errors);
        self.plan_survey(&step.homes);
        Ok(Outcome { files, ..Outcome::default() })
    }

    fn turn_to(&mut self, side: Side, step: &Step) {
        self.show(side, step.changes);
        if step.reshapes {
            self.catalog.doubt_programs();
        }
    }

    /// Runs `look` on the state before the changes.
    fn look_back<T>(
        &mut self,
        step: &Step,
        look: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let present = self.catalog.programs.clone();
        self.turn_to(Side::Before, step);
        let earlier = step.earlier.iter().map(|(path, it)| (path.clone(), (Arc::clone(it), false)));
        self.catalog.programs.extend(earlier);
        let seen = look(self);
        self.turn_to(Side::After, step);
        self.catalog.programs.extend(present);
        seen
    }

    /// As with a cold compiler, a syntax error hides all else: what follows from it is noise.
    fn new_syntax_errors(&mut self, errors: &Errors, step: &Step) -> Result<Option<Outcome>> {
        let mut errors = errors.clone();
        errors.values_mut().for_each(|errors| errors.retain(|error| error.syntax));
        if errors.values().all(Vec::is_empty) {
            return Ok(None);
        }
        let files = self.against_baseline(&errors, step)?;
        let is_new = files.iter().flat_map(Checked::new_errors).next().is_some();
        Ok(is_new.then(|| Outcome { files, is_syntax_only: true, ..Outcome::default() }))
    }

    /// The files whose errors the changes may have altered.
    fn affected(&mut self, taints: &BTreeMap<PathBuf, Taint>, step: &Step) -> Result<Files> {
        let (mut files, mut whole) = (Files::new(), Projects::new());
        let mut taints = taints.clone();
        for (home, before) in &step.earlier {
            let after = self.program(home)?;
            let is_reconfigured = step.changes.keys().any(|file| self.is_setup(file));
            let came_or_went: Vec<&PathBuf> =
                before.files.symmetric_difference(&after.files).collect();
            if is_reconfigured || came_or_went.iter().any(|file| self.declares_globals(file)) {
                whole.insert(home.clone());
                // The same globals come or go in any other project that imports a changed file.
                for file in step.changes.keys() {
                    taints.entry(file.clone()).or_default().global = true;
                }
            }
            if is_reconfigured {
                let own = after.files.iter().filter(|file| !self.language.is_installed(file));
                taints.extend(own.map(|file| (file.clone(), Taint::everything())));
            }
            files.extend(came_or_went.into_iter().cloned());
        }
        for (file, change) in step.changes {
            // Its own project may keep those globals, while another had them only through it.
            if self.drops_globals(file, change, step)
                && self.dependents(&step.homes, &[file])? != step.homes
            {
                taints.entry(file.clone()).or_default().global = true;
            }
        }
        if !taints.is_empty() {
            let projects = self.dependents(&step.homes, &Vec::from_iter(taints.keys()))?;
            let impact = self.impact(&projects, &taints)?;
            files.extend(impact.files);
            for file in &impact.global {
                whole.extend(&self.owners(file)? | &self.catalog.importers(file));
                let held = step.earlier.iter().filter(|(_, program)| program.files.contains(file));
                whole.extend(held.map(|(home, _)| home.clone()));
            }
        }
        for project in whole {
            files.extend(self.config(&project)?.roots.iter().cloned());
            if self.compilers.install(&project).is_ok() {
                files.extend(self.program(&project)?.files.iter().cloned());
            }
        }
        files.retain(|file| !self.language.is_installed(file));
        Ok(files)
    }

    fn against_baseline(&mut self, errors: &Errors, step: &Step) -> Result<Vec<Checked>> {
        let faulty = errors.iter().filter(|(_, errors)| !errors.is_empty());
        let mut needed: Files = faulty.map(|(file, _)| file.clone()).collect();
        if step.changes.keys().any(|file| needed.contains(file)) {
            // An error may have moved there with code from another changed file.
            needed.extend(step.changes.keys().cloned());
        }
        needed.retain(|file| !self.known.errors.contains_key(file));
        let baseline = self.look_back(step, |engine| engine.errors(&needed, &step.homes))?;
        self.known.errors.extend(baseline);

        let texts: Vec<Arc<str>> =
            errors.keys().map(|it| self.text(it).unwrap_or_default()).collect();
        let versions = errors.iter().zip(&texts).map(|((file, errors), text)| Versions {
            old_text: step.changes.get(file).map_or(text, |change| change.texts().0),
            old: self.known.errors.get(file).map_or(&[], Vec::as_slice),
            text,
            errors,
        });
        let versions: Vec<Versions> = versions.collect();
        let matches = pair(&versions);
        let stayed = continued(&matches);
        let mut files = Vec::new();
        for (at, ((path, errors), matches)) in errors.iter().zip(matches).enumerate() {
            let (text, change) = (Arc::clone(&texts[at]), step.changes.get(path));
            let old_text = change.map_or(text.clone(), |it| it.before.clone().unwrap_or_default());
            let old = versions[at].old.iter().enumerate();
            let gone = old.filter(|(index, _)| !stayed.contains(&(at, *index)));
            let vanished = (old_text, gone.map(|(_, error)| error.clone()).collect());
            let (path, errors, is_changed) = (path.clone(), errors.clone(), change.is_some());
            files.push(Checked { path, text, is_changed, errors, matches, vanished });
        }
        Ok(files)
    }

    /// Whether a change takes away an import that may name a file with globals.
    fn drops_globals(&mut self, file: &Path, change: &Change, step: &Step) -> bool {
        if !step.reshapes {
            return false;
        }
        let (before, after) =
            (self.outline(file, &change.before), self.outline(file, &change.after));
        let language = self.language;
        before.modules.iter().filter(|it| !after.modules.contains(it)).any(|dropped| {
            let held = step.earlier.values().flat_map(|program| &program.files);
            held.filter(|it| !language.is_installed(it) && language.may_name(dropped, it))
                .any(|it| self.declares_globals(it))
        })
    }

    /// Unlike `has_globals`, it keeps no text, since it is also asked of installed packages.
    fn declares_globals(&self, file: &Path) -> bool {
        self.language.outline(file, &read(file)).has_globals()
    }
}
