//! The five jobs, set up for one project, and which of them run.

use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use toolrail_commit::Judge;
use toolrail_format::Formatter;
use toolrail_project::Project;
use toolrail_settings::Files;
use toolrail_typecheck::Checker;

use super::results::{Active, Results};
use super::tally::Tally;
use crate::job::Job;
use crate::originals::{self, Original};
use crate::settings::{Provenance, Settings};

#[derive(Debug)]
pub struct Jobs {
    pub project: Project,
    pub provenance: Provenance,
    pub originals: Vec<Original>,
    pub tally: Tally,
    pub(super) formatter: Formatter,
    pub(super) checker: Checker,
    pub(super) judge: Judge,
    pub(super) results: Results,
    pub(super) switched_off: Mutex<Vec<Job>>,
    disabled: Mutex<Vec<Job>>,
}

impl Jobs {
    pub fn new(project: Project, files: &Files, skill: Option<PathBuf>) -> Self {
        let (settings, provenance) = Settings::load(files);
        Self {
            provenance,
            originals: originals::installed(files),
            tally: Tally::default(),
            switched_off: Mutex::default(),
            disabled: Mutex::new(
                Job::ALL.into_iter().filter(|&job| !settings.enabled(job)).collect(),
            ),
            formatter: Formatter::new(settings.formatter, project.clone(), skill),
            checker: Checker::new(settings.type_check, project.clone()),
            judge: Judge::new(settings.commit_lint, project.clone()),
            results: Results::new(settings.shell_format, settings.output_limits, &project),
            project,
        }
    }

    pub fn why_off(&self, job: Job) -> Option<&'static str> {
        if self.switched_off.lock().contains(&job) {
            Some("for this conversation")
        } else if self.disabled.lock().contains(&job) {
            Some("\"enabled\" is false in its settings")
        } else if self.originals.iter().any(|original| original.job == job) {
            Some("the extension that it replaces is installed")
        } else {
            None
        }
    }

    pub fn explain(&self, job: Job, file: Option<&Path>) -> Vec<String> {
        match job {
            Job::Format => self.formatter.explain(file),
            Job::Typecheck => self.checker.explain(file),
            Job::Commit => self.judge.explain(),
            Job::Shell | Job::Output => self.results.explain(job),
        }
    }

    pub(super) fn runs(&self, job: Job) -> bool {
        self.why_off(job).is_none()
    }

    pub(super) fn active(&self) -> Active {
        Active { shell: self.runs(Job::Shell), output: self.runs(Job::Output) }
    }

    pub(super) fn set_enabled(&self, job: Job, enabled: bool) {
        let mut disabled = self.disabled.lock();
        disabled.retain(|&other| other != job);
        disabled.extend((!enabled).then_some(job));
    }
}
