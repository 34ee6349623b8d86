//! TypeScript 7.1 and later, through its API server.
//!
//! The server answers from immutable snapshots. Each change makes a new one, and the last is let go.

use std::collections::{BTreeMap, HashMap};
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread;

use parking_lot::Mutex;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
use toolrail_process::Limit;
use toolrail_project::real_path;
use toolrail_rpc::{Connection, Error};

use super::config::{Options, Parsed};
use super::links::Links;
use crate::change::Text;
use crate::language::{Compiler, Config, Diagnostic, Program, Result};

/// Each checker works out the shared types again, which a few files do not repay.
const MIN_FILES_TO_SHARE: usize = 4;
const MAX_CHECKERS: usize = 4;
const ERROR_CATEGORY: u8 = 1;
const NO_INPUTS: &str = "TS18003";

pub struct Api {
    server: Connection,
    library: PathBuf,
    links: Links,
    snapshot: Option<u64>,
    projects: HashMap<PathBuf, Project>,
}

#[derive(Deserialize)]
struct Snapshot {
    snapshot: u64,
    projects: Vec<Project>,
    #[serde(default)]
    changes: SnapshotChanges,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SnapshotChanges {
    removed_projects: Vec<PathBuf>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    id: PathBuf,
    config_file_name: PathBuf,
    handle: u64,
    parsed_command_line: CommandLine,
}

#[derive(Deserialize)]
struct CommandLine {
    options: Options,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    file_name: Option<PathBuf>,
    #[serde(default)]
    start_position: Position,
    code: u32,
    category: u8,
    text: String,
    #[serde(default)]
    message_chain: Vec<Message>,
}

/// Counted from 0, as in the language server.
#[derive(Default, Deserialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

impl Message {
    fn flatten(&self, depth: usize) -> String {
        let indent = "  ".repeat(depth + 1);
        let causes = self.message_chain.iter();
        causes.fold(self.text.clone(), |text, cause| {
            format!("{text}\n{indent}{}", cause.flatten(depth + 1))
        })
    }
}

impl Api {
    pub fn new(server: Connection, program: &Path) -> Self {
        let library = real_path(program).with_file_name("");
        Self { server, library, links: Links::default(), snapshot: None, projects: HashMap::new() }
    }

    fn snapshot(&mut self, limit: &Limit) -> Result<u64> {
        if let Some(snapshot) = self.snapshot {
            return Ok(snapshot);
        }
        self.server.request::<IgnoredAny>("initialize", (), limit)?;
        let first: Snapshot = self.server.request("createSnapshot", json!({}), limit)?;
        Ok(*self.snapshot.insert(first.snapshot))
    }

    fn update(&mut self, mut changes: Value, limit: &Limit) -> Result<()> {
        let last = self.snapshot(limit)?;
        changes["ensurePrograms"] = true.into();
        let params = json!({ "snapshot": last, "changes": changes });
        let next: Snapshot = self.server.request("updateSnapshot", params, limit)?;
        self.snapshot = Some(next.snapshot);
        self.projects.retain(|_, project| !next.changes.removed_projects.contains(&project.id));
        self.projects.extend(next.projects.into_iter().map(|it| (it.config_file_name.clone(), it)));
        self.server.request::<IgnoredAny>("release", json!({ "snapshot": last }), limit)?;
        Ok(())
    }

    /// Asks about a project. One that is not loaded has nothing to tell.
    fn ask<R: DeserializeOwned + Default>(
        &self,
        method: &str,
        config: &Path,
        files: Option<&[&Path]>,
        limit: &Limit,
    ) -> Result<R> {
        let Some(project) = self.projects.get(config) else { return Ok(R::default()) };
        let params =
            json!({ "snapshot": self.snapshot, "project": project.handle, "files": files });
        Ok(self.server.request::<Option<R>>(method, params, limit)?.unwrap_or_default())
    }

    fn errors(
        &self,
        kind: &str,
        config: &Path,
        files: Option<&[&Path]>,
        limit: &Limit,
    ) -> Result<Vec<Diagnostic>> {
        let messages: Vec<Message> =
            self.ask(&format!("get{kind}Diagnostics"), config, files, limit)?;
        let errors = messages.into_iter().filter(|message| message.category == ERROR_CATEGORY);
        let errors = errors.map(|error| Diagnostic {
            line: error.start_position.line + 1,
            column: error.start_position.character + 1,
            code: format!("TS{}", error.code),
            message: error.flatten(0),
            file: error.file_name.unwrap_or_else(|| config.to_owned()),
            syntax: kind == "Syntactic",
        });
        Ok(errors.collect())
    }

