//! Which projects a file belongs to, and which others are built on them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toolrail_project::{find_up, git};

use super::Engine;
use crate::language::{Config, Language, Program, Result, Role};

/// Projects, each named by the path of its config.
pub type Projects = BTreeSet<PathBuf>;

/// What is known of the projects so far.
#[derive(Default)]
pub struct Catalog {
    pub configs: FxHashMap<PathBuf, Arc<Config>>,
    /// Each loaded project, and whether it may have gained or lost files since.
    pub programs: FxHashMap<PathBuf, (Arc<Program>, bool)>,
    above: FxHashMap<PathBuf, Vec<PathBuf>>,
    /// The file whose compiler reads the configs.
    reader: PathBuf,
}

impl Catalog {
    /// Forgets the configs whose meaning can change when `file` comes or goes.
    pub fn forget_listing(&mut self, file: &Path) {
        self.configs.retain(|path, config| {
            let folder = folder_of(path);
            !file.starts_with(folder) && config.roots.iter().all(|root| root.starts_with(folder))
        });
    }

    pub fn forget_configs(&mut self) {
        self.configs.clear();
        self.above.clear();
    }

    pub fn doubt_programs(&mut self) {
        self.programs.values_mut().for_each(|(_, is_stale)| *is_stale = true);
    }

