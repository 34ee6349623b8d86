//! Formats what was edited, with the project's own formatters.
//!
//! A file goes to the formatters that the settings name for it, else to the one that [`detect`]
//! finds. [`edited`] keeps their changes to the edited statements. The [`Report`] says what changed
//! in a form that the next edit can quote. Whatever a formatter does, the edit is not lost.
//!
//! ```no_run
//! use toolrail_format::{FormatSettings, Formatter};
//! use toolrail_process::Cancel;
//! use toolrail_project::{Before, Edit, Project};
//!
//! let project = Project::new(&std::env::current_dir()?);
//! let path = project.cwd.join("src/cart.ts");
//! let formatter = Formatter::new(FormatSettings::default(), project, None);
//!
//! let before = Before::read(&path);
//! std::fs::write(&path, "export const total=0")?;
//! println!("{}", formatter.format(&[Edit { path, before }], &Cancel::default()).text);
//! # Ok::<(), std::io::Error>(())
//! ```

mod bounds;
mod colour;
mod configured;
mod deferred;
pub mod detect;
pub mod edited;
mod explain;
mod file;
mod pass;
mod report;
pub mod settings;
mod unfinished;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use parking_lot::Mutex;
use toolrail_process::Cancel;
use toolrail_project::{Before, Edit, Project, Trust};

use bounds::Bounds;
use configured::{Programs, Unavailable};
use deferred::Deferred;
use detect::Detector;
use pass::{Occasion, Pass};
pub use report::{Outcome, Report};
use settings::Definition;
pub use settings::FormatSettings;
use unfinished::Unfinished;

/// For what surrounds one run: asking git, killing a tree, draining its pipes.
const TIME_AROUND_A_RUN: Duration = Duration::from_secs(5);

/// Formats one project's files and keeps its formatters warm. Calls for different files may overlap.
#[derive(Debug)]
pub struct Formatter {
    settings: FormatSettings,
    project: Project,
    skill: Option<PathBuf>,
    bounds: OnceLock<Bounds>,
    programs: Programs,
    detector: Detector,
    deferred: Deferred,
    unfinished: Unfinished,
    workspace_turn: Mutex<()>,
}

impl Formatter {
    /// Reads and starts nothing yet. Warnings point to the troubleshooting Skill at `skill`.
    pub fn new(settings: FormatSettings, project: Project, skill: Option<PathBuf>) -> Self {
        for (id, definition) in settings.definitions() {
            for bare in definition.files.extensions().filter(|ending| !ending.starts_with('.')) {
                let key = format!("formatter.formatters.{id}.files.extensions");
                let text =
                    format!("{key}: \"{bare}\" has no leading dot; it is read as \".{bare}\"");
                project.notices.once(&key, text);
            }
        }
        let disabled = settings.disabled_ids().cloned().collect();
        Self {
            detector: Detector::new(project.clone(), disabled),
            settings,
            project,
            skill,
            bounds: OnceLock::new(),
            programs: Programs::default(),
            deferred: Deferred::default(),
            unfinished: Unfinished::default(),
            workspace_turn: Mutex::default(),
        }
    }

    /// Formats the edited files. The caller keeps other writers away from them meanwhile.
    pub fn format(&self, edits: &[Edit], cancel: &Cancel) -> Report {
        let edits: Vec<Edit> = edits.iter().map(|edit| self.unfinished.resume(edit)).collect();
        self.run(Occasion::Edit, &edits, cancel)
    }

    /// Formats what changed in these files since git's `HEAD`. Outside a repository they count as
    /// new. The paths are absolute, with links resolved. No `when: "stop"` fixer runs for them.
    pub fn format_since_head(&self, files: &[PathBuf], cancel: &Cancel) -> Report {
        let edit = |path: &PathBuf| Edit { path: path.clone(), before: Before::Unknown };
        self.run(Occasion::Request, &files.iter().map(edit).collect::<Vec<_>>(), cancel)
    }

    /// The longest that formatting these files may take before something is surely stuck.
    pub fn time_allowed(&self, files: usize) -> Duration {
        let definitions = || self.settings.definitions().map(|(_, definition)| definition);
        let waits = usize::from(definitions().any(Definition::is_for_workspace));
        let runs = files.max(1).saturating_mul(definitions().count().max(1)).saturating_add(waits);
        let one_run = self.settings.timeout().saturating_add(TIME_AROUND_A_RUN);
        one_run.saturating_mul(runs.try_into().unwrap_or(u32::MAX))
    }

    /// The files for which a `when: "stop"` fixer is waiting.
    pub fn deferred_files(&self) -> Vec<PathBuf> {
        self.deferred.files()
    }

    /// Runs the waiting fixers. The caller holds [`Formatter::deferred_files`] as for `format`.
    /// If this is cancelled, they go on waiting.
    pub fn run_deferred(&self, cancel: &Cancel) -> Report {
        let edits = self.deferred.take();
        let report = self.run(Occasion::Stop, &edits, cancel);
        if cancel.is_cancelled() {
            edits.iter().for_each(|edit| self.deferred.add(edit));
        }
        report
    }

    fn run(&self, occasion: Occasion, edits: &[Edit], cancel: &Cancel) -> Report {
        if edits.is_empty() {
            return Report::default();
        }
        let findings = Pass::new(self, occasion, cancel).run(edits);
        findings.into_report(&self.project, self.skill.as_deref())
    }

    fn bounds(&self) -> &Bounds {
        self.bounds.get_or_init(|| Bounds::new(&self.project, &self.settings.exclude))
    }

    fn program(
        &self,
        definition: &Definition,
        file: &Path,
        root: &Path,
    ) -> Result<PathBuf, Unavailable> {
        let mut project = self.project.clone();
        // The person's yes was for one project, and not for every folder that the agent visits.
        if project.trust == Trust::Granted && !self.bounds().is_in_project(file) {
            project.trust = Trust::Unasked;
        }
        self.programs.find(definition, &self.bounds().folders_above(file), root, &project)
    }
}