    /// The server gives each request in flight a checker of its own.
    fn semantic_errors(
        &self,
        config: &Path,
        files: &[&Path],
        limit: &Limit,
    ) -> Result<Vec<Diagnostic>> {
        if files.len() < MIN_FILES_TO_SHARE {
            return self.errors("Semantic", config, Some(files), limit);
        }
        let mut waiting = files.to_vec();
        waiting.sort_by_cached_key(|file| file.metadata().map_or(0, |file| file.len()));
        let waiting = Mutex::new(waiting);
        let work = || {
            let largest_first = std::iter::from_fn(|| waiting.lock().pop());
            largest_first
                .map(|file| self.errors("Semantic", config, Some(&[file]), limit))
                .collect()
        };
        let checkers =
            thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_CHECKERS));
        let found: Vec<Result<Vec<Vec<Diagnostic>>>> = thread::scope(|scope| {
            let threads: Vec<_> = (0..checkers).map(|_| scope.spawn(work)).collect();
            threads
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)))
                .collect()
        });
        Ok(found.into_iter().collect::<Result<Vec<_>>>()?.concat().concat())
    }

    /// Only a link that the server was told of leads to the given texts.
    fn declare_links(&mut self, files: &[PathBuf], limit: &Limit) -> Result<bool> {
        let has_new = self.links.search(files);
        if has_new {
            let targets = self.links.targets.iter();
            let links: BTreeMap<_, _> =
                targets.map(|(link, target)| (link, json!({ "target": target }))).collect();
            let layer = json!({ "kind": "layer", "files": {}, "symlinks": links });
            self.update(json!({ "fileSystem": layer }), limit)?;
        }
        Ok(has_new)
    }

    fn has_option(&self, config: &Path, is_set: impl Fn(&Options) -> bool) -> bool {
        self.projects.get(config).is_some_and(|it| is_set(&it.parsed_command_line.options))
    }
}

impl Compiler for Api {
    fn set_texts(&mut self, texts: &[(&Path, &Text)], limit: &Limit) -> Result<()> {
        let files: BTreeMap<_, _> =
            texts.iter().filter_map(|(path, text)| Some((path, text.as_deref()?))).collect();
        let removed: Vec<_> =
            texts.iter().filter(|(_, text)| text.is_none()).map(|it| it.0).collect();
        let layer = json!({ "kind": "layer", "files": files, "removedPaths": removed });
        // The server does not take it for a change when a layer removes what the disk has lost.
        let notifications = json!({ "deleted": removed });
        self.update(json!({ "fileSystem": layer, "fileNotifications": notifications }), limit)
    }

    fn reread(&mut self, files: &[PathBuf], limit: &Limit) -> Result<()> {
        // A file that it already knows is read again when listed as created.
        let aliases = files.iter().flat_map(|file| self.links.aliases(file));
        let (created, deleted): (Vec<_>, Vec<_>) =
            aliases.chain(files.to_vec()).partition(|file| file.exists());
        self.update(
            json!({ "fileNotifications": { "created": created, "deleted": deleted } }),
            limit,
        )
    }

    fn describe(&mut self, config: &Path, limit: &Limit) -> Result<Config> {
        self.snapshot(limit)?;
        match self.server.request::<Parsed>("parseConfigFile", json!({ "file": config }), limit) {
            Err(Error::Remote(_)) if !config.is_file() => Ok(Config::default()),
            parsed => Ok(parsed?.into_config(config)),
        }
    }

    fn load(&mut self, config: &Path, limit: &Limit) -> Result<Program> {
        if !self.projects.contains_key(config) {
            self.declare_links(&[config.to_owned()], limit)?;
            self.update(json!({ "openProjects": [config] }), limit)?;
        }
        let files: Vec<PathBuf> = self.ask("getSourceFileNames", config, None, limit)?;
        if self.declare_links(&files, limit)? {
            return self.load(config, limit);
        }
        let mut problems = self.errors("ConfigFileParsing", config, None, limit)?;
        problems.extend(self.errors("Program", config, None, limit)?);
        // The server keeps this one after a first file has been added.
        problems.retain(|problem| problem.code != NO_INPUTS || files.is_empty());
        Ok(Program {
            files: files.into_iter().filter(|file| !file.starts_with(&self.library)).collect(),
            configs: self.ask("getConfigFileNames", config, None, limit)?,
            problems,
            is_guessed: false,
        })
    }

    fn check(&mut self, config: &Path, files: &[&Path], limit: &Limit) -> Result<Vec<Diagnostic>> {
        let mut errors = self.errors("Syntactic", config, Some(files), limit)?;
        errors.extend(self.semantic_errors(config, files, limit)?);
        if self.has_option(config, |options| options.declaration || options.composite) {
            errors.extend(self.errors("Declaration", config, Some(files), limit)?);
        }
        Ok(errors)
    }

    fn interface(&mut self, config: &Path, file: &Path, limit: &Limit) -> Result<Option<String>> {
        if self.has_option(config, |options| options.strip_internal) {
            return Ok(None);
        }
        let emitted: Value = self.ask("getDeclarationEmit", config, Some(&[file]), limit)?;
        let is_whole = emitted["diagnostics"].as_array().is_none_or(Vec::is_empty);
        let mut outputs = emitted["outputFiles"].as_array().into_iter().flatten();
        let output =
            outputs.find(|it| it["fileName"].as_str().is_some_and(|it| it.ends_with("ts")));
        Ok(output
            .and_then(|output| output["text"].as_str())
            .filter(|_| is_whole)
            .map(str::to_owned))
    }
}
