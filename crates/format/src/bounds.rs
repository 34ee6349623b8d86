//! Where formatting stops: excluded files, the edge of the project, and the top of a search.

use std::env;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use toolrail_project::{Project, git, real_path};

use crate::settings::Exclusion;

/// What a tool writes, and nobody keeps tidy by hand.
const ALWAYS_EXCLUDED: [&str; 8] = [
    ".git",
    "node_modules",
    ".venv",
    "*.min.js",
    "*.min.css",
    "package-lock.json",
    "npm-shrinkwrap.json",
    "pnpm-lock.yaml",
];

#[derive(Clone, Debug)]
pub struct Bounds {
    project: Project,
    /// The repository around the working directory, else that directory.
    top: PathBuf,
    home: Option<PathBuf>,
    exclusions: Arc<Gitignore>,
}

impl Bounds {
    pub fn new(project: &Project, exclude: &[Exclusion]) -> Self {
        let mut builder = GitignoreBuilder::new(".");
        for line in ALWAYS_EXCLUDED.into_iter().chain(exclude.iter().map(Exclusion::as_str)) {
            // Each line was checked with the settings.
            let _ = builder.add_line(None, line);
        }
        Self {
            project: project.clone(),
            top: git::root(&project.cwd).unwrap_or_else(|| project.cwd.clone()),
            home: env::home_dir().map(|home| real_path(&home)),
            exclusions: Arc::new(builder.build().unwrap_or_else(|_| Gitignore::empty())),
        }
    }

    /// The pattern that excludes `path`.
    pub fn exclusion(&self, path: &Path, is_folder: bool) -> Option<&str> {
        // On another drive the shown path is absolute, which the matcher refuses.
        let relative: PathBuf = Path::new(&self.project.display(path))
            .components()
            .filter(|part| matches!(part, Component::Normal(_) | Component::ParentDir))
            .collect();
        let found = self.exclusions.matched_path_or_any_parents(relative, is_folder);
        found.inner().filter(|_| found.is_ignore()).map(|glob| glob.original())
    }

    pub fn is_in_project(&self, path: &Path) -> bool {
        path.starts_with(&self.top)
    }

    /// The folders above `file`, nearest first, up to the top of its repository. The home folder
    /// counts only as the working directory: what lies about there belongs to no project.
    pub fn folders_above<'a>(&self, file: &'a Path) -> Vec<&'a Path> {
        let mut folders = Vec::new();
        for folder in file.ancestors().skip(1) {
            let is_home = self.home.as_deref() == Some(folder);
            if !is_home || folder == self.project.cwd {
                folders.push(folder);
            }
            if is_home || folder.join(".git").exists() {
                break;
            }
        }
        folders
    }
}
