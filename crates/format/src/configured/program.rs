//! Finding a configured formatter's program, without running one that a stranger brought.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fmt};

use parking_lot::Mutex;
use toolrail_project::{Project, Trust};

use crate::settings::Definition;

const BIN_FOLDERS: [&str; 6] =
    ["node_modules/.bin", ".venv/bin", ".venv/Scripts", "venv/bin", "venv/Scripts", "vendor/bin"];
const MAX_REMEMBERED: usize = 256;

/// Why a formatter has no program.
#[derive(Debug)]
pub enum Unavailable {
    Missing(String),
    Untrusted(PathBuf),
}

impl fmt::Display for Unavailable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing(command) => write!(formatter, "its program `{command}` was not found"),
            Self::Untrusted(path) => {
                write!(formatter, "{} belongs to a project that is not trusted", path.display())
            }
        }
    }
}

/// Looks programs up afresh each time, so one that is installed meanwhile is found.
#[derive(Debug, Default)]
pub struct Programs {
    /// Project programs that may run, as of their last change. Asking again would start git.
    allowed: Mutex<HashSet<(PathBuf, [Option<SystemTime>; 2])>>,
}

impl Programs {
    /// The program to run in `root`. The bin folders of `folders` come before `PATH`.
    pub fn find(
        &self,
        definition: &Definition,
        folders: &[&Path],
        root: &Path,
        project: &Project,
    ) -> Result<PathBuf, Unavailable> {
        let command = Path::new(definition.command.as_str());
        // Each place to look, and whether a project decides what is there.
        let places: Vec<(PathBuf, bool)> = if command.components().count() > 1 {
            vec![(root.join(command), command.is_relative())]
        } else {
            let own =
                folders.iter().flat_map(|folder| BIN_FOLDERS.map(|bin| (folder.join(bin), true)));
            let path = match definition.environment.get("PATH") {
                Some(Some(path)) => path.into(),
                _ => env::var_os("PATH").unwrap_or_default(),
            };
            let on_path = env::split_paths(&path).map(|dir| (root.join(&dir), dir.is_relative()));
            own.chain(on_path).map(|(folder, is_own)| (folder.join(command), is_own)).collect()
        };

        let mut refused = None;
        for (place, is_own) in &places {
            // A file that was named outright is tried even so: the system then says what is wrong.
            let named = || (places.len() == 1 && place.exists()).then(|| place.clone());
            let Some(program) = which::which(place).ok().or_else(named) else { continue };
            if !is_own || self.may_run(&program, project) {
                return Ok(program);
            }
            refused.get_or_insert(program);
        }
        let missing = || Unavailable::Missing(definition.command.as_str().to_owned());
        Err(refused.map_or_else(missing, Unavailable::Untrusted))
    }

    fn may_run(&self, program: &Path, project: &Project) -> bool {
        if project.trust == Trust::Granted {
            return true;
        }
        let changed = [program.symlink_metadata(), program.metadata()]
            .map(|metadata| metadata.and_then(|metadata| metadata.modified()).ok());
        let key = (program.to_owned(), changed);
        if self.allowed.lock().contains(&key) {
            return true;
        }
        let may_run = project.may_run(program);
        if may_run {
            let mut allowed = self.allowed.lock();
            if allowed.len() >= MAX_REMEMBERED {
                allowed.clear();
            }
            allowed.insert(key);
        }
        may_run
    }
}
