//! Choosing a file's formatter from the project's own evidence, and running it from text to text.
//!
//! Each formatter is a row of the `table`. Choosing one only reads files: `evidence` weighs what
//! the folders above the file show, `spared`, `ignores` and `style` keep files from it, and
//! `program` finds a copy that may run. It is then started for each text (`run`), or kept running
//! (`warm`).

mod commands;
mod evidence;
mod folder;
mod ignores;
mod locate;
mod misread;
mod pattern;
mod program;
mod row;
mod run;
mod shell;
mod signs;
mod spared;
mod style;
mod table;
mod warm;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::Duration;

use evidence::Evidence;
use folder::Folder;
use ignores::Ignores;
use locate::Program;
use program::Programs;
use row::{Row, Warm, Weight};
use run::Job;
use toolrail_process::{Ending, Limit, Stop};
use toolrail_project::Project;

/// Finds formatters and keeps the warm ones alive. Calls may overlap.
#[derive(Debug)]
pub struct Detector {
    project: Project,
    disabled: Vec<String>,
    ignores: Ignores,
    programs: Programs,
    pool: warm::Pool,
}

/// The formatter chosen for one file, under the configs of that moment.
#[derive(Debug)]
pub struct Detected {
    /// Its name in reports and settings, such as `prettier`.
    pub id: &'static str,
    /// The evidence for it, in words for the person.
    pub reason: String,
    row: &'static Row,
    program: Program,
    /// Where it runs.
    folder: PathBuf,
    project_args: Vec<String>,
    /// Present if it can be kept running.
    configs: Option<warm::Configs>,
}

impl Detected {
    /// Whether it is slow on long scripts, and lays out each of their statements by itself.
    pub fn takes_excerpts(&self) -> bool {
        self.row.warm == Some(Warm::PrettierWorker)
    }
}

/// Why a file has no formatter, in words for the person.
#[derive(Debug)]
pub struct Undetected(pub String);

/// Why a formatter gave no text.
#[derive(Debug)]
pub enum Failure {
    /// It could not start.
    Spawn(std::io::Error),
    /// It was killed at the limit.
    Stopped(Stop),
    /// It failed by itself.
    Failed {
        /// How it ended. A warm formatter's error gets the exit code of its CLI.
        ending: Ending,
        /// What it printed.
        message: String,
        /// Whether the fault is a syntax error in the text.
        syntax_error: bool,
    },
}

impl Detector {
    /// Starts nothing yet. The IDs in `disabled` are never chosen.
    pub fn new(project: Project, disabled: Vec<String>) -> Self {
        let (ignores, programs, pool) = Default::default();
        Self { project, disabled, ignores, programs, pool }
    }

    /// Stops a warm formatter when it has been idle for `time`, instead of ten minutes.
    pub fn with_idle_time(mut self, time: Duration) -> Self {
        self.pool.idle_time = time;
        self
    }

    /// The formatter for `file`, which holds `text`.
    pub fn detect(&self, file: &Path, text: &str) -> Result<Detected, Undetected> {
        let project = &self.project;
        let folders = Folder::upwards(file.parent().unwrap_or(file), project);
        let Some(nearest) = folders.first() else {
            return Err(Undetected("it is outside the project".into()));
        };
        let evidence =
            evidence::choose(&language_name(file, text), &folders, &self.disabled, project)?;
        let (row, id) = (evidence.row, evidence.row.id);
        if let Some(reason) = spared::reason(file, text, &folders) {
            return Err(Undetected(format!("{id} is not given this file: {reason}")));
        }
        let runs = commands::places(&folders, row.command);
        if let Some(source) = self.ignores.excluding(row, file, &folders, &runs) {
            return Err(Undetected(format!(
                "{id} skips it because of {}",
                project.display(&source)
            )));
        }
        if let Some(place) = style::beyond_config(row, Some(file), &folders, &runs, project) {
            return Err(Undetected(format!("{id} is not used: {place}")));
        }
        let program = self.programs.find(row, &folders, project).map_err(|why| {
            let message = unavailable(&evidence, &why);
            if evidence.weight > Weight::Present {
                project.notices.once(&format!("format {id} unavailable"), &message);
            }
            Undetected(message)
        })?;

        let home = &folders[evidence::config_depth(row, &folders).unwrap_or(evidence.depth)];
        let package = program.package.as_deref();
        Ok(Detected {
            id,
            reason: self.reason(&evidence, &program),
            row,
            folder: if row.runs_beside_file { nearest } else { home }.path.clone(),
            project_args: (row.project_args)(&folders),
            configs: package.and_then(|package| warm::Configs::read(row, package, &folders)),
            program,
        })
    }

    /// Formats `text` as the content of `file`, writing nothing. An ignored file comes back as is.
    pub fn format(
        &self,
        formatter: &Detected,
        file: &Path,
        text: &str,
        limit: &Limit,
    ) -> Result<String, Failure> {
        let job = Job { project: &self.project, formatter, file, text, limit };
        match formatter.row.warm.zip(formatter.configs.as_ref()) {
            Some((kind, configs)) => warm::format(&self.pool, kind, configs, job),
            None => job.spawn(),
        }
    }

    /// The formatters for which the project's folder holds evidence, a line each.
    pub fn explain(&self) -> Vec<String> {
        let folders = Folder::upwards(&self.project.cwd, &self.project);
        let describe = |row: &'static Row| {
            let found = (0..folders.len())
                .filter_map(|depth| Evidence::at(row, &folders, depth, &self.project));
            let evidence = found.min_by_key(|it| Reverse(it.weight))?;
            if self.disabled.iter().any(|id| id == row.id) {
                return Some(evidence.turned_off());
            }
            Some(evidence.objection().unwrap_or_else(|| {
                match self.programs.find(row, &folders, &self.project) {
                    Ok(program) => {
                        let runs = commands::places(&folders, row.command);
                        let place = style::beyond_config(row, None, &folders, &runs, &self.project);
                        let but =
                            place.map(|it| format!("; but not where {it}")).unwrap_or_default();
                        format!("{}: {}{but}", row.id, self.reason(&evidence, &program))
                    }
                    Err(why) => unavailable(&evidence, &why),
                }
            }))
        };
        table::ROWS.into_iter().filter_map(describe).collect()
    }

    fn reason(&self, evidence: &Evidence, program: &Program) -> String {
        let path = program.package.as_ref().unwrap_or(&program.path);
        let shown = match path.starts_with(&self.project.cwd) {
            true => self.project.display(path),
            false => path.display().to_string(),
        };
        let doubt =
            if evidence.weight == Weight::Perhaps { ", if it knows this kind of file" } else { "" };
        format!("{}; runs {shown}{doubt}", evidence.words)
    }
}

fn unavailable(evidence: &Evidence, why: &str) -> String {
    format!("{} is set up ({}) but is not run: {why}", evidence.row.id, evidence.words)
}

/// The name by which the file's language is known. A shell script often has no extension.
fn language_name(file: &Path, text: &str) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let first_line = text.lines().next().unwrap_or_default();
    match file.extension().is_none() && pattern::matches(r"^#!.*[/ ](ba|mk)?sh\b", first_line) {
        true => format!("{name}.sh"),
        false => name.into_owned(),
    }
}
