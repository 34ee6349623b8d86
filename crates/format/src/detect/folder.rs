//! The folders above a file, read afresh for each question so that no answer is ever stale.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::{Value, json};
use toolrail_project::{Project, git, read_file};

/// Beyond this, asking for a few dozen names is quicker than listing them all.
const MAX_LISTED: usize = 200;

/// One folder. Each of its files is read and parsed at most once.
#[derive(Debug)]
pub(super) struct Folder {
    pub path: PathBuf,
    names: Option<HashSet<OsString>>,
    files: RefCell<HashMap<&'static str, Rc<File>>>,
}

#[derive(Debug)]
struct File {
    text: Rc<str>,
    data: OnceCell<Rc<Value>>,
}

impl Folder {
    pub fn list(path: &Path) -> Self {
        let names = fs::read_dir(path).ok().and_then(|entries| {
            let names = entries.flatten().take(MAX_LISTED).map(|entry| entry.file_name());
            Some(names.collect::<HashSet<_>>()).filter(|names| names.len() < MAX_LISTED)
        });
        Self { path: path.to_owned(), names, files: RefCell::default() }
    }

    /// `start` and the folders above it, up to the root of its repository. None outside the project.
    pub fn upwards(start: &Path, project: &Project) -> Vec<Self> {
        let top = top(project);
        let mut folders = Vec::new();
        for dir in start.ancestors().take_while(|dir| dir.starts_with(&top)) {
            let folder = Self::list(dir);
            let is_root = folder.has(".git");
            folders.push(folder);
            if is_root {
                break;
            }
        }
        folders
    }

    pub fn has(&self, name: &str) -> bool {
        match &self.names {
            Some(names) => names.contains(OsStr::new(name)),
            None => self.path.join(name).exists(),
        }
    }

    /// A file's text. One that cannot be read is empty.
    pub fn text(&self, name: &'static str) -> Option<Rc<str>> {
        self.file(name).map(|file| Rc::clone(&file.text))
    }

    /// A TOML, JSON, YAML or requirements file as data. One that does not parse is `null`.
    pub fn data(&self, name: &'static str) -> Option<Rc<Value>> {
        let file = self.file(name)?;
        Some(Rc::clone(file.data.get_or_init(|| Rc::new(parse(name, &file.text)))))
    }

    /// The value at a dotted key of such a file.
    pub fn value(&self, name: &'static str, key: &str) -> Option<Value> {
        let data = self.data(name)?;
        key.split('.').try_fold(&*data, |value, part| value.get(part)).cloned()
    }

    pub fn string(&self, name: &'static str, key: &str) -> Option<String> {
        self.value(name, key)?.as_str().map(str::to_owned)
    }

    fn file(&self, name: &'static str) -> Option<Rc<File>> {
        let read = || {
            let bytes = read_file(&self.path.join(name)).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into();
            Rc::new(File { text, data: OnceCell::new() })
        };
        self.has(name).then(|| Rc::clone(self.files.borrow_mut().entry(name).or_insert_with(read)))
    }
}

/// The project's highest folder: its repository's root, or the working directory without one.
pub(super) fn top(project: &Project) -> PathBuf {
    git::root(&project.cwd).unwrap_or_else(|| project.cwd.clone())
}

fn parse(name: &str, text: &str) -> Value {
    match Path::new(name).extension().and_then(OsStr::to_str) {
        Some("json" | "jsonc") => parse_json(text),
        Some("yaml") => parse_yaml(text),
        Some("txt") => json!({ "dependencies": text.lines().collect::<Vec<_>>() }),
        _ => toml::from_str(text).unwrap_or_default(),
    }
}

fn parse_json(text: &str) -> Value {
    /// The lenient parser recurses without a limit. No config has this many objects and lists.
    const MAX_BRACKETS: usize = 500;
    serde_json::from_str(text).unwrap_or_else(|_| {
        let is_safe = text.matches(['[', '{']).count() <= MAX_BRACKETS;
        is_safe.then(|| json5::from_str(text).ok()).flatten().unwrap_or_default()
    })
}

fn parse_yaml(text: &str) -> Value {
    /// The parser's time grows with the square of their depth.
    const MAX_BRACKETS: usize = 5000;
    let is_safe = text.matches(['[', '{']).count() <= MAX_BRACKETS;
    is_safe.then(|| serde_norway::from_str(text).ok()).flatten().unwrap_or_default()
}
