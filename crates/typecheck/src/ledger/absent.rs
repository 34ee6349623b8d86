//! Errors that went away without being fixed, and keep their standing if they come back.
//!
//! A stash or a checkout takes the agent's errors away. A broken import hides old ones, since what
//! it names can then be anything.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::page::{Page, Standing};
use crate::language::Diagnostic;
use crate::matching::pair;

/// Each page holds either old errors or the agent's.
#[derive(Debug, Default)]
pub struct Absent(BTreeMap<PathBuf, Vec<Page>>);

impl Absent {
    pub fn add(&mut self, file: &Path, page: Page) {
        if !page.errors.is_empty() {
            self.0.entry(file.to_owned()).or_default().push(page);
        }
    }

    /// The files to which an error of the agent's may return.
    pub fn awaited(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().filter(|(_, pages)| pages.iter().any(Page::has_open)).map(|(file, _)| file)
    }

    /// The standing that `errors` had, for each that is back. Those are no longer absent.
    pub fn reclaim(
        &mut self,
        file: &Path,
        text: &str,
        errors: &[Diagnostic],
    ) -> Vec<Option<Standing>> {
        let mut standings = vec![None; errors.len()];
        for page in self.0.get_mut(file).into_iter().flatten() {
            let mut back = BTreeSet::new();
            let matches = pair(&[page.against(text, errors)]).concat();
            for (standing, found) in standings.iter_mut().zip(matches) {
                if let (None, Some((_, index))) = (*standing, found.old) {
                    *standing = Some(page.standings[index]);
                    back.insert(index);
                }
            }
            *page = page.only(|index| !back.contains(&index));
        }
        standings
    }

    /// Once nothing hides them, old errors that are still away are gone.
    pub fn forget_old(&mut self) {
        self.0.retain(|_, pages| {
            pages.retain(Page::has_open);
            !pages.is_empty()
        });
    }
}
