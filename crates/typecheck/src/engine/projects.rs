//! Which projects a file belongs to, and which others are built on them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use toolrail_project::find_up;

use super::Engine;
use super::catalog::{Projects, folder_of};
use super::reach::Reach;
use crate::change::read;
use crate::language::{Config, Failure, Result, Role};

impl Engine {
    /// The projects to load for a changed file. Some may turn out not to hold it.
    pub(super) fn homes(&mut self, file: &Path) -> Result<Projects> {
        let (language, above) = (self.language, self.above(file));
        let mut homes = self.catalog.readers(file);
        let extenders = self.extenders(file);
        let role = if extenders.is_empty() { language.role(file) } else { Some(Role::Config) };
        if role == Some(Role::Optional) && homes.is_empty() {
            let Some(nearest) = above.first() else { return Ok(homes) };
            self.search(folder_of(nearest));
            let sources = self.disk.lock().found(folder_of(nearest), Role::Source);
            // Even a file that it cannot hold decides whether an import is found.
            if !language.might_hold(nearest, file, &sources)
                && !self.is_imported(file, folder_of(nearest))
            {
                return Ok(homes);
            }
        }
        self.catalog.reader = match self.compilers.start(file) {
            Err(failure @ Failure::Unavailable(_)) => homes.first().cloned().ok_or(failure)?,
            started => started.map(|()| file.to_owned())?,
        };
        if matches!(role, Some(Role::Config | Role::Manifest)) {
            homes.extend(self.configured_by(file, &extenders)?);
            return Ok(homes);
        }
        homes.extend(self.owners(file)?);
        if homes.is_empty() {
            homes = self.possible_importers(file, &above)?;
        }
        if homes.is_empty()
            && above.is_empty()
            && role == Some(Role::Source)
            && let Some((config, text)) = language.default_config(file)
        {
            self.compilers.texts.insert(config.clone(), Some(text.into()));
            homes.insert(config);
        }
        Ok(homes)
    }

    /// The projects that list `file` and answer for its errors.
    ///
    /// The nearest config wins over a wider one that happens to take the file in, but a project
    /// that another refers to always counts.
    pub(super) fn owners(&mut self, file: &Path) -> Result<Projects> {
        let mut owners = Projects::new();
        for config in self.above(file) {
            let is_shadowed = !owners.is_empty();
            for project in self.with_references([config.clone()])? {
                if self.lists(&project, file)? && !(is_shadowed && project == config) {
                    owners.insert(project);
                }
            }
        }
        let is_orphan = owners.is_empty();
        if is_orphan {
            let workspace = self.workspace_configs(file);
            workspace.iter().try_for_each(|config| self.config(config).map(drop))?;
        }
        let listing = self.catalog.configs.iter().filter(|(_, config)| config.roots.contains(file));
        let (around, elsewhere): (Projects, Projects) = listing
            .map(|(path, _)| path.clone())
            .partition(|path| file.starts_with(folder_of(path)));
        // A variant such as `tsconfig.test.json` that nothing refers to.
        owners.extend(
            around.into_iter().max_by_key(|path| path.iter().count()).filter(|_| is_orphan),
        );
        owners.extend(elsewhere);
        Ok(owners)
    }

    /// `homes` and the projects that may import from them or from `files`, directly or not.
    pub(super) fn dependents(&mut self, homes: &Projects, files: &[&PathBuf]) -> Result<Projects> {
        let mut candidates = homes.clone();
        for home in homes {
            candidates.extend(self.workspace_configs(home));
        }
        let candidates = self.with_references(candidates)?;
        if let Some(home) = homes.first() {
            self.scan(&Vec::from_iter(candidates.difference(homes)), &self.workspace(home))?;
        }
        let mut others = Vec::new();
        for path in candidates {
            let reach = self.catalog.reaches.get(&path).cloned().unwrap_or_default();
            let manifest = find_up(folder_of(&path), self.language.manifest_name());
            let (name, uses) =
                manifest.as_deref().map(|it| self.language.package(it)).unwrap_or_default();
            others.push(Package { config: self.config(&path)?, path, manifest, name, uses, reach });
        }
        let is_near = |it: &mut Package| {
            homes.contains(&it.path) || files.iter().any(|file| it.reach.touches(file))
        };
        let mut waiting: Vec<Package> = others.extract_if(.., is_near).collect();
        let mut found = Projects::new();
        while let Some(used) = waiting.pop() {
            waiting.extend(others.extract_if(.., |other| other.may_use(&used)));
            found.insert(used.path);
        }
        Ok(found)
    }

