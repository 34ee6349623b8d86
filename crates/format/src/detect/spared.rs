//! Files that no detected formatter is given, because it would do them harm.

use std::path::Path;

use super::folder::Folder;
use super::pattern::matches;

const INSTALLED: [&str; 5] = ["node_modules", ".venv", "site-packages", ".git", ".yarn"];
const LOCK_FILE: &str = r"[-.]lock(\.(json|ya?ml|toml))?$|^npm-shrinkwrap\.json$|^pylock\.";
const MINIFIED: &str = r"[-.]min\.([cm]?js|css)$|\.(js|css)\.map$|^\.pnp\.";
const HEADER_LINES: usize = 20;
const GENERATED: &str = r"(?i)^\s*(//|/?\*|#|--|<!--).*(@generated|generated.*do not (edit|modify)|do not (edit|modify).*generated|(file|code) (is|was|has been) (auto-?|automatically )generated)";
/// Jinja, Liquid, ERB, PHP, Go and Mustache tags. A bare `{{ name }}` is Angular's or Vue's.
const HTML_TEMPLATE: &str = r"\{%|<%|<\?(php|=)|\{#.*#\}|\{\{\s*([-#/>!.$^]|(if|range|with|end|define|template|block|partial)\b)";
const STYLE_TEMPLATE: &str = r"\{%|<%|\{\{";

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
    } else if is_template(&name, text, folders) {
        Some("it is a template, which a formatter would break")
    } else {
        None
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

fn is_template(name: &str, text: &str, folders: &[Folder]) -> bool {
    match name.rsplit('.').next() {
        Some("yaml" | "yml") => is_in_helm_templates(folders) || text.lines().any(has_yaml_tag),
        Some("html" | "htm") => matches(HTML_TEMPLATE, text),
        Some("css" | "scss" | "less") => matches(STYLE_TEMPLATE, text),
        _ => false,
    }
}

fn is_in_helm_templates(folders: &[Folder]) -> bool {
    folders
        .array_windows()
        .any(|[inner, outer]| inner.path.ends_with("templates") && outer.has("Chart.yaml"))
}

/// A tag in quotes is a plain string, and so is the `${{ … }}` of GitHub Actions.
fn has_yaml_tag(line: &str) -> bool {
    let mut quote = None;
    let mut previous = ' ';
    for (at, character) in line.char_indices() {
        let starts_word = previous.is_whitespace() || "[{,".contains(previous);
        match (quote, character) {
            (Some(open), _) if character == open && previous != '\\' => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') if starts_word => quote = Some(character),
            (None, '#') if starts_word => return false,
            (None, '{' | '<') if previous != '$' => {
                if ["{{", "{%", "<%"].iter().any(|tag| line[at..].starts_with(tag)) {
                    return true;
                }
            }
            (None, _) => {}
        }
        previous = character;
    }
    false
}
