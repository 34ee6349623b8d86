//! Weighing a project's evidence to choose one formatter for a file.

use toolrail_project::Project;

use super::Undetected;
use super::folder::Folder;
use super::pattern::matches;
use super::row::{Language, Row, Weight};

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
            row.signs.iter().find_map(|sign| Some((sign, sign.shown_in(folder)?)))?;
        let words = format!("{} {}", project.display(&folder.path.join(file)), sign.describe());
        Some(Self { row, weight: sign.weight, depth, words })
    }

    /// Why this evidence rules its formatter out, if it does.
    pub fn objection(&self) -> Option<String> {
        let Self { row: Row { id, .. }, words, .. } = self;
        match self.weight {
            Weight::Against => Some(format!("{id} does not format here: {words}")),
            Weight::OwnOptions => {
                Some(format!("{id} is not used: {words} with options that no config file holds"))
            }
            _ => None,
        }
    }
}

/// The formatter among `rows` for a file called `name` in the first of `folders`.
///
/// The search goes up to the nearest config. Of all that it met, the weightiest evidence wins, then
/// the nearest.
pub(super) fn choose(
    rows: impl Iterator<Item = &'static Row>,
    name: &str,
    folders: &[Folder],
    project: &Project,
) -> Result<Evidence, Undetected> {
    let mut rows: Vec<_> =
        rows.filter(|row| row.languages.iter().any(|it| it.covers(name))).collect();
    let mut found: Vec<Evidence> = Vec::new();
    for (depth, folder) in folders.iter().enumerate() {
        let here = rows.iter().filter_map(|row| Evidence::at(row, folders, depth, project));
        found.extend(here.filter_map(|evidence| for_file(evidence, name, folder)));
        if found.iter().any(|it| matches!(it.weight, Weight::Formats | Weight::Configured)) {
            break;
        }
        rows.retain(|row| !is_vetoed(row, &found));
    }
    let vetoed: Vec<_> =
        found.iter().filter(|it| it.weight == Weight::Against).map(|it| it.row.id).collect();
    found.retain(|it| it.weight == Weight::Against || !vetoed.contains(&it.row.id));
    found.sort_by_key(|it| (std::cmp::Reverse(it.weight), it.depth));

    let mut ranked = found.into_iter();
    let best = ranked.next().ok_or_else(|| {
        Undetected(
            "the project has no config or dependency of a formatter for this kind of file".into(),
        )
    })?;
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

fn is_vetoed(row: &Row, found: &[Evidence]) -> bool {
    found.iter().any(|it| it.row.id == row.id && it.weight == Weight::Against)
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
        if evidence.weight == Weight::OwnOptions {
            return None;
        }
        evidence.weight = evidence.weight.min(Weight::Perhaps);
    }
    Some(evidence)
}

/// The distance to the nearest folder with a config of the formatter.
pub(super) fn config_depth(row: &Row, folders: &[Folder]) -> Option<usize> {
    let configs = || row.signs.iter().filter(|sign| sign.is_config());
    folders.iter().position(|folder| configs().any(|sign| sign.shown_in(folder).is_some()))
}
