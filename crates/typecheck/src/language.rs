//! What the engine needs from a language and from its compiler.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use toolrail_process::{Limit, Stop};
use toolrail_project::Project;

use crate::change::{Change, Text};
use crate::impact::{Outline, Target};

/// One error, as the compiler gives it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// The file that it is in.
    pub file: PathBuf,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in the compiler's own units.
    pub column: usize,
    /// Such as `TS2322`.
    pub code: String,
    /// The headline, then any indented lines that explain it.
    pub message: String,
    /// Whether it comes from the parser.
    pub syntax: bool,
}

impl Diagnostic {
    /// What tells it from the other errors of one text.
    pub fn place(&self) -> (usize, usize, &str) {
        (self.line, self.column, &self.code)
    }
}

/// Why a compiler gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// There is none, or it may not run. Trying again will not help.
    #[error("{0}")]
    Unavailable(String),
    #[error("the compiler failed: {0}")]
    Crashed(String),
    #[error("the compiler did not answer in time and was stopped (typeCheck.timeoutMs)")]
    Hung,
    #[error("the check was cancelled")]
    Cancelled,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        if stop == Stop::TimedOut { Self::Hung } else { Self::Cancelled }
    }
}

impl From<toolrail_rpc::Error> for Failure {
    fn from(error: toolrail_rpc::Error) -> Self {
        match error {
            toolrail_rpc::Error::Stopped(stop) => stop.into(),
            error => Self::Crashed(error.to_string().lines().next().unwrap_or("").to_owned()),
        }
    }
}

/// What a file is to a language, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Source,
    /// Part of a project only if the project asks for it.
    Optional,
    /// Never read, but an import of it is an error unless it exists.
    Asset,
    /// Describes a project.
    Config,
    /// Describes a package.
    Manifest,
}

/// A project's config as the disk holds it.
#[derive(Debug, Default)]
pub struct Config {
    /// The files that it lists.
    pub roots: FxHashSet<PathBuf>,
    /// The configs of the projects that it is built on.
    pub references: Vec<PathBuf>,
    /// Import patterns, each with the places that it stands for. `*` is a wildcard in both.
    pub aliases: Vec<(String, Vec<PathBuf>)>,
    /// Folders that relative imports see as one.
    pub merged_folders: Vec<PathBuf>,
    /// A hash of the settings that decide which globals it has.
    pub globals: u64,
}

/// A loaded project.
#[derive(Debug, Default, Deserialize)]
pub struct Program {
    /// Everything that it reads, less the compiler's own library.
    pub files: FxHashSet<PathBuf>,
    /// Its config and those that it extends.
    pub configs: Vec<PathBuf>,
    /// What is wrong with them.
    pub problems: Vec<Diagnostic>,
    /// The compiler lists only what is on the disk, which did not hold the given texts.
    #[serde(default)]
    pub is_guessed: bool,
}

/// A compiler on the disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Install {
    /// The file that marks it, as the project reaches it. It changes when the compiler does.
    pub manifest: PathBuf,
    /// Its real folder.
    pub folder: PathBuf,
    pub version: String,
}

/// A running compiler. It reads the disk, except for files whose text it was given.
pub trait Compiler {
    /// From now on these files have these texts.
    fn set_texts(&mut self, texts: &[(&Path, &Text)], limit: &Limit) -> Result<()>;

    /// These files, which it was given no text for, came, went or changed on the disk.
    fn reread(&mut self, files: &[PathBuf], limit: &Limit) -> Result<()>;

    /// Whether it reads sources only while it loads a project.
    fn keeps_what_it_read(&self) -> bool {
        true
    }

    /// Reads a config without loading its project.
    fn describe(&mut self, config: &Path, limit: &Limit) -> Result<Config>;

    /// Loads a project. It is empty if its config is missing.
    fn load(&mut self, config: &Path, limit: &Limit) -> Result<Program>;

    /// The errors in some of a loaded project's files.
    fn check(&mut self, config: &Path, files: &[&Path], limit: &Limit) -> Result<Vec<Diagnostic>>;

    /// All that other files can see of `file`, with inferred types spelled out, if it can tell.
    fn interface(&mut self, config: &Path, file: &Path, limit: &Limit) -> Result<Option<String>>;
}

/// The conventions of a language. None of these runs the project's code, except `start`.
pub trait Language: Sync {
    fn name(&self) -> &'static str;

    /// `None` for a file that cannot bear on types.
    fn role(&self, file: &Path) -> Option<Role>;

    /// The names under which a folder's own config is found, best first.
    fn config_names(&self) -> &'static [&'static str];

    /// The name of a package's manifest.
    fn manifest_name(&self) -> &'static str;

    /// The name of the folder that holds installed packages.
    fn packages_folder(&self) -> &'static str;

    fn is_installed(&self, file: &Path) -> bool {
        file.iter().any(|name| name == self.packages_folder())
    }

    /// Whether an edit of `file` is to be checked.
    fn reads(&self, file: &Path) -> bool {
        self.role(file).is_some_and(|role| role != Role::Asset) && !self.is_installed(file)
    }

    /// What an installer changes in that folder. A name that ends in `/` is a folder.
    fn install_marks(&self) -> &'static [&'static str];

    /// The path and text of a config for a file that has none, unless any would be wrong. It is
    /// never written.
    fn default_config(&self, file: &Path) -> Option<(PathBuf, String)>;

    /// Whether the project of `config` might hold a file that it does not list, judged without a
    /// compiler. `sources` are the project's files.
    fn might_hold(&self, config: &Path, file: &Path, sources: &[PathBuf]) -> bool;

    /// The real paths of the configs that `config` extends, directly or not.
    fn bases(&self, config: &Path) -> Vec<PathBuf>;

    /// Whether this change to a manifest can bear on types.
    fn manifest_matters(&self, change: &Change) -> bool;

    /// The name in a package's manifest, and those of the packages that it uses.
    fn package(&self, manifest: &Path) -> (Option<String>, Vec<String>);

    fn outline(&self, file: &Path, text: &str) -> Outline;

    /// The import specifiers in `text`, each once, found without parsing. Some may be none.
    fn specifiers(&self, text: &str) -> Vec<String>;

    /// What an import and the files that it may mean have in common.
    fn stems(&self, file: &Path) -> Vec<PathBuf>;

    /// Whether an import ends in a name that `file` answers to.
    fn may_name(&self, specifier: &str, file: &Path) -> bool {
        self.stems(file).iter().any(|stem| stem.file_name() == Path::new(specifier).file_prefix())
    }

    /// Where an import may lead. `is_known` says whether any file has a stem.
    fn resolve(
        &self,
        importer: &Path,
        specifier: &str,
        configs: &[&Config],
        is_known: &dyn Fn(&Path) -> bool,
    ) -> Target;

    /// If `error` only shows a limit of the compiler, what to tell the person instead.
    fn excuse(&self, error: &Diagnostic, config: &Config) -> Option<&'static str>;

    /// Whether `error` leaves a name without a type, so that no misuse of it shows.
    fn loses_type(&self, error: &Diagnostic) -> bool;

    /// Whether `error` is of a kind that follows when the compiler could not work a type out.
    fn may_follow_from_lost_type(&self, error: &Diagnostic) -> bool;

    /// Whether a config has this problem only when the compiler writes files, as a check never does.
    fn is_about_output(&self, problem: &Diagnostic) -> bool;

    /// The compiler that the files in `folder` use.
    fn locate(&self, folder: &Path) -> Option<Install>;

    /// Starts a compiler, if `project` trusts it.
    fn start(&self, install: &Install, project: &Project) -> Result<Box<dyn Compiler>>;
}
