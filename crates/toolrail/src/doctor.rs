//! What is active here and why, for `toolrail doctor` and `/toolrail`.

use std::fmt;
use std::path::Path;

use clap::builder::styling::Style;
use serde::Serialize;
use serde_json::Value;
use toolrail_project::Trust;
use toolrail_settings::Origin;

use crate::job::Job;
use crate::pipeline::Jobs;

#[derive(Debug, Serialize)]
pub struct Diagnosis {
    version: &'static str,
    trust: &'static str,
    jobs: Vec<JobView>,
    settings: Vec<Origin>,
    pub problems: Vec<String>,
}

#[derive(Debug, Serialize)]
struct JobView {
    job: Job,
    /// Why the job does not run.
    off: Option<&'static str>,
    details: Vec<String>,
}

impl Diagnosis {
    /// With a `file`, only the jobs that act on files are shown.
    pub fn of(jobs: &Jobs, file: Option<&Path>) -> Self {
        let shown = if file.is_some() { &[Job::Format, Job::Typecheck][..] } else { &Job::ALL };
        let view = |&job: &Job| {
            let off = jobs.why_off(job);
            let mut details = if off.is_some() { Vec::new() } else { jobs.explain(job, file) };
            details.extend(jobs.tally.describe(job));
            JobView { job, off, details }
        };
        let originals = jobs.originals.iter().map(ToString::to_string);
        Self {
            version: env!("CARGO_PKG_VERSION"),
            trust: match jobs.project.trust {
                Trust::Granted => "this folder is trusted",
                Trust::Unasked => {
                    "Pi had nothing to ask about here, so only tools that you installed run"
                }
                Trust::Denied => {
                    "this folder is not trusted, so its settings and tools are not used"
                }
            },
            jobs: shown.iter().map(view).collect(),
            settings: jobs.provenance.origins.iter().map(without_secrets).collect(),
            problems: jobs.provenance.problems.iter().cloned().chain(originals).collect(),
        }
    }
}

/// People paste this view into bug reports, and a formatter's environment may hold a token.
fn without_secrets(origin: &Origin) -> Origin {
    let mut origin = origin.clone();
    if let Some(Value::Object(variables)) = origin.value.get_mut("environment") {
        variables
            .values_mut()
            .filter(|value| value.is_string())
            .for_each(|value| *value = "…".into());
    }
    origin
}

/// The alternate form, `{:#}`, has bold headings.
impl fmt::Display for Diagnosis {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let bold = if out.alternate() { Style::new().bold() } else { Style::new() };
        write!(out, "toolrail {}\n{bold}trust:{bold:#} {}", self.version, self.trust)?;
        let mut section = |title: &str, state: &str, lines: &[String]| {
            write!(out, "\n{bold}{title}:{bold:#}{state}")?;
            lines.iter().try_for_each(|line| write!(out, "\n  {line}"))
        };
        for JobView { job, off, details } in &self.jobs {
            let state = off.map_or_else(|| " on".to_owned(), |reason| format!(" off ({reason})"));
            section(&job.to_string(), &state, details)?;
        }
        let describe =
            |Origin { key, value, file }: &Origin| format!("{key} = {value} ({})", file.display());
        let settings: Vec<String> = self.settings.iter().map(describe).collect();
        section("settings", if settings.is_empty() { " all defaults" } else { "" }, &settings)?;
        if !self.problems.is_empty() {
            section("problems", "", &self.problems)?;
        }
        Ok(())
    }
}
