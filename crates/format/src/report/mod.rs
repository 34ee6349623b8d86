//! Telling the model and the person what formatting did.

mod diff;
mod excerpt;
mod warning;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;
use serde::Serialize;
use toolrail_project::{Before, Edit, Project};

use diff::{Budget, Difference};
pub use excerpt::plain_text;
pub use warning::{Fault, UNDONE, Warning};

/// A patch of a hundred files can fail a hundred times in the same way.
const MAX_WARNING_BYTES: usize = 6000;
const MAX_NAMES: usize = 100;

/// What formatting did.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The block for the model; empty when there is no news.
    pub text: String,
    /// Every file that was rewritten, with what it held before the formatters ran.
    pub changed: Vec<Edit>,
    /// One short line for the person, such as `formatted src/a.ts (prettier)`; empty without news.
    pub summary: String,
    /// Every warning, also those that `text` only counts.
    pub warnings: Vec<String>,
    /// The worst that happened.
    pub outcome: Outcome,
}

/// How formatting went, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    /// Every formatter that applies did its work.
    #[default]
    Fine,
    /// A formatter refused a file or failed on it.
    Warned,
    /// A formatter is missing, could not start, ran out of time or was interrupted.
    Unable,
}

/// An edited file that formatters changed.
#[derive(Debug)]
pub struct Change {
    pub path: PathBuf,
    pub before: Arc<[u8]>,
    pub after: Arc<[u8]>,
    pub by: IndexSet<String>,
}

/// Other files that changed while a workspace formatter ran.
#[derive(Debug)]
pub struct SideEffect {
    pub id: String,
    pub files: Vec<Edit>,
    /// False if its root was too large to look at every file.
    pub is_complete: bool,
}

/// What a report is written from.
#[derive(Debug, Default)]
pub struct Findings {
    pub warnings: Vec<Warning>,
    pub changes: Vec<Change>,
    pub side_effects: Vec<SideEffect>,
    /// A formatter did not run or finish, for a reason that is no news to the model.
    pub is_unfinished: bool,
    /// Whether the reader cannot tell by itself which file a change is in.
    pub names_files: bool,
}

impl Findings {
    pub fn into_report(self, project: &Project, skill: Option<&Path>) -> Report {
        let warnings: Vec<String> = self.warnings.iter().map(Warning::text).collect();
        let mut lines = self.within_budget(&warnings);
        let mut budget = Budget::default();
        lines.extend(self.changes.iter().map(|change| self.describe(change, project, &mut budget)));
        lines.extend(self.side_effects.iter().flat_map(|effect| effect.lines(project)));
        if let Some(skill) = skill
            && self.warnings.iter().any(|warning| warning.needs_diagnosis)
        {
            let skill = skill.display();
            lines.push(format!(
                "\nFor diagnosis, read the toolrail troubleshooting Skill at {skill}."
            ));
        }

        let outcomes = self.warnings.iter().map(|warning| warning.outcome);
        let outcome = outcomes.chain(self.is_unfinished.then_some(Outcome::Unable)).max();
        let edit = |change: &Change| Edit {
            path: change.path.clone(),
            before: Before::Bytes(change.before.clone()),
        };
        let others = self.side_effects.iter().flat_map(|effect| effect.files.iter().cloned());
        let changed: Vec<Edit> = self.changes.iter().map(edit).chain(others).collect();
        Report {
            text: lines.join("\n"),
            summary: self.summary(&changed, project),
            changed,
            warnings,
            outcome: outcome.unwrap_or_default(),
        }
    }

    /// The first warnings, and each that is urgent. The rest are counted.
    fn within_budget(&self, texts: &[String]) -> Vec<String> {
        let mut bytes = 0;
        let mut lines = Vec::new();
        for (warning, text) in self.warnings.iter().zip(texts) {
            if bytes < MAX_WARNING_BYTES || warning.is_urgent() {
                bytes += text.len();
                lines.push(text.clone());
            }
        }
        if lines.len() < texts.len() {
            lines.push(format!("toolrail: warnings left out: {}", texts.len() - lines.len()));
        }
        lines
    }

    fn describe(&self, change: &Change, project: &Project, budget: &mut Budget) -> String {
        let difference = Difference::between(&change.before, &change.after);
        let file = match self.names_files {
            true => format!("{}: ", one_line(project.display(&change.path))),
            false => String::new(),
        };
        let ids = name_list(change.by.iter().cloned());
        let line = format!("Formatted by {ids}: {file}{}", difference.span());
        let ranges = || difference.ranges().map(|ranges| format!("Changed lines: {ranges}"));
        match difference.unified(budget).or_else(ranges) {
            Some(detail) => format!("{line}\n{detail}"),
            None => line,
        }
    }

    fn summary(&self, changed: &[Edit], project: &Project) -> String {
        let others = self.side_effects.iter().filter(|effect| !effect.files.is_empty());
        let ids = self.changes.iter().flat_map(|change| &change.by);
        let ids: IndexSet<&str> =
            ids.chain(others.map(|effect| &effect.id)).map(String::as_str).collect();
        let ids = Vec::from_iter(ids).join(", ");
        let formatted = match changed {
            [] => None,
            [only] => Some(format!("formatted {} ({ids})", project.display(&only.path))),
            _ => Some(format!("formatted {} files ({ids})", changed.len())),
        };
        let warned = match self.warnings.as_slice() {
            [] => None,
            [only] => Some(only.summary.clone()),
            [first, rest @ ..] => Some(format!("{}, and {} more", first.summary, rest.len())),
        };
        one_line(formatted.into_iter().chain(warned).collect::<Vec<_>>().join("; "))
    }
}

impl SideEffect {
    fn lines(&self, project: &Project) -> impl Iterator<Item = String> {
        let Self { id, files, is_complete } = self;
        let names = name_list(files.iter().map(|edit| one_line(project.display(&edit.path))));
        let changed = (!files.is_empty())
            .then(|| format!("Also changed while {id} ran (read again before editing): {names}"));
        let unsure = (!is_complete)
            .then(|| format!("{id} may have changed other files: its root has too many to check."));
        changed.into_iter().chain(unsure)
    }
}

/// The first names with commas between them, and a count of the rest.
pub fn name_list(names: impl ExactSizeIterator<Item = String>) -> String {
    let rest = names.len().saturating_sub(MAX_NAMES);
    let rest = (rest > 0).then(|| format!("and {rest} more"));
    names.take(MAX_NAMES).chain(rest).collect::<Vec<_>>().join(", ")
}

/// A line break in a file's name would pass for a line of the diff.
fn one_line(text: String) -> String {
    let escape =
        |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(escape).collect()
}
