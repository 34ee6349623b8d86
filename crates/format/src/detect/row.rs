//! The columns of the formatter table.

use super::folder::Folder;

/// All that toolrail knows about one formatter. Lists of names are separated by spaces.
#[derive(Debug)]
pub(super) struct Row {
    /// Its name in reports and settings, and the name of its program.
    pub id: &'static str,
    pub languages: &'static [Language],
    /// The commands and the IDs of pre-commit hooks that run it, separated by `|`.
    pub command: &'static str,
    /// Its options that set a style, each as `key=option=…`, where the first is also the config's
    /// name for it. `config` is the option that names a config file.
    pub style: &'static str,
    /// The ESLint configs whose `prettier/prettier` rule can give it such options.
    pub eslint_configs: &'static str,
    /// In each folder, the first sign that is there counts.
    pub signs: &'static [Sign],
    /// What it would skip in a run over the project, though not always on stdin.
    pub exclusions: &'static [Exclusion],
    /// Whether the exclusions of a config hold below a nearer config, as in a workspace.
    pub inherits_exclusions: bool,
    pub npm: Option<Npm>,
    /// Whether these folders can make it run their code, so that even a copy on `PATH` needs trust.
    pub loads_code: fn(&[Folder]) -> bool,
    /// Arguments that make it read stdin. `$FILE` is the path, and `$EXTENSION` its extension.
    pub args: &'static [&'static str],
    /// More arguments, which depend on the folders above the file.
    pub project_args: fn(&[Folder]) -> Vec<String>,
    pub environment: &'static [(&'static str, &'static str)],
    /// Whether it must run in the file's folder, and not in that of its config.
    pub runs_beside_file: bool,
    pub warm: Option<Warm>,
    /// Patterns in the message of a failed run, and what each means. The first match counts.
    pub complaints: &'static [(&'static str, Complaint)],
    pub quirk: Option<Quirk>,
}

impl Row {
    /// The columns that most rows leave empty.
    pub const PLAIN: Self = Self {
        id: "",
        languages: &[],
        command: "",
        style: "",
        eslint_configs: "",
        signs: &[],
        exclusions: &[],
        inherits_exclusions: false,
        npm: None,
        loads_code: |_| false,
        args: &[],
        project_args: |_| Vec::new(),
        environment: &[],
        runs_beside_file: false,
        warm: None,
        complaints: &[],
        quirk: None,
    };

    /// The names of the files that can hold its settings.
    pub fn config_files(&self) -> impl Iterator<Item = &'static str> {
        self.signs.iter().filter(|sign| sign.is_config()).flat_map(|sign| sign.files.split(' '))
    }
}

/// Files that a formatter handles: whole names, endings that start with a dot, or `*` for any.
#[derive(Debug)]
pub(super) struct Language {
    pub files: &'static str,
    /// A pattern that must be in the formatter's config, such as the name of a plugin.
    pub needs: Option<&'static str>,
    /// False where it depends on the version or on settings that are not read here.
    pub certain: bool,
}

impl Language {
    pub const fn always(files: &'static str) -> Self {
        Self { files, needs: None, certain: true }
    }

    pub const fn perhaps(files: &'static str) -> Self {
        Self { files, needs: None, certain: false }
    }

    pub const fn with(self, pattern: &'static str) -> Self {
        Self { needs: Some(pattern), ..self }
    }

    pub fn covers(&self, name: &str) -> bool {
        let matches = |entry: &str| entry.starts_with('.') && name.ends_with(entry);
        self.files.split(' ').any(|entry| entry == "*" || entry == name || matches(entry))
    }
}

/// How much a sign says for a formatter, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// The project does not format with it.
    Against,
    /// It is set up, but may not know this kind of file.
    Perhaps,
    /// A tool that also lints is there, with no word on formatting.
    Present,
    /// Such a tool has a config that is not only about linting.
    Configured,
    /// A tool that only formats is a dependency.
    Dependency,
    /// The project formats with it.
    Formats,
}

/// A piece of evidence to look for in any of `files`.
#[derive(Debug)]
pub(super) struct Sign {
    pub files: &'static str,
    pub test: Test,
    pub weight: Weight,
}

#[derive(Debug)]
pub(super) enum Test {
    Exists,
    /// The file has this dotted key.
    Key(&'static str),
    /// The dotted key has this value.
    Flag(&'static str, bool),
    /// The text matches this pattern.
    Text(&'static str),
    /// The manifest depends on this package.
    Dependency(&'static str),
    /// A script, recipe or hook runs the row's `command`.
    Runs,
    /// One runs any of these commands.
    Command(&'static str),
}

impl Sign {
    pub const fn new(weight: Weight, files: &'static str, test: Test) -> Self {
        Self { files, test, weight }
    }

    /// Whether the file is one that the formatter itself reads.
    pub fn is_config(&self) -> bool {
        self.weight != Weight::Against
            && matches!(self.test, Test::Exists | Test::Key(_) | Test::Flag(..) | Test::Text(_))
    }
}

/// Where a project lists the files that a formatter must leave.
#[derive(Debug)]
pub(super) enum Exclusion {
    /// A file of patterns, in any folder above.
    File(&'static str, Syntax),
    /// These dotted keys of the formatter's config files.
    Keys { files: &'static str, keys: &'static str, syntax: Syntax },
    /// The values of these long options in a command that runs it. `!` stands for negated globs.
    Options(&'static str, Syntax),
    /// The file of patterns that such a command names with this option.
    NamedFile(&'static str, Syntax),
    /// Folders of these names.
    Folders(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Syntax {
    Gitignore,
    /// As `Gitignore`, in any letter case.
    Caseless,
    /// Globs that start at the folder of their file.
    Anchored,
    /// Anchored globs, of which a file must match one.
    Includes,
    /// Anchored globs, of which those with a `!` exclude.
    Negated,
    /// The sections of an `.editorconfig` that set `ignore`.
    EditorConfig,
    /// A verbose Python regex on the path.
    Regex,
}

/// How a formatter is published on npm.
#[derive(Debug)]
pub(super) struct Npm {
    pub package: &'static str,
    /// Its program in the package for this platform, `$OS` and `$ARCH` spelled as in Node. A build
    /// for musl comes last. Without any, the package's own script is the program.
    pub natives: &'static [&'static str],
}

/// How a formatter is kept running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Warm {
    PrettierWorker,
    LanguageServer,
}

/// What a formatter's error message means.
#[derive(Clone, Copy, Debug)]
pub(super) enum Complaint {
    /// It does not format this file.
    Declined,
    /// It lacks something that only the person can supply, as said here.
    Lacks(&'static str),
    /// Its config is at fault, in words that could pass for a syntax error.
    Config,
    SyntaxError,
}

/// A way in which a successful run's output is not the formatted text.
#[derive(Clone, Copy, Debug)]
pub(super) enum Quirk {
    /// It prints nothing for a file that it ignores.
    SilentWhenIgnoring,
    /// Some versions treat stdout as a terminal, and print `√` for `✔`.
    ReplacesSymbols,
}
