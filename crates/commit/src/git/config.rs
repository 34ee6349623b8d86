//! git's settings.

use std::path::Path;

use crate::text::HOLE;

/// The value of `key` in `dir`, which need not exist yet.
pub fn get(dir: &Path, key: &str) -> Option<String> {
    let existing = dir.ancestors().find(|dir| dir.is_dir())?;
    let value = toolrail_project::git::output(existing, ["config", "--null", "--get", "--", key])?;
    Some(String::from_utf8_lossy(&value).trim_end_matches('\0').to_owned())
}

/// The key that `git config ARGUMENTS` changes, and its new value.
pub fn change<'a>(arguments: &[&'a str]) -> Option<(&'a str, &'a str)> {
    let is_beside_the_point =
        |word: &&str| matches!(*word, "set" | "--local" | "--global" | "--add" | "--replace-all");
    let words: Vec<&str> = arguments.iter().copied().skip_while(is_beside_the_point).collect();
    match words[..] {
        ["unset" | "--unset" | "--unset-all", .., key] => Some((key, HOLE)),
        [key, value] if key.contains('.') => Some((key, value)),
        _ => None,
    }
}
