//! What every job knows about where it runs: the folder, how far it is trusted, its git
//! repository, the edits made in it, and the way to the person.

mod edit;
pub mod git;
mod notices;
mod trust;

use std::path::{Path, PathBuf};

pub use edit::{Before, Edit, MAX_FILE_BYTES, read_file};
pub use notices::Notices;
pub use trust::Trust;

/// The place that a job works in. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Project {
    /// The host's working directory, with links resolved. Reports give paths relative to it.
    pub cwd: PathBuf,
    /// How far the person trusts the folder.
    pub trust: Trust,
    /// The Node that runs workers.
    pub node: PathBuf,
    /// Where messages for the person go. The model never sees them.
    pub notices: Notices,
}

impl Project {
    /// A trusted project that uses the Node on `PATH` and keeps its notices.
    pub fn new(cwd: &Path) -> Self {
        Self {
            cwd: real_path(cwd),
            trust: Trust::Granted,
            node: "node".into(),
            notices: Notices::default(),
        }
    }

    /// `path` as reports show it: relative to [`Project::cwd`], with forward slashes.
    pub fn display(&self, path: &Path) -> String {
        let relative = pathdiff::diff_paths(path, &self.cwd).unwrap_or_else(|| path.to_owned());
        relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

/// `path` with links resolved as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => real_path(parent).join(name),
        _ => path.to_owned(),
    })
}

/// The nearest existing `relative` path in `dir` or above it, as Node finds `node_modules/NAME`.
pub fn find_up(dir: &Path, relative: impl AsRef<Path>) -> Option<PathBuf> {
    dir.ancestors().map(|ancestor| ancestor.join(&relative)).find(|path| path.exists())
}
