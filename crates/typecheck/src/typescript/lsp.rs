//! TypeScript 7.0, through its language server. What that cannot list, its command line does.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use path_clean::PathClean;
use regex::Regex;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use toolrail_process::{Ending, Limit};
use toolrail_project::{Before, real_path};
use toolrail_rpc::Connection;
use url::Url;

use super::api::Position;
use super::config::Parsed;
use super::links::Links;
use super::{outline, read, resolve, role};
use crate::change::{Text, decode};
use crate::language::{Compiler, Config, Diagnostic, Failure, Program, Result, Role};

/// Unused names fail `tsc` but come as warnings, which are 2.
const LEAST_SEVERITY: u8 = 2;
const CREATED: u8 = 1;
const CHANGED: u8 = 2;
const DELETED: u8 = 3;

static PRINTED_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:(.+\.json)\(([0-9]+),([0-9]+)\): )?error (TS[0-9]+): (.*)")
        .expect("a valid pattern")
});

pub struct Lsp {
    server: Connection,
    program: PathBuf,
    /// The server's root, until it has been told.
    root: Option<PathBuf>,
    /// The texts that were given, each held as an open document.
    given: HashMap<PathBuf, Text>,
    /// The server crashes when it is told to close a document that is not open.
    open: FxHashSet<PathBuf>,
    version: u64,
    links: Links,
    /// The files that were missing at some time.
    came_or_went: FxHashSet<PathBuf>,
    /// Each project's files and problems, from when the disk last held the given texts.
    listings: HashMap<PathBuf, (FxHashSet<PathBuf>, Vec<Diagnostic>)>,
}

#[derive(Deserialize)]
struct Pulled {
    items: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    range: Range,
    code: u32,
    severity: u8,
    message: String,
}

#[derive(Deserialize)]
struct Range {
    start: Position,
}

fn uri(path: &Path) -> String {
    Url::from_file_path(path).map(String::from).unwrap_or_default()
}

fn document(path: &Path) -> Value {
    json!({ "textDocument": { "uri": uri(path) } })
}

/// The codes that the parser uses. The checker's grammar rules share them.
fn may_be_syntax(code: u32) -> bool {
    matches!(code, 1000..2000 | 2657 | 2809 | 8000..8040 | 17000..17022)
}

impl Lsp {
    pub fn new(server: Connection, program: &Path, root: &Path) -> Self {
        let (program, root) = (real_path(program), Some(root.to_owned()));
        let (given, open, version, links, came_or_went, listings) = Default::default();
        Self { server, program, root, given, open, version, links, came_or_went, listings }
    }

    fn initialize(&mut self, limit: &Limit) -> Result<()> {
        let Some(root) = self.root.take() else { return Ok(()) };
        // Left to itself it would download types for a JavaScript project.
        let options = json!({ "userPreferences": { "disableAutomaticTypeAcquisition": true } });
        let params = json!({
            "processId": null, "rootUri": uri(&root), "capabilities": {},
            "initializationOptions": options,
        });
        self.server.request::<IgnoredAny>("initialize", params, limit)?;
        Ok(self.server.notify("initialized", json!({}))?)
    }

    fn open(&mut self, path: &Path, text: &str) -> Result<()> {
        self.close(path)?;
        self.open.insert(path.to_owned());
        self.version += 1;
        let language = match path.extension().and_then(|extension| extension.to_str()) {
            Some("tsx") => "typescriptreact",
            Some("jsx") => "javascriptreact",
            Some("js" | "mjs" | "cjs") => "javascript",
            Some("json") => "json",
            _ => "typescript",
        };
        let document = json!({ "uri": uri(path), "languageId": language, "version": self.version, "text": text });
        Ok(self.server.notify("textDocument/didOpen", json!({ "textDocument": document }))?)
    }

    fn close(&mut self, path: &Path) -> Result<()> {
        if self.open.remove(path) {
            self.server.notify("textDocument/didClose", document(path))?;
        }
        Ok(())
    }

    fn watched(&self, path: &Path, kind: u8) -> Result<()> {
        let paths = self.links.aliases(path).chain([path.to_owned()]);
        let changes: Vec<Value> =
            paths.map(|path| json!({ "uri": uri(&path), "type": kind })).collect();
        let changes = json!({ "changes": changes });
        Ok(self.server.notify("workspace/didChangeWatchedFiles", changes)?)
    }

    /// What `tsc -p CONFIG FLAG` prints. It reads the disk, and writes nothing.
    fn print(&self, config: &Path, flag: &str, limit: &Limit) -> Result<String> {
        let mut tsc = Command::new(&self.program);
        tsc.arg("-p").arg(config).args([flag, "--pretty", "false", "--noEmit"]);
        let output = toolrail_process::run(tsc.current_dir(config.with_file_name("")), &[], limit)
            .map_err(|error| Failure::Crashed(error.to_string()))?;
        match output.ending? {
            Ending::Code(_) => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
            Ending::Signal(_) => Err(Failure::Crashed(format!("tsc {flag} was killed"))),
        }
    }

    fn pull(&mut self, file: &Path, limit: &Limit) -> Result<Vec<Diagnostic>> {
        // A file that is not open may be answered for by a project that only borrows it.
        let given = self.given.get(file).cloned().flatten();
        let text = given.clone().unwrap_or_else(|| read(file));
        if given.is_none() {
            self.open(file, &text)?;
        }
        let Pulled { mut items } =
            self.server.request("textDocument/diagnostic", document(file), limit)?;
        if given.is_none() {
            self.close(file)?;
        }
        items.retain(|item| item.severity <= LEAST_SEVERITY);
        // Its list does not say which errors are the parser's.
        let is_broken =
            items.iter().any(|item| may_be_syntax(item.code)) && !outline::parses(file, &text);
        let errors = items.into_iter().map(|item| Diagnostic {
            file: file.to_owned(),
            line: item.range.start.line + 1,
            column: item.range.start.character + 1,
            code: format!("TS{}", item.code),
            message: item.message,
            syntax: is_broken && may_be_syntax(item.code),
        });
        Ok(errors.collect())
    }
}

