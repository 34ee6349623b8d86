//! Ignore files and exclude settings. Several formatters pass over theirs when they read stdin.

use std::collections::HashMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use parking_lot::Mutex;
use serde_json::Value;
use toolrail_project::{read_file, real_path};

use super::commands::{HOOKS, Place, Reach};
use super::evidence::config_depth;
use super::folder::Folder;
use super::pattern::python_finds;
use super::row::{Exclusion, Row, Syntax};
use super::spared::below_root;

const MAX_COMPILED: usize = 32;

/// Keeps pattern lists compiled. They are looked up by their text, so none goes stale.
#[derive(Debug, Default)]
pub(super) struct Ignores {
    compiled: Mutex<HashMap<(Syntax, String), Arc<Gitignore>>>,
}

/// The patterns of one file, and where it is.
struct List<'a> {
    folder: &'a Folder,
    name: &'static str,
    globs: Arc<Gitignore>,
}

impl Ignores {
    /// The ignore file, config or folder that keeps `file` from the formatter of `row`.
    pub fn excluding(
        &self,
        row: &Row,
        file: &Path,
        folders: &[Folder],
        runs: &[Place],
    ) -> Option<PathBuf> {
        let lists = |name, syntax| {
            let read = move |folder| self.list(folder, name, syntax, &Folder::text(folder, name)?);
            folders.iter().filter_map(read)
        };
        let nearest = config_depth(row, folders).filter(|_| !row.inherits_exclusions);
        let configs = nearest.map_or(folders, |depth| &folders[depth..=depth]);
        let by_git = excluding(&lists(".gitignore", Syntax::Gitignore).collect::<Vec<_>>(), file);
        let by_configs = || {
            row.exclusions.iter().find_map(|exclusion| match *exclusion {
                // Any of these folders may be the one in which the project runs its formatter.
                Exclusion::File(name, syntax) => {
                    lists(name, syntax).find_map(|list| excluding(&[list], file))
                }
                Exclusion::Keys { files, keys, syntax } => configs.iter().find_map(|folder| {
                    let name = files.split(' ').find(|name| folder.has(name))?;
                    let patterns = patterns(folder, name, keys);
                    self.excludes(folder, name, &patterns, syntax, file)
                        .then(|| folder.path.join(name))
                }),
                Exclusion::Options(..) | Exclusion::NamedFile(..) => None,
                Exclusion::Folders(names) => below_root(folders)
                    .find(|folder| names.split(' ').any(|name| folder.path.ends_with(name)))
                    .map(|folder| folder.path.clone()),
            })
        };
        by_git
            .or_else(|| by_hooks(runs, file))
            .or_else(by_configs)
            .or_else(|| self.by_commands(row, runs, file))
    }

    /// What one command excludes is left, unless another formats it.
    fn by_commands(&self, row: &Row, runs: &[Place], file: &Path) -> Option<PathBuf> {
        let source = |(folder, name, run): &Place| {
            row.exclusions.iter().find_map(|exclusion| match *exclusion {
                Exclusion::Options(options, syntax) => {
                    let values = options.split(' ').flat_map(|it| run.values(it)).collect();
                    self.excludes(folder, name, &split_lists(values, syntax), syntax, file)
                        .then(|| folder.path.join(name))
                }
                Exclusion::NamedFile(option, syntax) => run
                    .values(option)
                    .iter()
                    .map(|value| real_path(&folder.path.join(value)))
                    .find(|path| self.is_listed(path, syntax, folder, file)),
                _ => None,
            })
        };
        let found = runs.iter().find_map(|it| source(it).filter(|_| it.2.reaches(it.0, file)))?;
        let formats = |it: &Place| source(it).is_none() && it.2.surely_names(it.0, file);
        (!runs.iter().any(formats)).then_some(found)
    }

    /// The patterns apply to the path from their own file, which may begin with `..`.
    fn is_listed(&self, list: &Path, syntax: Syntax, folder: &Folder, file: &Path) -> bool {
        let text = read_file(list).unwrap_or_default();
        let path = list.ancestors().skip(1).enumerate().find_map(|(ups, above)| {
            Some(Path::new(&"../".repeat(ups)).join(file.strip_prefix(above).ok()?))
        });
        let list = self.list(folder, "", syntax, &String::from_utf8_lossy(&text));
        list.zip(path).is_some_and(|(list, path)| {
            let mut paths = path.ancestors().filter(|it| it.file_name().is_some());
            paths.any(|it| list.globs.matched(it, it != path).is_ignore())
        })
    }

