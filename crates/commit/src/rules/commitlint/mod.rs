//! A repository's commitlint config.
//!
//! Most configs are plain data, even when they are written as a script, and those are applied
//! here in microseconds. Any other is left to the project's own commitlint.

mod data;
mod linter;
mod literal;

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub use self::data::{Data, is_ignored};
pub use self::linter::Linter;

/// In the order that commitlint tries them.
const FILE_NAMES: [&str; 18] = [
    "package.json",
    "package.yaml",
    ".commitlintrc",
    ".commitlintrc.json",
    ".commitlintrc.yaml",
    ".commitlintrc.yml",
    ".commitlintrc.js",
    ".commitlintrc.cjs",
    ".commitlintrc.mjs",
    "commitlint.config.js",
    "commitlint.config.cjs",
    "commitlint.config.mjs",
    ".commitlintrc.ts",
    ".commitlintrc.cts",
    ".commitlintrc.mts",
    "commitlint.config.ts",
    "commitlint.config.cts",
    "commitlint.config.mts",
];
/// Keeps the recursive parsers shallow. A config with more brackets is left to commitlint.
const MAX_BRACKETS: usize = 300;

pub struct Config {
    pub file: PathBuf,
    pub reading: Reading,
}

pub enum Reading {
    Data(Data),
    /// Only running it would tell its rules.
    Code,
    Broken(String),
}

/// The config at the repository's `root`, where git runs its hooks, or else the nearest to `dir`.
pub fn find(root: &Path, dir: &Path) -> Option<Config> {
    let below_root = dir.ancestors().take_while(|folder| *folder != root);
    [root].into_iter().chain(below_root).find_map(|folder| {
        let present: HashSet<OsString> =
            fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name()).collect();
        let mut names = FILE_NAMES.iter().filter(|name| present.contains(&OsString::from(name)));
        names.find_map(|name| {
            let file = folder.join(name);
            let reading = read(&file, name).unwrap_or_else(|cause| {
                Some(Reading::Broken(format!("it cannot be read: {cause}")))
            })?;
            Some(Config { file, reading })
        })
    })
}

/// `None` if the file holds no config.
fn read(file: &Path, name: &str) -> Result<Option<Reading>, Box<dyn std::error::Error>> {
    let text = crate::text::decode(&toolrail_project::read_file(file)?);
    let is_manifest = name.starts_with("package.");
    if text.trim().is_empty() || (is_manifest && !text.contains("commitlint")) {
        return Ok(None);
    }
    let mut value: Value = match name.rsplit('.').next() {
        Some("json") => serde_json::from_str(&text)?,
        _ if text.matches(['[', '{']).count() > MAX_BRACKETS => return Ok(Some(Reading::Code)),
        Some("commitlintrc" | "yaml" | "yml") => serde_norway::from_str(&text)?,
        _ => match literal::exported(&text) {
            Some(value) => value,
            None => return Ok(Some(Reading::Code)),
        },
    };
    if is_manifest {
        value = value.get_mut("commitlint").map(Value::take).unwrap_or_default();
    }
    Ok((!value.is_null()).then(|| Data::read(&value).map_or(Reading::Code, Reading::Data)))
}