impl Compiler for Lsp {
    fn set_texts(&mut self, texts: &[(&Path, &Text)], limit: &Limit) -> Result<()> {
        self.initialize(limit)?;
        for &(path, text) in texts {
            let earlier = self.given.insert(path.to_owned(), text.clone());
            match (earlier.flatten(), text) {
                (Some(_), Some(text)) => {
                    self.version += 1;
                    let document = json!({ "uri": uri(path), "version": self.version });
                    let change =
                        json!({ "textDocument": document, "contentChanges": [{ "text": **text }] });
                    self.server.notify("textDocument/didChange", change)?;
                }
                (None, Some(text)) => {
                    self.open(path, text)?;
                    self.watched(path, CREATED)?;
                }
                (_, None) => {
                    self.came_or_went.insert(path.to_owned());
                    self.close(path)?;
                    // A file on the disk cannot be hidden, only emptied.
                    if path.exists() { self.open(path, "")? } else { self.watched(path, DELETED)? }
                }
            }
            if matches!(role(path), Some(Role::Config | Role::Manifest)) {
                self.watched(path, CHANGED)?;
            }
        }
        Ok(())
    }

    fn reread(&mut self, files: &[PathBuf], limit: &Limit) -> Result<()> {
        self.initialize(limit)?;
        files
            .iter()
            .try_for_each(|file| self.watched(file, if file.exists() { CREATED } else { DELETED }))
    }

    fn keeps_what_it_read(&self) -> bool {
        false
    }

    fn describe(&mut self, config: &Path, limit: &Limit) -> Result<Config> {
        if !config.is_file() {
            return Ok(Config::default());
        }
        let parsed = serde_json::from_str::<Parsed>(&self.print(config, "--showConfig", limit)?);
        Ok(parsed.unwrap_or_default().into_config(config))
    }

    fn load(&mut self, config: &Path, limit: &Limit) -> Result<Program> {
        self.initialize(limit)?;
        let mut program = Program { configs: vec![config.to_owned()], ..Program::default() };
        if !config.is_file() {
            // The server checks a file without a config by its own defaults.
            let text = self.given.get(config).cloned().flatten().unwrap_or_default();
            let parsed = serde_json::from_str::<Parsed>(&text).unwrap_or_default();
            // Those load no global types, but all such files share what one of them refers to.
            let types = parsed.options.types.as_array().into_iter().flatten();
            let references: String =
                types.map(|name| format!("/// <reference types={name} />\n")).collect();
            self.open(&config.with_extension("d.ts"), &references)?;
            program.files = parsed.into_config(config).roots;
            return Ok(program);
        }
        for line in self.print(config, "--listFilesOnly", limit)?.lines() {
            if let Some(found) = PRINTED_ERROR.captures(line) {
                let number =
                    |group| found.get(group).and_then(|it| it.as_str().parse().ok()).unwrap_or(1);
                let file = found
                    .get(1)
                    .map_or(config.to_owned(), |it| config.with_file_name(it.as_str()).clean());
                let (code, message) = (found[4].to_owned(), found[5].to_owned());
                program.problems.push(Diagnostic {
                    file,
                    line: number(2),
                    column: number(3),
                    code,
                    message,
                    syntax: false,
                });
            } else if Path::new(line).is_absolute()
                && Path::new(line).parent() != self.program.parent()
            {
                program.files.insert(line.into());
            }
        }
        // The command line looks for referenced projects' output, which the server does not need.
        program.problems.retain(|problem| problem.code != "TS6305");
        self.links.search(&program.files);
        // That was the disk's list. The last one is nearer to a state that the disk has left.
        let is_on_disk =
            |(file, text): (&PathBuf, &Text)| decode(&Before::read(file)).as_ref() == Some(text);
        match self.listings.get(config).filter(|_| !self.given.iter().all(is_on_disk)) {
            Some((files, problems)) => {
                program.is_guessed = true;
                program.files.retain(|file| self.came_or_went.contains(file));
                program.files.extend(files.iter().cloned());
                if self.given.get_key_value(config).is_some_and(|given| !is_on_disk(given)) {
                    program.problems.clone_from(problems);
                }
            }
            None => {
                let listing = (program.files.clone(), program.problems.clone());
                self.listings.insert(config.to_owned(), listing);
            }
        }
        program.files.retain(|file| self.given.get(file).is_none_or(Option::is_some));
        Ok(program)
    }

    fn check(&mut self, _: &Path, files: &[&Path], limit: &Limit) -> Result<Vec<Diagnostic>> {
        let errors: Result<Vec<_>> = files.iter().map(|file| self.pull(file, limit)).collect();
        let mut errors = errors?.concat();
        // The server cannot import an open document whose folder is gone from the disk.
        for (file, _) in self.given.iter().filter(|(file, text)| text.is_some() && !file.exists()) {
            errors.retain(|error| !resolve::may_miss(error, file));
        }
        Ok(errors)
    }

    fn interface(&mut self, _: &Path, _: &Path, _: &Limit) -> Result<Option<String>> {
        Ok(None)
    }
}
