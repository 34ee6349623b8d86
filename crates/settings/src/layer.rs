//! One file's share of a block: checking it, and laying it over the others.

use std::path::PathBuf;

use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use crate::{Block, Cause, Origin, Problem, Scope};

/// Each fault costs one more pass, so a file with more than this is given up on.
const MAX_FAULTS: usize = 50;

pub struct Layer {
    pub scope: Scope,
    pub file: PathBuf,
    /// The key above `fields`, unless they fill a file of their own.
    pub block: Option<&'static str>,
    pub fields: Map<String, Value>,
}

impl Layer {
    /// Removes fields until the rest is a valid `T`.
    pub fn set_faults_aside<T: Block>(&mut self, problems: &mut Vec<Problem>) {
        for _ in 0..MAX_FAULTS {
            let Err(error) = serde_path_to_error::deserialize::<_, T>(&self.fields) else { return };
            let path: Vec<String> = error
                .path()
                .iter()
                .map_while(|segment| match segment {
                    Segment::Map { key } => Some(key.clone()),
                    _ => None,
                })
                .collect();
            let in_list = error.path().iter().any(|segment| matches!(segment, Segment::Seq { .. }));
            let cause = Cause::from_serde(&error.inner().to_string(), in_list);
            problems.push(self.problem(&path, cause));
            remove::<T>(&mut self.fields, &path);
        }
        let cause = Cause::Invalid("too many faults, so the whole block is ignored".into());
        problems.push(self.problem(&[], cause));
        self.fields.clear();
    }

    pub fn merge_into<T: Block>(
        mut self,
        merged: &mut Map<String, Value>,
        origins: &mut Vec<Origin>,
    ) {
        let fields = std::mem::take(&mut self.fields);
        self.merge::<T>(merged, fields, &[], origins);
    }

    fn merge<T: Block>(
        &self,
        below: &mut Map<String, Value>,
        above: Map<String, Value>,
        parents: &[&str],
        origins: &mut Vec<Origin>,
    ) {
        let replaces_whole = matches!(parents, [map] if T::WHOLE_ENTRIES.contains(map));
        for (name, value) in above {
            let path = [parents, &[name.as_str()]].concat();
            let key = format!("{}.{}", T::KEY, path.join("."));
            let slot = below.entry(name.as_str()).or_insert(Value::Null);
            match (slot, value) {
                (slot, Value::Object(above)) if !replaces_whole => {
                    let mut fields = slot.as_object().cloned().unwrap_or_default();
                    self.merge::<T>(&mut fields, above, &path, origins);
                    *slot = Value::Object(fields);
                }
                (Value::Array(list), Value::Array(more)) if T::ADDED_LISTS.contains(&path[0]) => {
                    list.extend(more.iter().cloned());
                    origins.push(Origin {
                        key,
                        value: Value::Array(more),
                        file: self.file.clone(),
                    });
                }
                (slot, value) => {
                    if !slot.is_null() {
                        origins.retain(|origin| origin.key != key);
                    }
                    *slot = value.clone();
                    origins.push(Origin { key, value, file: self.file.clone() });
                }
            }
        }
    }

    fn problem(&self, path: &[String], cause: Cause) -> Problem {
        let key = self.block.map(str::to_owned).into_iter().chain(path.iter().cloned()).collect();
        Problem { scope: self.scope, file: self.file.clone(), key, cause }
    }
}

fn remove<T: Block>(fields: &mut Map<String, Value>, path: &[String]) {
    if let [map, entry, ..] = path
        && T::WHOLE_ENTRIES.contains(&map.as_str())
        && let Some(value) = fields.get_mut(map).and_then(|map| map.get_mut(entry))
        // With `null` in place already, the fault lies in the entry's name.
        && !value.is_null()
    {
        *value = Value::Null;
    } else {
        remove_at(fields, path);
    }
}

fn remove_at(fields: &mut Map<String, Value>, path: &[String]) {
    let [name, rest @ ..] = path else { return fields.clear() };
    match fields.get_mut(name) {
        Some(Value::Object(inner)) if !rest.is_empty() => remove_at(inner, rest),
        _ => drop(fields.shift_remove(name)),
    }
}
