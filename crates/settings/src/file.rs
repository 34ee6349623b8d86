//! Reading the settings files.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use crate::layer::Layer;
use crate::{Block, Cause, Problem};

const SETTINGS_FILE: &str = "settings.json";
const MAX_BYTES: u64 = 4 << 20;

/// Whom a settings file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The person, in every project.
    Global,
    /// One project.
    Project,
}

impl fmt::Display for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if *self == Self::Global { "global" } else { "project" })
    }
}

/// The `settings.json` of each scope, as read at one moment.
#[derive(Debug, Default)]
pub struct Files {
    scopes: Vec<(Scope, PathBuf, Map<String, Value>)>,
    problems: Vec<Problem>,
}

impl Files {
    /// Reads the files in two folders. Pass no project folder for a project that is not trusted.
    pub fn read(global_dir: &Path, project_dir: Option<&Path>) -> Self {
        let mut files = Self::default();
        for (scope, dir) in [(Scope::Global, Some(global_dir)), (Scope::Project, project_dir)] {
            if let Some(dir) = dir {
                let fields = read_object(scope, &dir.join(SETTINGS_FILE), &mut files.problems);
                files.scopes.push((scope, dir.to_owned(), fields));
            }
        }
        files
    }

    /// A line for each file that could not be used at all.
    pub fn problems(&self) -> Vec<String> {
        self.problems.iter().map(Problem::to_string).collect()
    }

    /// The folder of each scope.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.scopes.iter().map(|(_, dir, _)| dir.as_path())
    }

    /// The unchecked value of a top-level key in each scope that has it, with the scope's folder.
    pub fn raw<'a>(&'a self, key: &'a str) -> impl Iterator<Item = (Scope, &'a Path, &'a Value)> {
        self.scopes
            .iter()
            .filter_map(move |(scope, dir, fields)| Some((*scope, dir.as_path(), fields.get(key)?)))
    }

    pub(crate) fn layers<T: Block>(&self, problems: &mut Vec<Problem>) -> Vec<Layer> {
        let mut layers = Vec::new();
        for &(scope, ref dir, ref fields) in &self.scopes {
            if let Some(name) = T::file_beneath(scope) {
                let file = dir.join(name);
                let fields = read_object(scope, &file, problems);
                layers.push(Layer { scope, file, block: None, fields });
            }
            let file = dir.join(SETTINGS_FILE);
            for key in
                fields.keys().filter(|key| *key != T::KEY && key.eq_ignore_ascii_case(T::KEY))
            {
                let cause = Cause::Invalid(format!("not read, since the name is `{}`", T::KEY));
                problems.push(Problem { scope, file: file.clone(), key: vec![key.clone()], cause });
            }
            match fields.get(T::KEY) {
                None => {}
                Some(Value::Object(fields)) => {
                    layers.push(Layer { scope, file, block: Some(T::KEY), fields: fields.clone() });
                }
                Some(_) => {
                    let cause = Cause::Expected("an object".into());
                    problems.push(Problem { scope, file, key: vec![T::KEY.into()], cause });
                }
            }
        }
        layers
    }
}

fn read_object(scope: Scope, file: &Path, problems: &mut Vec<Problem>) -> Map<String, Value> {
    let cause = match read_json(file) {
        Ok(Value::Object(fields)) => return fields,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Map::new();
        }
        Ok(_) => Cause::Expected("a JSON object".into()),
        Err(error) => Cause::Invalid(error.to_string()),
    };
    problems.push(Problem { scope, file: file.to_owned(), key: Vec::new(), cause });
    Map::new()
}

fn read_json(file: &Path) -> io::Result<Value> {
    let metadata = fs::metadata(file)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    if metadata.len() > MAX_BYTES {
        return Err(io::Error::other(format!("larger than {} MB", MAX_BYTES >> 20)));
    }
    let text = io::read_to_string(File::open(file)?)?;
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Ok(Value::Object(Map::new()));
    }
    serde_json::from_str(text).map_err(|error| io::Error::other(format!("not valid JSON: {error}")))
}
