//! Whether a program that came with the project may run.

use std::path::Path;

use crate::{Project, git, real_path};

const INSTALL_FOLDERS: [&str; 2] = ["node_modules", ".venv"];

/// How far the person trusts a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// They said no, or could not be asked.
    Denied,
    /// The host had nothing to ask about, so they never said yes.
    Unasked,
    /// They said yes.
    Granted,
}

impl Project {
    /// Whether the project's own `tool` (a program, or a file of its package) may run, together
    /// with the config scripts that it loads.
    ///
    /// In a folder that nobody was asked about, it may only if the person installed it. That takes
    /// a call to git, so keep the answer while the tool is warm.
    pub fn may_run(&self, tool: &Path) -> bool {
        match self.trust {
            Trust::Denied => false,
            Trust::Granted => true,
            Trust::Unasked => {
                // Both ends of a link count: a repository can commit the link or its target.
                let target = real_path(tool);
                let root = git::root(&self.cwd).unwrap_or_else(|| self.cwd.clone());
                let needs_own_check = target != tool && target.starts_with(root);
                is_installed(tool) && (!needs_own_check || is_installed(&target))
            }
        }
    }
}

fn is_installed(path: &Path) -> bool {
    let is_install_folder = |dir: &&Path| INSTALL_FOLDERS.iter().any(|name| dir.ends_with(name));
    // A committed link or submodule on the way would bring the tool with it.
    path.ancestors()
        .filter(is_install_folder)
        .last()
        .is_some_and(|folder| !git::brings(folder, path))
}
