//! Weighing a project's evidence to choose one formatter for a file.

use std::cmp::Reverse;

use toolrail_project::Project;

use super::Undetected;
use super::folder::Folder;
use super::pattern::matches;
use super::row::{Language, Row, Weight};
use super::table::ROWS;

const NO_EVIDENCE: &str =
    "the project has no config or dependency of a formatter for this kind of file";

/// What one folder says about one formatter.
#[derive(Debug)]
pub(super) struct Evidence {
    pub row: &'static Row,
    pub weight: Weight,
    /// The folder's distance from the file.
    pub depth: usize,
    /// Such as "package.json depends on prettier".
    pub words: String,
}

impl Evidence {
    pub fn at(
        row: &'static Row,
        folders: &[Folder],
        depth: usize,
        project: &Project,
    ) -> Option<Self> {
        let folder = folders.get(depth)?;
        let (sign, file) =
            row.signs.iter().find_map(|sign| Some((sign, sign.shown_in(row, folder)?)))?;
        let words = format!("{} {}", project.display(&folder.path.join(file)), sign.describe());
        Some(Self { row, weight: sign.weight, depth, words })
    }

    pub fn turned_off(&self) -> String {
        format!("{} is turned off in the settings", self.row.id)
    }

    /// Why this evidence rules its formatter out, if it does.
    pub fn objection(&self) -> Option<String> {
        let Self { row: Row { id, .. }, words, .. } = self;
        (self.weight == Weight::Against).then(|| format!("{id} does not format here: {words}"))
    }
}

/// The formatter for a file called `name` in the first of `folders`, other than a `disabled` one.
///
/// The weightiest evidence wins, then the nearest.
pub(super) fn choose(
    name: &str,
    folders: &[Folder],
    disabled: &[String],
    project: &Project,
) -> Result<Evidence, Undetected> {
    let is_disabled = |evidence: &Evidence| disabled.iter().any(|id| id == evidence.row.id);
    let mut found = gather(name, folders, project, is_disabled);
    found.sort_by_key(|it| (Reverse(it.weight), it.depth));
    let (off, on): (Vec<_>, Vec<_>) = found.into_iter().partition(is_disabled);
    let mut ranked = on.into_iter().peekable();

    // Turning off Black does not hand its files to a Ruff that only lints.
    let can_replace =
        |off: &Evidence, next: &Evidence| next.weight >= off.weight.min(Weight::Configured);
    if let Some(off) =
        off.first().filter(|off| !ranked.peek().is_some_and(|next| can_replace(off, next)))
    {
        return Err(Undetected(off.turned_off()));
    }
    let best = ranked.next().ok_or_else(|| Undetected(NO_EVIDENCE.into()))?;
    if let Some(objection) = best.objection() {
        return Err(Undetected(objection));
    }
    match ranked.next().filter(|next| (next.weight, next.depth) == (best.weight, best.depth)) {
        Some(rival) => Err(Undetected(format!(
            "{} ({}) and {} ({}) have equal evidence",
            best.row.id, best.words, rival.row.id, rival.words
        ))),
        None => Ok(best),
    }
}

/// All evidence up to the nearest config. Evidence against a formatter cancels the rest for it.
fn gather(
    name: &str,
    folders: &[Folder],
    project: &Project,
    is_disabled: impl Fn(&Evidence) -> bool,
) -> Vec<Evidence> {
    let mut rows: Vec<_> =
        ROWS.into_iter().filter(|row| row.languages.iter().any(|it| it.covers(name))).collect();
    let mut found: Vec<Evidence> = Vec::new();
    for (depth, folder) in folders.iter().enumerate() {
        rows.retain(|row| {
            let evidence = Evidence::at(row, folders, depth, project)
                .and_then(|it| for_file(it, name, folder));
            let is_against = evidence.as_ref().is_some_and(|it| it.weight == Weight::Against);
            found.retain(|earlier| !is_against || earlier.row.id != row.id);
            found.extend(evidence);
            !is_against
        });
        let is_config = |it: &Evidence| matches!(it.weight, Weight::Formats | Weight::Configured);
        if found.iter().any(|it| is_config(it) && !is_disabled(it)) {
            break;
        }
    }
    found
}

/// The evidence as far as it bears on a file called `name`.
fn for_file(mut evidence: Evidence, name: &str, folder: &Folder) -> Option<Evidence> {
    let row = evidence.row;
    let is_enabled = |language: &Language| {
        let mut configs = row.config_files().filter_map(|config| folder.text(config));
        language.needs.is_none_or(|pattern| configs.any(|text| matches(pattern, &text)))
    };
    let language = row.languages.iter().find(|it| it.covers(name) && is_enabled(it))?;
    if !language.certain {
        evidence.weight = evidence.weight.min(Weight::Perhaps);
    }
    Some(evidence)
}

/// The distance to the nearest folder with a config of the formatter.
pub(super) fn config_depth(row: &Row, folders: &[Folder]) -> Option<usize> {
    let configs = || row.signs.iter().filter(|sign| sign.is_config());
    folders.iter().position(|folder| configs().any(|sign| sign.shown_in(row, folder).is_some()))
}
