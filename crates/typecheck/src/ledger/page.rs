//! One file's errors at one time, each with whose it is.

use std::sync::Arc;

use super::Origin;
use crate::language::Diagnostic;
use crate::matching::Versions;

#[derive(Clone, Copy, Debug)]
pub enum Standing {
    /// Not the agent's.
    Old,
    Told,
    Untold {
        origin: Origin,
        in_changed_file: bool,
        on_changed_line: bool,
    },
}

impl Standing {
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Old)
    }

    pub fn is_untold(self) -> bool {
        matches!(self, Self::Untold { .. })
    }
}

#[derive(Debug, Default)]
pub struct Page {
    /// The text that the errors' positions refer to.
    pub text: Arc<str>,
    pub errors: Vec<Diagnostic>,
    /// One for each error.
    pub standings: Vec<Standing>,
}

impl Page {
    pub fn new(text: &Arc<str>, entries: impl IntoIterator<Item = (Diagnostic, Standing)>) -> Self {
        let (errors, standings) = entries.into_iter().unzip();
        Self { text: Arc::clone(text), errors, standings }
    }

    /// The agent's errors.
    pub fn open(&self) -> impl Iterator<Item = &Diagnostic> {
        self.errors.iter().zip(&self.standings).filter(|it| it.1.is_open()).map(|it| it.0)
    }

    pub fn has_open(&self) -> bool {
        self.open().next().is_some()
    }

    /// The page with only the errors whose index is to be kept.
    pub fn only(&self, keep: impl Fn(usize) -> bool) -> Self {
        let kept = (0..self.errors.len()).filter(|&index| keep(index));
        Self::new(&self.text, kept.map(|index| (self.errors[index].clone(), self.standings[index])))
    }

    pub fn against<'a>(&'a self, text: &'a str, errors: &'a [Diagnostic]) -> Versions<'a> {
        Versions { old_text: &self.text, old: &self.errors, text, errors }
    }
}
