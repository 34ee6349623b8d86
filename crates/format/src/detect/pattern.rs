//! The regular expressions of the table and of the project, each compiled at its first use.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use regex::bytes::{Regex, RegexBuilder};

/// Only the program's own patterns come here, which bounds it.
static COMPILED: Mutex<BTreeMap<String, Arc<Regex>>> = Mutex::new(BTreeMap::new());

/// Whether `pattern` is in `text`. `^` and `$` match at each line.
pub(super) fn matches(pattern: &str, text: &str) -> bool {
    regex(pattern).is_match(text.as_bytes())
}

pub(super) fn regex(pattern: &str) -> Arc<Regex> {
    let mut compiled = COMPILED.lock();
    compiled.get(pattern).cloned().unwrap_or_else(|| {
        let built = RegexBuilder::new(pattern).multi_line(true).crlf(true).unicode(false).build();
        let regex = Arc::new(built.expect("a valid built-in pattern"));
        compiled.insert(pattern.to_owned(), Arc::clone(&regex));
        regex
    })
}

/// Whether a project's Python `pattern` is in `path`. None if it needs Python's own engine.
pub(super) fn python_finds(pattern: &str, path: &str) -> Option<bool> {
    const MAX_KEPT: usize = 64;
    static KEPT: Mutex<BTreeMap<String, Option<regex::Regex>>> = Mutex::new(BTreeMap::new());

    let is_verbose = pattern.contains('\n') || pattern.starts_with("(?x)");
    let mut kept = KEPT.lock();
    if kept.len() > MAX_KEPT {
        kept.clear();
    }
    let build = || regex::RegexBuilder::new(pattern).ignore_whitespace(is_verbose).build().ok();
    if let Some(regex) = kept.entry(pattern.to_owned()).or_insert_with(build) {
        return Some(regex.is_match(path));
    }
    drop(kept);
    // JavaScript's syntax has look-around too, but no verbose mode.
    let lines = pattern.trim_start_matches("(?x)").lines().filter_map(|it| it.split('#').next());
    let dense: String = lines.flat_map(str::split_whitespace).collect();
    let regex = regress::Regex::new(if is_verbose { &dense } else { pattern }).ok()?;
    Some(regex.find(path).is_some())
}
