//! Layered settings in which one bad field never spoils the rest.
//!
//! A job describes its block as a serde type with `default` and `deny_unknown_fields`, and
//! implements [`Block`]. Each layer is checked by itself, what is wrong in it is set aside as a
//! [`Problem`], and the remains are merged: global first, then project.

mod file;
mod layer;
mod positive;
mod problem;

use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub use file::{Files, Scope};
pub use positive::Positive;
pub use problem::{Cause, Problem};

/// One top-level block of `settings.json`.
pub trait Block: DeserializeOwned + Default {
    /// The block's key.
    const KEY: &'static str;
    /// Keys of maps whose entries replace each other whole. An entry with any fault becomes
    /// `null`, so that it still hides the one beneath it.
    const WHOLE_ENTRIES: &'static [&'static str] = &[];
    /// Keys of lists to which each layer adds.
    const ADDED_LISTS: &'static [&'static str] = &[];

    /// A file that holds this block alone and lies beneath its scope's `settings.json`, relative
    /// to that file's folder.
    fn file_beneath(_scope: Scope) -> Option<&'static str> {
        None
    }

    /// One line for the person, which names the file, the key and the cause.
    fn describe(problem: &Problem) -> String {
        problem.to_string()
    }
}

/// A block's merged value, with where it came from and what was set aside.
#[derive(Debug)]
pub struct Loaded<T> {
    /// The settings in force.
    pub value: T,
    /// Each setting that a file gives.
    pub origins: Vec<Origin>,
    /// A line for each fault.
    pub problems: Vec<String>,
}

/// A setting in force and the file that gave it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Origin {
    /// Its dotted key, such as `formatter.timeoutMs`.
    pub key: String,
    /// Its value in that file.
    pub value: Value,
    /// The file.
    pub file: PathBuf,
}

impl Files {
    /// Merges the layers of one block.
    pub fn load<T: Block>(&self) -> Loaded<T> {
        let mut merged = Map::new();
        let mut origins = Vec::new();
        let mut problems = Vec::new();
        for mut layer in self.layers::<T>(&mut problems) {
            layer.set_faults_aside::<T>(&mut problems);
            layer.merge_into::<T>(&mut merged, &mut origins);
        }
        let mut problems: Vec<String> = problems.iter().map(T::describe).collect();
        let value = T::deserialize(Value::Object(merged)).unwrap_or_else(|error| {
            problems.push(format!("{}: global and project settings conflict: {error}", T::KEY));
            origins.clear();
            T::default()
        });
        Loaded { value, origins, problems }
    }
}
