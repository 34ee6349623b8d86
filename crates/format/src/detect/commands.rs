//! How a project runs a formatter, in scripts, recipes and pre-commit hooks, and on which files.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use globset::{Glob, GlobBuilder};
use serde_json::Value;
use toolrail_project::real_path;

use super::folder::Folder;
use super::pattern::python_finds;
use super::shell;

pub(super) const HOOKS: &str = ".pre-commit-config.yaml";
/// Where projects write down the commands that they run.
pub(super) const COMMAND_FILES: &str =
    "package.json Makefile makefile GNUmakefile justfile Justfile .pre-commit-config.yaml";

/// An extension, and pre-commit's types for it. Its `types` filters pass any other file.
const TYPES: [&str; 16] = [
    "js javascript",
    "mjs javascript",
    "cjs javascript",
    "jsx",
    "ts",
    "tsx",
    "vue",
    "json",
    "css",
    "scss",
    "less",
    "html",
    "yaml",
    "yml yaml",
    "md markdown",
    "mdx",
];

/// One command that runs a formatter.
#[derive(Debug)]
pub(super) struct Run {
    /// What follows the formatter's name, without quotes.
    pub words: Vec<String>,
    pub reach: Reach,
}

/// What says which files it is run on.
#[derive(Debug)]
pub(super) enum Reach {
    /// The paths and globs among its words.
    Operands,
    /// The filters of a hook, and those at the top of its file.
    Hook([Value; 2]),
    Extensions(&'static str),
}

/// A run of the formatter, with the folder and the name of the file that has it.
pub(super) type Place<'a> = (&'a Folder, &'static str, Run);

/// The runs of a row's `command` in all of `folders`, nearest first.
pub(super) fn places<'a>(folders: &'a [Folder], command: &str) -> Vec<Place<'a>> {
    let mut places = Vec::new();
    for folder in folders {
        for name in COMMAND_FILES.split(' ') {
            places.extend(runs(folder, name, command).into_iter().map(|run| (folder, name, run)));
        }
    }
    places
}

/// The runs of a row's `command` in the file `name`.
pub(super) fn runs(folder: &Folder, name: &'static str, command: &str) -> Vec<Run> {
    let Some(text) = folder.text(name).filter(|text| shell::mentions(text, command)) else {
        return Vec::new();
    };
    let calls = |line: &str| shell::calls(line, command);
    let script =
        |line: &str| calls(line).into_iter().map(|words| Run { words, reach: Reach::Operands });
    if name == "package.json" {
        let scripts = folder.value(name, "scripts").unwrap_or_default();
        let scripts = scripts.as_object().into_iter().flat_map(|scripts| scripts.values());
        return scripts.filter_map(Value::as_str).flat_map(script).collect();
    }
    if name != HOOKS {
        let text = text.replace("\r\n", "\n").replace("\\\n", " ");
        return text.lines().filter_map(|line| line.split('#').next()).flat_map(script).collect();
    }
    let config = folder.data(name).unwrap_or_default();
    let top = || ["files", "exclude"].map(|key| (key, config[key].clone())).into_iter().collect();
    let hooks = items(&config["repos"]).flat_map(|repo| items(&repo["hooks"]));
    let hook = |hook: &Value| {
        let call = |key| calls(hook[key].as_str()?).pop();
        let mut words = call("entry").or_else(|| call("id"))?;
        let word = |arg: &Value| arg.as_str().map_or_else(|| arg.to_string(), str::to_owned);
        words.extend(items(&hook["args"]).map(word));
        Some(Run { words, reach: Reach::Hook([hook.clone(), top()]) })
    };
    hooks.filter_map(hook).collect()
}

impl Run {
    /// Whether it may be run on `file`, from `folder`.
    pub fn reaches(&self, folder: &Folder, file: &Path) -> bool {
        match &self.reach {
            Reach::Operands => self.names(folder, file) != Some(false),
            Reach::Hook(_) => !self.excludes(folder, file) && self.selects(folder, file),
            Reach::Extensions(list) => {
                list.split(' ').any(|it| file.extension() == Some(it.as_ref()))
            }
        }
    }

