//! The running compilers, and the texts that they are to see in place of the disk's.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};
use toolrail_process::{Cancel, Limit};
use toolrail_project::{Project, Trust, git};

use crate::change::Text;
use crate::language::{Compiler, Config, Failure, Install, Language, Program, Result};

const MAX_COMPILERS: usize = 3;
/// A compiler that holds this many projects is started afresh for the next.
const MAX_PROJECTS: usize = 16;
const LOAD_TIMEOUTS: u32 = 4;

pub struct Compilers {
    language: &'static dyn Language,
    project: Project,
    cancel: Cancel,
    pub timeout: Duration,
    /// Each compiler is sent what it lacks of these just before it is asked something.
    pub texts: FxHashMap<PathBuf, Text>,
    installs: FxHashMap<PathBuf, Install>,
    /// The one used last comes last.
    running: Vec<Running>,
    /// When a compiler last read sources from the disk.
    last_load: Option<Instant>,
}

struct Running {
    folder: PathBuf,
    compiler: Box<dyn Compiler>,
    texts: FxHashMap<PathBuf, Text>,
    /// Those of `texts` that it was not sent, because it had read the same from the disk.
    unsent: Vec<PathBuf>,
    stirred: Vec<PathBuf>,
    projects: FxHashSet<PathBuf>,
}

impl Compilers {
    pub fn new(language: &'static dyn Language, project: Project, cancel: Cancel) -> Self {
        let (timeout, texts, installs, running, last_load) = Default::default();
        Self { language, project, cancel, timeout, texts, installs, running, last_load }
    }

    /// Kills them all. They start again when needed.
    pub fn stop(&mut self) {
        self.running.clear();
        self.installs.clear();
    }

    /// Notes that `file` had always held `text` when it was `seen`. If the compilers read it before
    /// then, they need not be told, and stay as warm as they are.
    pub fn confirm(&mut self, file: &Path, text: &Text, seen: Instant) {
        let was_read = self.keep_what_they_read() && self.last_load.is_some_and(|load| load < seen);
        if was_read && !self.texts.contains_key(file) {
            self.texts.insert(file.to_owned(), text.clone());
            for running in &mut self.running {
                running.texts.insert(file.to_owned(), text.clone());
                running.unsent.push(file.to_owned());
            }
        }
    }

    pub fn keep_what_they_read(&self) -> bool {
        self.running.iter().all(|running| running.compiler.keeps_what_it_read())
    }

    pub fn stir(&mut self, files: &[PathBuf]) {
        self.running.iter_mut().for_each(|running| running.stirred.extend_from_slice(files));
    }

    /// The compiler for the config or source at `file`.
    pub fn install(&mut self, file: &Path) -> Result<Install> {
        let folder = file.parent().unwrap_or(file);
        let install = self.installs.get(folder).cloned().or_else(|| self.language.locate(folder));
        let install = install.ok_or_else(|| {
            Failure::Unavailable(format!("no {} compiler is installed", self.language.name()))
        })?;
        Ok(self.installs.entry(folder.to_owned()).or_insert(install).clone())
    }

    /// Starts the compiler for `file`, unless it is running.
    pub fn start(&mut self, file: &Path) -> Result<()> {
        self.running(file).map(drop)
    }

    /// Has the compiler of `reader` read a config, which may have none of its own.
    pub fn describe(&mut self, config: &Path, reader: &Path) -> Result<Config> {
        let limit = self.limit(LOAD_TIMEOUTS);
        self.running(reader)?.compiler.describe(config, &limit)
    }

    pub fn load(&mut self, config: &Path) -> Result<Program> {
        let projects = &self.running(config)?.projects;
        if projects.len() >= MAX_PROJECTS && !projects.contains(config) {
            self.running.pop();
        }
        let limit = self.limit(LOAD_TIMEOUTS);
        let Running { texts, unsent, .. } = self.running(config)?;
        unsent.drain(..).for_each(|file| drop(texts.remove(&file)));
        let running = self.current(config, &limit)?;
        running.projects.insert(config.to_owned());
        let program = running.compiler.load(config, &limit);
        self.last_load = Some(Instant::now());
        program
    }

    pub fn ask<T>(
        &mut self,
        config: &Path,
        question: impl FnOnce(&mut dyn Compiler, &Limit) -> Result<T>,
    ) -> Result<T> {
        if !self.running(config)?.projects.contains(config) {
            self.load(config)?;
        }
        let limit = self.limit(1);
        question(&mut *self.current(config, &limit)?.compiler, &limit)
    }

    fn limit(&self, timeouts: u32) -> Limit {
        Limit::new(self.timeout.saturating_mul(timeouts), &self.cancel)
    }

    /// The compiler for `config`, up to date.
    fn current(&mut self, config: &Path, limit: &Limit) -> Result<&mut Running> {
        self.running(config)?;
        let running = self.running.last_mut().ok_or(Failure::Cancelled)?;
        if !running.stirred.is_empty() {
            running.compiler.reread(&std::mem::take(&mut running.stirred), limit)?;
        }
        let lacking =
            self.texts.iter().filter(|(path, text)| running.texts.get(*path) != Some(text));
        let lacking: Vec<_> = lacking.map(|(path, text)| (path.as_path(), text)).collect();
        if !lacking.is_empty() {
            running.compiler.set_texts(&lacking, limit)?;
            running.texts.clone_from(&self.texts);
        }
        Ok(running)
    }

    fn running(&mut self, file: &Path) -> Result<&mut Running> {
        let install = self.install(file)?;
        let running = match self.running.iter().position(|it| it.folder == install.folder) {
            Some(index) => self.running.remove(index),
            None => {
                let compiler = self.language.start(&install, &self.trust_for(file))?;
                let (texts, unsent, stirred, projects) = Default::default();
                Running { folder: install.folder, compiler, texts, unsent, stirred, projects }
            }
        };
        if self.running.len() >= MAX_COMPILERS {
            self.running.remove(0);
        }
        Ok(self.running.push_mut(running))
    }

    /// Trust in the project says nothing about a folder outside it.
    fn trust_for(&self, file: &Path) -> Project {
        let Project { cwd, trust, .. } = &self.project;
        let is_inside = file.starts_with(git::root(cwd).as_ref().unwrap_or(cwd));
        let trust = if is_inside || *trust == Trust::Denied { *trust } else { Trust::Unasked };
        Project { trust, ..self.project.clone() }
    }
}