    /// Whether a source in `folder` has an import that ends in the name of `file`.
    pub(super) fn is_imported(&self, file: &Path, folder: &Path) -> bool {
        let language = self.language;
        let names_it = |specifier: &String| language.may_name(specifier, file);
        self.search(folder);
        let sources = self.disk.lock().found(folder, Role::Source);
        sources.iter().any(|source| language.specifiers(&read(source)).iter().any(names_it))
    }

    /// The configs that extend `file`, which makes it a config whatever its name.
    fn extenders(&mut self, file: &Path) -> Projects {
        let language = self.language;
        let is_like = |name: &&str| Path::new(name).extension() == file.extension();
        let has_compiler =
            || !self.catalog.programs.is_empty() || language.locate(folder_of(file)).is_some();
        if !(language.config_names().iter().any(is_like) && has_compiler()) {
            return Projects::new();
        }
        let mut configs = self.workspace_configs(file);
        configs.retain(|config| language.bases(config).iter().any(|base| base == file));
        if !configs.is_empty() && self.catalog.bases.insert(file.to_owned()) {
            self.catalog.forget_configs();
            self.graph.forget_links();
        }
        configs.into_iter().collect()
    }

    /// The projects that a config or a manifest may bear on.
    fn configured_by(&mut self, file: &Path, extenders: &Projects) -> Result<Projects> {
        let mut configs = self.workspace_configs(file);
        let is_default =
            |config: &Path| self.language.config_names().iter().any(|it| config.ends_with(it));
        let is_below = |config: &Path| config.starts_with(folder_of(file));
        let is_extended = |config: &Path| extenders.iter().any(|it| it.parent() == config.parent());
        configs.retain(|config| is_default(config) && (is_below(config) || is_extended(config)));
        configs.extend(self.above(file).into_iter().take(1));
        let mut projects = self.with_references(configs)?;
        projects.retain(|it| self.catalog.configs.get(it).is_some_and(|it| !it.roots.is_empty()));
        Ok(projects)
    }

    /// The projects that may reach a file which none lists.
    fn possible_importers(&mut self, file: &Path, above: &[PathBuf]) -> Result<Projects> {
        let mut near = self.with_references(above.iter().take(1).cloned())?;
        near.retain(|it| {
            file.starts_with(folder_of(it))
                && self.catalog.configs.get(it).is_some_and(|it| !it.roots.is_empty())
        });
        if near.is_empty() {
            for config in self.workspace_configs(file) {
                let roots = Vec::from_iter(self.config(&config)?.roots.iter().cloned());
                near.extend(self.language.might_hold(&config, file, &roots).then_some(config));
            }
        }
        Ok(near)
    }

    fn lists(&mut self, config: &Path, file: &Path) -> Result<bool> {
        Ok(self.config(config)?.roots.contains(file))
    }
}

/// A project, with the package around it.
struct Package {
    path: PathBuf,
    config: Arc<Config>,
    manifest: Option<PathBuf>,
    name: Option<String>,
    uses: Vec<String>,
    reach: Arc<Reach>,
}

impl Package {
    fn may_use(&self, other: &Self) -> bool {
        let folder = folder_of(&other.path);
        let mut aliased = self.config.aliases.iter().flat_map(|(_, places)| places);
        // The part of an alias before its wildcard may lie above the other project.
        let overlaps = |place: &PathBuf| {
            let fixed: PathBuf =
                place.iter().take_while(|it| !it.as_encoded_bytes().contains(&b'*')).collect();
            fixed.starts_with(folder) || folder.starts_with(fixed)
        };
        self.manifest == other.manifest
            || self.config.references.contains(&other.path)
            || other.name.as_ref().is_some_and(|name| self.uses.contains(name))
            || self.reach.touches(folder)
            || aliased.any(overlaps)
            || !self.config.roots.is_disjoint(&other.config.roots)
    }
}
