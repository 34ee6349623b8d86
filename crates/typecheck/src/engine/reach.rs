//! Where a project's imports lead, found without loading it.
//!
//! Configs and manifests do not tell: a package may import another's source by a relative path or
//! through a hoisted link, and a config may list only its entry point.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Engine;
use super::catalog::folder_of;
use crate::change::read;
use crate::disk::Stamp;
use crate::impact::{Target, hash};
use crate::language::{Language, Result, Role};

#[derive(Default)]
pub struct Reach {
    /// The files that it imports but does not list, short of those in another project's folder.
    pub unlisted: FxHashSet<PathBuf>,
    /// The files and packages of other projects that it imports.
    foreign: FxHashSet<PathBuf>,
    /// The files that were read, each with a hash of its imports. Their texts are not kept.
    scanned: Vec<(PathBuf, Stamp, u64)>,
}

impl Reach {
    /// Whether an import may lead to `place`, a file or a folder.
    pub fn touches(&self, place: &Path) -> bool {
        self.unlisted.contains(place)
            || self.foreign.iter().any(|it| it.starts_with(place) || place.starts_with(it))
    }

    fn is_current(&self, language: &dyn Language) -> bool {
        self.scanned.iter().all(|(file, stamp, imports)| {
            !stamp.may_differ(&Stamp::of(file))
                || hash(language.specifiers(&read(file))) == *imports
        })
    }
}

/// The sources of a workspace, by their stems.
type Sources = FxHashMap<PathBuf, Vec<PathBuf>>;

impl Engine {
    /// Finds the reach of those `projects` that have no current one.
    pub(super) fn scan(&mut self, projects: &[&PathBuf], workspace: &Path) -> Result<()> {
        let mut sources = Sources::default();
        for &project in projects {
            if self.catalog.reaches.get(project).is_some_and(|it| it.is_current(self.language)) {
                continue;
            }
            if sources.is_empty() {
                for file in self.disk.lock().found(workspace, Role::Source) {
                    for stem in self.language.stems(&file) {
                        sources.entry(stem).or_default().push(file.clone());
                    }
                }
            }
            let reach = self.reach(project, &sources)?;
            self.catalog.reaches.insert(project.clone(), Arc::new(reach));
        }
        Ok(())
    }

    fn reach(&mut self, project: &Path, sources: &Sources) -> Result<Reach> {
        let (language, config) = (self.language, self.config(project)?);
        let (mut reach, mut seen) = (Reach::default(), FxHashSet::default());
        let mut waiting = Vec::from_iter(config.roots.iter().cloned());
        while let Some(importer) = waiting.pop() {
            let (stamp, specifiers) = (Stamp::of(&importer), language.specifiers(&read(&importer)));
            reach.scanned.push((importer.clone(), stamp, hash(&specifiers)));
            for specifier in specifiers {
                if !seen.insert((folder_of(&importer).to_owned(), specifier.clone())) {
                    continue;
                }
                let is_known = |stem: &Path| sources.contains_key(stem);
                let stems = match language.resolve(&importer, &specifier, &[&config], &is_known) {
                    Target::Stems(stems) => stems,
                    target if target == Target::ANYWHERE => continue,
                    Target::Below(package) => {
                        reach.foreign.insert(package);
                        continue;
                    }
                };
                let files = stems.iter().filter_map(|stem| sources.get(stem)).flatten();
                // The others, such as a listed file's tests, only share its stem.
                if files.clone().any(|file| config.roots.contains(file)) {
                    continue;
                }
                for file in files {
                    let nearest = self.above(file).into_iter().next();
                    if nearest.is_some_and(|nearest| !project.starts_with(folder_of(&nearest))) {
                        reach.foreign.insert(file.clone());
                    } else if reach.unlisted.insert(file.clone()) {
                        waiting.push(file.clone());
                    }
                }
            }
        }
        Ok(reach)
    }
}