    fn excludes(
        &self,
        folder: &Folder,
        name: &'static str,
        patterns: &[String],
        syntax: Syntax,
        file: &Path,
    ) -> bool {
        let Ok(relative) = file.strip_prefix(&folder.path) else { return false };
        if syntax == Syntax::Regex {
            let path = format!("/{}", relative.to_string_lossy().replace(MAIN_SEPARATOR, "/"));
            // A pattern that cannot be read excludes the file, which is the safe mistake.
            return patterns.iter().any(|pattern| python_finds(pattern, &path).unwrap_or(true));
        }
        self.list(folder, name, syntax, &patterns.join("\n")).is_some_and(|list| match syntax {
            Syntax::Includes => {
                !list.globs.matched_path_or_any_parents(relative, false).is_ignore()
            }
            _ => excluding(&[list], file).is_some(),
        })
    }

    fn list<'a>(
        &self,
        folder: &'a Folder,
        name: &'static str,
        syntax: Syntax,
        text: &str,
    ) -> Option<List<'a>> {
        if text.is_empty() {
            return None;
        }
        let mut compiled = self.compiled.lock();
        if compiled.len() > MAX_COMPILED {
            compiled.clear();
        }
        let globs = compiled
            .entry((syntax, text.to_owned()))
            .or_insert_with(|| Arc::new(compile(syntax, text)));
        Some(List { folder, name, globs: Arc::clone(globs) })
    }
}

/// The pre-commit config whose hooks for the formatter all pass over `file`. Hooks that merely do
/// not select it give way to a script that names it.
fn by_hooks(runs: &[Place], file: &Path) -> Option<PathBuf> {
    let hooks = || runs.iter().filter(|(_, _, run)| matches!(run.reach, Reach::Hook(_)));
    let (home, ..) = hooks().next()?;
    let is_left = !hooks().any(|(folder, _, hook)| hook.reaches(folder, file))
        && (hooks().any(|(folder, _, hook)| hook.excludes(folder, file))
            || !runs.iter().any(|(folder, _, run)| run.names(folder, file) == Some(true)));
    is_left.then(|| home.path.join(HOOKS))
}

/// As git decides: from the top down, the nearest list that has a say on a folder or the file.
fn excluding(lists: &[List], file: &Path) -> Option<PathBuf> {
    file.ancestors().find_map(|path| {
        let (list, verdict) = lists.iter().find_map(|list| {
            let relative = path.strip_prefix(&list.folder.path).ok().filter(|it| it != &"")?;
            let verdict = list.globs.matched(relative, path != file);
            (!verdict.is_none()).then_some((list, verdict))
        })?;
        verdict.is_ignore().then(|| list.folder.path.join(list.name))
    })
}

fn patterns(folder: &Folder, name: &'static str, keys: &str) -> Vec<String> {
    let values = keys.split(' ').filter_map(|key| folder.value(name, key));
    let items = values.flat_map(|value| match value {
        Value::Array(items) => items,
        single => vec![single],
    });
    items.filter_map(|item| Some(item.as_str()?.to_owned())).filter(|it| !it.is_empty()).collect()
}

/// Ruff and Deno take lists with commas. A regex or a glob with braces has commas of its own.
fn split_lists(values: Vec<String>, syntax: Syntax) -> Vec<String> {
    let is_list = |value: &str| syntax != Syntax::Regex && !value.contains('{');
    values.into_iter().map(|it| if is_list(&it) { it.replace(',', "\n") } else { it }).collect()
}

fn ignored_sections(editorconfig: &str) -> String {
    let mut section = "";
    let globs = editorconfig.lines().map(str::trim).filter_map(|line| {
        section = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(section);
        let (_, value) = line.split_once('=').filter(|(key, _)| key.trim() == "ignore")?;
        Some(format!("{}{section}\n", if value.trim() == "true" { "" } else { "!" }))
    });
    globs.collect()
}

fn compile(syntax: Syntax, text: &str) -> Gitignore {
    if syntax == Syntax::EditorConfig {
        return compile(Syntax::Gitignore, &ignored_sections(text));
    }
    let mut builder = GitignoreBuilder::new(".");
    let _ = builder.case_insensitive(syntax == Syntax::Caseless);
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let glob = line.trim_start_matches('!');
        let negation = if (glob != line) != (syntax == Syntax::Negated) { "!" } else { "" };
        let is_anchored = matches!(syntax, Syntax::Anchored | Syntax::Includes | Syntax::Negated);
        let anchor = if glob.starts_with("./") || (is_anchored && !glob.starts_with('/')) {
            "/"
        } else {
            ""
        };
        // As in git, a pattern that is not valid matches nothing.
        let _ =
            builder.add_line(None, &format!("{negation}{anchor}{}", glob.trim_start_matches("./")));
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
