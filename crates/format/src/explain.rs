//! Which formatters apply and why, in words for the person.

use std::io::ErrorKind;
use std::path::Path;

use toolrail_project::read_file;

use crate::Formatter;
use crate::configured::{Skip, root_for};
use crate::settings::{Definition, Scope, When};

const DETECTION_OFF: &str = "detection is off (formatter.detect)";
const NO_FORMATTER: &str = "no formatter";

impl Formatter {
    /// Which formatters apply to `file` and why, or to the project without one, a line each.
    pub fn explain(&self, file: Option<&Path>) -> Vec<String> {
        match file {
            Some(file) => {
                self.explain_file(&toolrail_project::real_path(&self.project.cwd.join(file)))
            }
            None => self.explain_project(),
        }
    }

    /// If no formatter takes `file`, a real path, the line of [`Self::explain`] that says why.
    pub fn explain_absence(&self, file: &Path) -> Option<String> {
        self.explain_file(file).pop().filter(|line| line.starts_with(NO_FORMATTER))
    }

    fn explain_project(&self) -> Vec<String> {
        let cwd = &self.project.cwd;
        let mut lines = Vec::new();
        for (id, definition) in self.settings.definitions() {
            let names = definition.files.extensions().chain(definition.files.file_names());
            let names = names.collect::<Vec<_>>().join(" ");
            let how = self.how_it_runs(definition, &cwd.join("any file"), cwd);
            lines.push(format!("{id}: configured for {names}; {how}"));
        }
        let disabled = self.settings.disabled_ids();
        lines.extend(disabled.map(|id| format!("{id}: off, since its entry is null or invalid")));
        if self.settings.detect {
            lines.extend(self.detector.explain());
        } else {
            lines.push(DETECTION_OFF.into());
        }
        if lines.is_empty() {
            lines.push("no formatter is configured, and none is set up in this folder".into());
        }
        lines
    }

    fn explain_file(&self, file: &Path) -> Vec<String> {
        if let Some(pattern) = self.bounds().exclusion(file, false) {
            return vec![format!("{NO_FORMATTER}: the file is excluded by `{pattern}`")];
        }
        let mut lines = Vec::new();
        let mut is_taken = false;
        for (id, definition) in self.settings.definitions() {
            let verdict = match root_for(definition, file, &self.project.cwd, self.bounds()) {
                Err(Skip::OtherName) => continue,
                Err(Skip::NoMarker) => "skipped, since no root marker is above the file".into(),
                Err(Skip::OutsideProject) => {
                    "skipped, since the file is outside the project".into()
                }
                Ok(root) => {
                    is_taken = true;
                    format!(
                        "configured for this file; {}",
                        self.how_it_runs(definition, file, &root)
                    )
                }
            };
            lines.push(format!("{id}: {verdict}"));
        }
        if !is_taken {
            lines.push(
                self.explain_detection(file).unwrap_or_else(|why| format!("{NO_FORMATTER}: {why}")),
            );
        }
        lines
    }

    fn explain_detection(&self, file: &Path) -> Result<String, String> {
        if !self.settings.detect {
            return Err(DETECTION_OFF.into());
        }
        let text = match read_file(file) {
            Ok(bytes) => String::from_utf8(bytes).map_err(|_| "it is not valid UTF-8")?,
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            Err(error) => return Err(error.to_string()),
        };
        let detected = self.detector.detect(file, &text).map_err(|why| why.0)?;
        let extent = extent(self.settings.detected_scope());
        Ok(format!("{}: {}; formats {extent}", detected.id, detected.reason))
    }

    fn how_it_runs(&self, definition: &Definition, file: &Path, root: &Path) -> String {
        let program = match self.program(definition, file, root) {
            Ok(program) => program,
            Err(reason) => return format!("does not run: {reason}"),
        };
        let extent = match definition.is_for_workspace() {
            true => "the workspace",
            false => extent(self.settings.scope_of(definition)),
        };
        let when = if definition.when == When::Stop { ", when the agent stops" } else { "" };
        format!("runs {} in {} on {extent}{when}", program.display(), root.display())
    }
}

fn extent(scope: Scope) -> &'static str {
    match scope {
        Scope::Edited => "only the edit",
        Scope::File => "the whole file",
    }
}
