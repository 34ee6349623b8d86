//! Reading configs and loading projects, each once until something changes.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toolrail_project::git;

use super::Engine;
use super::reach::Reach;
use crate::language::{Config, Language, Program, Result, Role};

/// Projects, each named by the path of its config.
pub type Projects = BTreeSet<PathBuf>;

/// What is known of the projects so far.
#[derive(Default)]
pub struct Catalog {
    pub configs: FxHashMap<PathBuf, Arc<Config>>,
    /// Each loaded project, and whether it may have gained or lost files since.
    pub programs: FxHashMap<PathBuf, (Arc<Program>, bool)>,
    /// For projects that may depend on a changed one.
    pub reaches: FxHashMap<PathBuf, Arc<Reach>>,
    /// Changed files that a config was found to extend.
    pub bases: BTreeSet<PathBuf>,
    pub surveyed: Projects,
    /// The configs at and above each folder.
    pub above: FxHashMap<PathBuf, Vec<PathBuf>>,
    /// The file whose compiler reads the configs.
    pub reader: PathBuf,
}

impl Catalog {
    /// Forgets the configs whose meaning can change when `file` comes or goes.
    pub fn forget_listing(&mut self, file: &Path) {
        self.configs.retain(|path, config| {
            let folder = folder_of(path);
            !file.starts_with(folder) && config.roots.iter().all(|root| root.starts_with(folder))
        });
        self.reaches.retain(|path, _| self.configs.contains_key(path));
    }

    pub fn forget_configs(&mut self) {
        self.configs.clear();
        self.above.clear();
        self.reaches.clear();
    }

    /// The projects that were found to import `file` without listing it.
    pub fn importers(&self, file: &Path) -> Projects {
        let importers = self.reaches.iter().filter(|(_, reach)| reach.unlisted.contains(file));
        importers.map(|(path, _)| path.clone()).chain(self.readers(file)).collect()
    }

    pub fn doubt_programs(&mut self) {
        self.programs.values_mut().for_each(|(_, is_stale)| *is_stale = true);
    }

    pub fn doubt_guesses(&mut self) {
        self.programs.values_mut().for_each(|(program, is_stale)| *is_stale |= program.is_guessed);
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
    /// A project's files, loading it if need be. From then on, changes to them are noticed.
    pub(super) fn program(&mut self, config: &Path) -> Result<Arc<Program>> {
        let earlier = match self.catalog.programs.get(config) {
            Some((program, false)) => return Ok(Arc::clone(program)),
            earlier => earlier.map(|(program, _)| Arc::clone(program)),
        };
        if earlier.is_none() {
            self.follow_project(config)?;
        }
        let mut program = self.compilers.load(config)?;
        program.problems.retain(|problem| !self.language.is_about_output(problem));
        let program = Arc::new(program);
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

    pub(super) fn above(&mut self, file: &Path) -> Vec<PathBuf> {
        let (language, folder) = (self.language, folder_of(file));
        let above = self.catalog.above.entry(folder.to_owned());
        above.or_insert_with(|| configs_above(language, folder)).clone()
    }

    pub(super) fn workspace(&self, file: &Path) -> PathBuf {
        let cwd = &self.project.cwd;
        let fallback = if file.starts_with(cwd) { cwd } else { folder_of(file) };
        git::root(file).unwrap_or_else(|| fallback.to_owned())
    }

    pub(super) fn workspace_configs(&mut self, file: &Path) -> Vec<PathBuf> {
        let root = self.workspace(file);
        self.search(&root);
        self.disk.lock().found(&root, Role::Config)
    }

    /// A folder at a time, so that no caller waits long for the lock.
    pub(super) fn search(&self, root: &Path) {
        let mut waiting = VecDeque::from([root.to_owned()]);
        while let Some(folder) = waiting.pop_front() {
            waiting.extend(self.disk.lock().search(&folder));
        }
    }
}
