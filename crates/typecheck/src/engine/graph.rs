//! The import graph of the projects that a change may reach, kept between checks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Engine;
use super::catalog::Projects;
use crate::change::Text;
use crate::impact::{self, Impact, Node, Outline, Taint, Target};
use crate::language::{Config, Result};

#[derive(Default)]
pub struct Graph {
    outlines: FxHashMap<PathBuf, (Text, Arc<Outline>)>,
    links: FxHashMap<PathBuf, Links>,
}

/// How a file is imported, what it imports, and where each import leads.
struct Links {
    stems: Vec<PathBuf>,
    modules: Vec<String>,
    targets: Vec<Target>,
}

impl Graph {
    /// A file or a config came, went or changed, so imports may lead elsewhere.
    pub fn forget_links(&mut self) {
        self.links.clear();
    }
}

impl Engine {
    pub(super) fn outline(&mut self, file: &Path, text: &Text) -> Arc<Outline> {
        if let Some((_, outline)) = self.graph.outlines.get(file).filter(|known| known.0 == *text) {
            return Arc::clone(outline);
        }
        let outline =
            Arc::new(text.as_ref().map(|it| self.language.outline(file, it)).unwrap_or_default());
        self.graph.outlines.insert(file.to_owned(), (text.clone(), Arc::clone(&outline)));
        outline
    }

    /// Follows `taints` through the files of `projects` and of those that they refer to.
    pub(super) fn impact(
        &mut self,
        projects: &Projects,
        taints: &BTreeMap<PathBuf, Taint>,
    ) -> Result<Impact> {
        let mut configs = Vec::new();
        for project in self.with_references(projects.iter().cloned())? {
            let program =
                self.catalog.programs.get(&project).map(|(program, _)| Arc::clone(program));
            configs.push((self.config(&project)?, program.unwrap_or_default()));
        }
        let held =
            configs.iter().flat_map(|(config, program)| config.roots.iter().chain(&program.files));
        let reaches: Vec<_> =
            projects.iter().filter_map(|it| self.catalog.reaches.get(it).cloned()).collect();
        let unlisted = reaches.iter().flat_map(|reach| &reach.unlisted);
        let mut files: FxHashSet<&PathBuf> = held.chain(unlisted).chain(taints.keys()).collect();
        files.retain(|file| !self.language.is_installed(file));
        let mut outlines = Vec::new();
        for &file in &files {
            let text = self.text(file);
            outlines.push((file, self.outline(file, &text)));
        }
        if files.iter().any(|file| !self.graph.links.contains_key(*file)) {
            self.graph.forget_links();
        }
        let mut stems: Option<FxHashSet<PathBuf>> = None;
        for (file, outline) in &outlines {
            if self.graph.links.get(*file).is_some_and(|links| links.modules == outline.modules) {
                continue;
            }
            let language = self.language;
            let stems = stems
                .get_or_insert_with(|| files.iter().flat_map(|it| language.stems(it)).collect());
            let holders = configs
                .iter()
                .filter(|it| it.0.roots.contains(*file) || it.1.files.contains(*file));
            let holders: Vec<&Config> = holders.map(|it| &*it.0).collect();
            let resolve = |module: &String| {
                language.resolve(file, module, &holders, &|it| stems.contains(it))
            };
            let targets = outline.modules.iter().map(resolve).collect();
            let links =
                Links { stems: language.stems(file), modules: outline.modules.clone(), targets };
            self.graph.links.insert((*file).clone(), links);
        }
        let nodes = outlines.iter().filter_map(|(path, outline)| {
            let Links { stems, targets, .. } = self.graph.links.get(*path)?;
            Some(Node { path, stems, outline, targets })
        });
        Ok(impact::spread(&nodes.collect::<Vec<_>>(), taints))
    }
}
