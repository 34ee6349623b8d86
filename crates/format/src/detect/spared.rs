//! Files that no detected formatter is given, because it would do them harm.

use std::path::Path;

use super::folder::Folder;
use super::misread;
use super::pattern::matches;

const INSTALLED: [&str; 5] = ["node_modules", ".venv", "site-packages", ".git", ".yarn"];
const LOCK_FILE: &str = r"[-.]lock(\.(json|ya?ml|toml))?$|^npm-shrinkwrap\.json$|^pylock\.";
const MINIFIED: &str = r"[-.]min\.([cm]?js|css)$|\.(js|css)\.map$|^\.pnp\.";
const HEADER_LINES: usize = 20;
const GENERATED: &str = r"(?i)^\s*(//|/?\*|#|--|<!--).*(@generated|generated.*do not (edit|modify)|do not (edit|modify).*generated|(file|code) (is|was|has been) (auto-?|automatically )generated)";

/// Why `file`, which holds `text` and lies in the first of `folders`, is left alone.
pub(super) fn reason(file: &Path, text: &str, folders: &[Folder]) -> Option<&'static str> {
    let name = file.file_name()?.to_string_lossy();
    let is_in = |name: &str| below_root(folders).any(|folder| folder.path.ends_with(name));
    if INSTALLED.into_iter().any(is_in) {
        Some("it belongs to an installed package or to git")
    } else if matches(LOCK_FILE, &name) {
        Some("it is a lock file")
    } else if matches(MINIFIED, &name) || is_generated(text) {
        Some("it is generated")
    } else {
        misread::reason(&name, text, folders)
    }
}

/// All but the last folder, whose own name is no part of the project.
pub(super) fn below_root(folders: &[Folder]) -> impl Iterator<Item = &Folder> {
    folders.iter().rev().skip(1)
}

fn is_generated(text: &str) -> bool {
    let mut header = text.trim_start_matches('\u{feff}').lines().take(HEADER_LINES);
    header.any(|line| line.to_ascii_lowercase().contains("generated") && matches(GENERATED, line))
}
