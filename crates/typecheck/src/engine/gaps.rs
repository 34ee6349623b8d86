//! Telling the person what is not checked, or not checked properly.

use std::path::Path;

use super::Engine;
use super::catalog::Projects;

use crate::language::{Diagnostic, Failure, Result, Role};

impl Engine {
    /// A file without a project or a compiler does not keep the others from being checked.
    pub(super) fn homes_or_skip(&mut self, file: &Path) -> Result<Projects> {
        let is_source = self.language.role(file) == Some(Role::Source) && file.exists();
        match self.homes(file) {
            Ok(homes) if homes.is_empty() && is_source => self.skip_unheld(file)?,
            Err(Failure::Unavailable(reason)) if is_source => {
                self.skip(format!("Types were not checked: {reason}."));
            }
            Err(Failure::Unavailable(_)) => {}
            homes => return homes,
        }
        Ok(Projects::new())
    }

    /// Tells of faults in the configs of a changed file, and if none of them holds it.
    pub(super) fn tell_of_gaps(&mut self, file: &Path, homes: &Projects) -> Result<()> {
        let mut is_held = false;
        for project in self.checkers(file, homes)? {
            let program = self.program(&project)?;
            is_held |= program.files.contains(file);
            if let [Diagnostic { file, code, message, .. }, others @ ..] = &program.problems[..] {
                let (config, text) =
                    (self.project.display(file), message.lines().next().unwrap_or(""));
                let more = if others.is_empty() { "" } else { " There are more." };
                let doubt = "has a configuration problem, so type checks may be wrong";
                self.skip(format!("{config} {doubt}: {code}: {text}{more}"));
            }
        }
        if !is_held && self.language.role(file) == Some(Role::Source) && self.text(file).is_some() {
            self.skip_unheld(file)?;
        }
        Ok(())
    }

    /// Tells if a file that the person asked about is not checked, whether or not it changed.
    pub fn vouch_for(&mut self, file: &Path) -> Result<()> {
        if !self.language.reads(file) {
            let reason = format!("it is not a {} source of this project", self.language.name());
            self.skip_file(file, &reason);
            return Ok(());
        }
        let homes = self.homes_or_skip(file)?;
        if !homes.is_empty() {
            self.tell_of_gaps(file, &homes)?;
        }
        let is_optional = self.language.role(file) == Some(Role::Optional) && !self.is_setup(file);
        if is_optional && self.catalog.readers(file).is_empty() {
            self.skip_unheld(file)?;
        }
        Ok(())
    }

    pub fn skip_file(&mut self, file: &Path, reason: &str) {
        self.skip(format!("{} is not type-checked: {reason}.", self.project.display(file)));
    }

    fn skip_unheld(&mut self, file: &Path) -> Result<()> {
        if self.listed_aliases(file)?.is_empty() {
            self.skip_file(file, "no project includes it");
        }
        Ok(())
    }

    pub(super) fn skip(&mut self, reason: String) {
        if !self.skipped.contains(&reason) {
            self.project.notices.once(&reason, &reason);
            self.skipped.push(reason);
        }
    }
}
