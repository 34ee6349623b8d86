//! The five blocks of `settings.json`, read together.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use toolrail_commit::CommitSettings;
use toolrail_format::FormatSettings;
use toolrail_output::OutputSettings;
use toolrail_settings::{Block, Files, Origin};
use toolrail_shell::ShellSettings;
use toolrail_typecheck::TypeCheckSettings;

use crate::job::Job;

/// toolrail's blocks in Pi's settings.json.
#[derive(Debug, JsonSchema)]
#[schemars(title = "toolrail settings", rename_all = "camelCase")]
pub struct Settings {
    pub formatter: FormatSettings,
    pub type_check: TypeCheckSettings,
    pub commit_lint: CommitSettings,
    pub shell_format: ShellSettings,
    pub output_limits: OutputSettings,
}

/// Where the settings came from, and what was set aside.
#[derive(Debug, Default)]
pub struct Provenance {
    pub origins: Vec<Origin>,
    pub problems: Vec<String>,
}

impl Settings {
    pub fn load(files: &Files) -> (Self, Provenance) {
        let mut provenance = Provenance { origins: Vec::new(), problems: files.problems() };
        let settings = Self {
            formatter: provenance.load(files),
            type_check: provenance.load(files),
            commit_lint: provenance.load(files),
            shell_format: provenance.load(files),
            output_limits: provenance.load(files),
        };
        (settings, provenance)
    }

    pub fn enabled(&self, job: Job) -> bool {
        match job {
            Job::Format => self.formatter.enabled,
            Job::Typecheck => self.type_check.enabled,
            Job::Commit => self.commit_lint.enabled,
            Job::Shell => self.shell_format.enabled,
            Job::Output => self.output_limits.enabled,
        }
    }
}

impl Provenance {
    fn load<T: Block>(&mut self, files: &Files) -> T {
        let loaded = files.load();
        self.origins.extend(loaded.origins);
        self.problems.extend(loaded.problems);
        loaded.value
    }
}

/// `path` with a leading `~` read as Pi reads it.
pub fn expand_home(path: &Path) -> PathBuf {
    let home = std::env::home_dir().unwrap_or_default();
    path.strip_prefix("~").map_or_else(|_| path.to_owned(), |rest| home.join(rest))
}
