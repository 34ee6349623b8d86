//! Work done before it is asked for, so that a check seldom has to look back for its baseline.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::catalog::Projects;
use super::{Engine, Files};
use crate::change::Text;
use crate::language::Result;

/// A larger project would take too much time and memory to check whole on the off chance.
const MAX_SURVEYED_BYTES: usize = 1 << 20;

impl Engine {
    /// Gets ready for an edit of `file`, which held `text` when `seen`: loads its project and
    /// takes its errors, while the edit is still being made.
    pub fn prepare(&mut self, file: &Path, text: Text, seen: Instant) -> Result<()> {
        let is_current = self.compilers.texts.get(file).is_none_or(|given| *given == text);
        if !is_current || !self.held.is_empty() || text.is_none() {
            return Ok(());
        }
        self.compilers.confirm(file, &text, seen);
        self.settle(file, text);
        self.with_retry(|engine| engine.learn(file))
    }

    pub fn has_survey(&self) -> bool {
        !self.unsurveyed.is_empty()
    }

    /// Takes the errors of one more file of a small project that was edited.
    pub fn survey(&mut self) {
        let Some(file) = self.unsurveyed.pop() else { return };
        // The next check meets a failure itself.
        if !self.held.is_empty() || self.with_retry(|engine| engine.learn(&file)).is_err() {
            self.unsurveyed.clear();
        }
    }

    /// Each project is surveyed once. After that, checks keep what is known up to date.
    pub(super) fn plan_survey(&mut self, homes: &Projects) {
        for home in homes {
            let Some(config) = self.catalog.configs.get(home) else { continue };
            let bytes = |file: &PathBuf| self.text(file).map_or(0, |text| text.len());
            if !self.catalog.surveyed.contains(home)
                && self.compilers.keep_what_they_read()
                && config.roots.iter().map(bytes).sum::<usize>() <= MAX_SURVEYED_BYTES
            {
                // Small files come off first: the most are known soonest, and no edit waits long.
                let mut files = Vec::from_iter(config.roots.iter().cloned());
                files.sort_by_cached_key(|file| Reverse(bytes(file)));
                self.unsurveyed.extend(files);
            }
            self.catalog.surveyed.insert(home.clone());
        }
    }

    fn learn(&mut self, file: &Path) -> Result<()> {
        if !self.known.errors.contains_key(file) {
            let homes = self.homes(file)?;
            let errors = self.errors(&Files::from([file.to_owned()]), &homes)?;
            self.known.errors.extend(errors);
        }
        Ok(())
    }
}