    /// Whether a script has `file` among its paths and globs. None if it has none.
    pub fn names(&self, folder: &Folder, file: &Path) -> Option<bool> {
        let mut previous = "";
        let verdicts = self.words.iter().filter_map(|word| {
            let option = std::mem::replace(&mut previous, word);
            let is_value = option.starts_with('-')
                && !option.contains('=')
                && ["config", "ignore-path", "exclude"].iter().any(|it| option.ends_with(it));
            if is_value || word.starts_with(['-', '!']) {
                None
            } else if is_vague(word) {
                Some(true)
            } else if word.contains(['*', '{', '[']) {
                // The shell expands it to folders too.
                let path = PathBuf::from(relative(folder, file));
                let is_match = |glob: Glob| {
                    let matcher = glob.compile_matcher();
                    path.ancestors().any(|it| matcher.is_match(it))
                };
                let glob = word.trim_start_matches("./").trim_end_matches('/');
                Some(GlobBuilder::new(glob).literal_separator(true).build().map_or(true, is_match))
            } else {
                let path = folder.path.join(word);
                path.exists().then(|| file.starts_with(real_path(&path)))
            }
        });
        verdicts.reduce(|a, b| a || b).filter(|_| matches!(self.reach, Reach::Operands))
    }

    /// As `names`, without the benefit of the doubt.
    pub fn surely_names(&self, folder: &Folder, file: &Path) -> bool {
        !self.words.iter().any(|word| is_vague(word)) && self.names(folder, file) == Some(true)
    }

    /// Whether a hook's `exclude` has `file`. So has one that cannot be read, as the safe mistake.
    pub fn excludes(&self, folder: &Folder, file: &Path) -> bool {
        let finds = |pattern| python_finds(pattern, &relative(folder, file)).unwrap_or(true);
        self.filters().filter_map(|it| it["exclude"].as_str()).any(finds)
    }

    fn selects(&self, folder: &Folder, file: &Path) -> bool {
        let finds = |pattern| python_finds(pattern, &relative(folder, file)).unwrap_or(false);
        let types =
            TYPES.iter().find(|it| it.split(' ').next().map(AsRef::as_ref) == file.extension());
        let has_type = |filter: &Value| {
            let Some(types) = types else { return true };
            let is =
                |wanted: &Value| types.split(' ').chain(["file", "text"]).any(|it| wanted == it);
            items(&filter["types"]).all(is)
                && (items(&filter["types_or"]).any(is) || filter["types_or"][0].is_null())
                && !items(&filter["exclude_types"]).any(is)
        };
        self.filters().all(|it| it["files"].as_str().is_none_or(finds) && has_type(it))
    }

    /// A hook that is passed no files is only set off by them.
    fn filters(&self) -> impl Iterator<Item = &Value> {
        match &self.reach {
            Reach::Hook(filters) if filters[0]["pass_filenames"] != false => filters.iter(),
            _ => [].iter(),
        }
    }

    /// What it gives to the long option `name`, or for `!`, the globs that start with that.
    pub fn values(&self, name: &str) -> Vec<String> {
        let value = |(at, word): (usize, &String)| match name {
            "!" => word.strip_prefix('!').map(str::to_owned),
            _ => match word.strip_prefix("--")?.strip_prefix(name)? {
                "" => self.words.get(at + 1).cloned(),
                rest => rest.strip_prefix(['=', ' ']).map(str::to_owned),
            },
        };
        self.words.iter().enumerate().filter_map(value).collect()
    }
}

/// A variable or an extended glob, which may stand for any file.
fn is_vague(word: &str) -> bool {
    shell::is_variable(word) || word.contains('(')
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn relative(folder: &Folder, file: &Path) -> String {
    let path = file.strip_prefix(&folder.path).unwrap_or(file);
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