    /// The loaded projects that read `file`.
    pub fn readers(&self, file: &Path) -> Projects {
        let reads = |program: &Program| {
            program.files.contains(file) || program.configs.iter().any(|it| it == file)
        };
        self.programs.iter().filter(|(_, it)| reads(&it.0)).map(|(path, _)| path.clone()).collect()
    }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The configs of `folder` and of those above it in its repository, nearest first.
pub fn configs_above(language: &dyn Language, folder: &Path) -> Vec<PathBuf> {
    let top = git::root(folder).unwrap_or_default();
    let own = |folder: &Path| {
        language.config_names().iter().map(|name| folder.join(name)).find(|path| path.is_file())
    };
    folder.ancestors().take_while(|folder| folder.starts_with(&top)).filter_map(own).collect()
}

impl Engine {
    /// The projects to load for a changed file. Some may turn out not to hold it.
    pub(super) fn homes(&mut self, file: &Path) -> Result<Projects> {
        let (language, above) = (self.language, self.above(file));
        let mut homes = self.catalog.readers(file);
        let role = language.role(file);
        if role == Some(Role::Optional) && homes.is_empty() {
            let Some(nearest) = above.first() else { return Ok(homes) };
            self.search(folder_of(nearest));
            let sources = self.disk.lock().found(folder_of(nearest), Role::Source);
            if !language.might_hold(nearest, file, &sources) {
                return Ok(homes);
            }
        }
        self.catalog.reader = match self.compilers.install(file) {
            Ok(_) => file.to_owned(),
            Err(failure) => homes.first().cloned().ok_or(failure)?,
        };
        if matches!(role, Some(Role::Config | Role::Manifest)) {
            homes.extend(self.configured_by(file)?);
            return Ok(homes);
        }
        homes.extend(self.owners(file)?);
        if homes.is_empty() {
            homes = self.possible_importers(file, &above)?;
        }
        if homes.is_empty() && above.is_empty() && role == Some(Role::Source) {
            let (config, text) = language.default_config(file);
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

    /// `homes` and the projects that may import from them, directly or not.
    pub(super) fn dependents(&mut self, homes: &Projects) -> Result<Projects> {
        let mut candidates = homes.clone();
        for home in homes {
            candidates.extend(self.workspace_configs(home));
        }
        let mut others = Vec::new();
        for path in self.with_references(candidates)? {
            let manifest = find_up(folder_of(&path), self.language.manifest_name());
            let (name, uses) =
                manifest.as_deref().map(|it| self.language.package(it)).unwrap_or_default();
            others.push(Package { config: self.config(&path)?, path, manifest, name, uses });
        }
        let mut waiting: Vec<Package> =
            others.extract_if(.., |it| homes.contains(&it.path)).collect();
        let mut found = Projects::new();
        while let Some(used) = waiting.pop() {
            waiting.extend(others.extract_if(.., |other| other.may_use(&used)));
            found.insert(used.path);
        }
        Ok(found)
    }

    /// A project's files, loading it if need be. From then on, changes to them are noticed.
    pub(super) fn program(&mut self, config: &Path) -> Result<Arc<Program>> {
        let earlier = match self.catalog.programs.get(config) {
            Some((program, false)) => return Ok(Arc::clone(program)),
            earlier => earlier.map(|(program, _)| Arc::clone(program)),
        };
        if earlier.is_none() {
            self.follow_project(config)?;
        }
        let program = Arc::new(self.compilers.load(config)?);
        let is_new = |file: &&PathBuf| earlier.as_ref().is_none_or(|it| !it.files.contains(*file));
        let on_disk = program.configs.iter().filter(|config| config.exists());
        for file in program.files.iter().filter(is_new).chain(on_disk) {
            self.disk.lock().follow(file);
        }
        self.catalog.programs.insert(config.to_owned(), (Arc::clone(&program), false));
        Ok(program)
    }

    pub(super) fn config(&mut self, path: &Path) -> Result<Arc<Config>> {
        if let Some(config) = self.catalog.configs.get(path) {
            return Ok(Arc::clone(config));
        }
        if path.exists() {
            self.disk.lock().follow(path);
        }
        let config = Arc::new(self.compilers.describe(path, &self.catalog.reader)?);
        self.catalog.configs.insert(path.to_owned(), Arc::clone(&config));
        Ok(config)
    }

    pub(super) fn with_references(
        &mut self,
        configs: impl IntoIterator<Item = PathBuf>,
    ) -> Result<Projects> {
        let (mut found, mut waiting) = (Projects::new(), Vec::from_iter(configs));
        while let Some(config) = waiting.pop() {
            if found.insert(config.clone()) {
                waiting.extend_from_slice(&self.config(&config)?.references);
            }
        }
        Ok(found)
    }

    /// Starts before the compiler reads anything, so that no change falls in between.
    fn follow_project(&mut self, config: &Path) -> Result<()> {
        let (folder, compiler) = (folder_of(config), self.compilers.install(config)?.manifest);
        let root = self.workspace(config);
        self.disk.lock().follow_packages(folder, &compiler);
        self.disk.lock().follow_history(&root);
        self.search(folder);
        self.search(&root);
        let mut files = Vec::new();
        for project in self.with_references([config.to_owned()])? {
            files.extend(self.config(&project)?.roots.iter().cloned());
        }
        files.iter().for_each(|file| drop(self.disk.lock().follow(file)));
        Ok(())
    }

    /// The projects that a config or a manifest may bear on.
    fn configured_by(&mut self, file: &Path) -> Result<Projects> {
        let mut configs = self.workspace_configs(file);
        let is_default =
            |config: &Path| self.language.config_names().iter().any(|it| config.ends_with(it));
        configs.retain(|config| config.starts_with(folder_of(file)) && is_default(config));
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

    fn above(&mut self, file: &Path) -> Vec<PathBuf> {
        let (language, folder) = (self.language, folder_of(file));
        let above = self.catalog.above.entry(folder.to_owned());
        above.or_insert_with(|| configs_above(language, folder)).clone()
    }

    fn workspace(&self, file: &Path) -> PathBuf {
        let cwd = &self.project.cwd;
        let fallback = if file.starts_with(cwd) { cwd } else { folder_of(file) };
        git::root(file).unwrap_or_else(|| fallback.to_owned())
    }

    fn workspace_configs(&mut self, file: &Path) -> Vec<PathBuf> {
        let root = self.workspace(file);
        self.search(&root);
        self.disk.lock().found(&root, Role::Config)
    }

    /// A folder at a time, so that no caller waits long for the lock.
    fn search(&self, root: &Path) {
        let mut waiting = std::collections::VecDeque::from([root.to_owned()]);
        while let Some(folder) = waiting.pop_front() {
            waiting.extend(self.disk.lock().search(&folder));
        }
    }
}

/// A project, with the package around it.
struct Package {
    path: PathBuf,
    config: Arc<Config>,
    manifest: Option<PathBuf>,
    name: Option<String>,
    uses: Vec<String>,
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
            || aliased.any(overlaps)
            || !self.config.roots.is_disjoint(&other.config.roots)
    }
}
