//! Which copy of a formatter to run, given how far the project is trusted.

use std::collections::HashMap;
use std::env;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use parking_lot::Mutex;
use toolrail_project::{Project, Trust, real_path};

use super::folder::{Folder, top};
use super::locate::{self, Found, Program};
use super::row::Row;

const MAX_VERDICTS: usize = 64;

/// Remembers which of the project's tools may run, since finding out takes a call to git.
#[derive(Debug, Default)]
pub(super) struct Programs {
    verdicts: Mutex<HashMap<(PathBuf, Option<SystemTime>), bool>>,
}

impl Programs {
    /// The project's own copy, or else the person's. The error says why there is none to run.
    pub fn find(
        &self,
        row: &Row,
        folders: &[Folder],
        project: &Project,
    ) -> Result<Program, String> {
        match folders.iter().find_map(|folder| locate::installed_in(folder, row)) {
            Some(own) if self.may_run(&own, project) => Ok(own.program),
            Some(own) => {
                self.elsewhere(row, folders, project).map_err(|_| untrusted(&own.entry, project))
            }
            None => self.elsewhere(row, folders, project),
        }
    }

    fn elsewhere(
        &self,
        row: &Row,
        folders: &[Folder],
        project: &Project,
    ) -> Result<Program, String> {
        // Another version than the manifest's would give another style.
        let entry = match locate::naming_manifest(row, folders) {
            Some(manifest) => locate::in_active_environment(row.id).ok_or_else(|| {
                format!("the version in {} is not installed", project.display(&manifest))
            })?,
            None => which::which_global(row.id)
                .map_err(|_| "it is neither installed in the project nor on PATH")?,
        };
        let found = locate::past_launcher(path::absolute(&entry).unwrap_or(entry), row);
        let top = top(project);
        if is_part_of(&found.entry, &top) || is_part_of(&real_path(&found.entry), &top) {
            if !self.may_run(&found, project) {
                return Err(untrusted(&found.entry, project));
            }
        } else if project.trust != Trust::Granted && (row.loads_code)(folders) {
            return Err(
                "its config can run the project's code, and the project is not trusted".into()
            );
        }
        Ok(found.program)
    }

    fn may_run(&self, found: &Found, project: &Project) -> bool {
        if project.trust != Trust::Unasked {
            return project.may_run(&found.entry);
        }
        let program = &found.program.path;
        let written = program.metadata().and_then(|metadata| metadata.modified()).ok();
        let key = (found.entry.clone(), written);
        if let Some(verdict) = self.verdicts.lock().get(&key) {
            return *verdict;
        }
        let verdict = project.may_run(&found.entry)
            && (program.starts_with(real_path(&found.entry)) || project.may_run(program));
        let mut verdicts = self.verdicts.lock();
        if verdicts.len() >= MAX_VERDICTS {
            verdicts.clear();
        }
        verdicts.insert(key, verdict);
        verdict
    }
}

fn untrusted(entry: &Path, project: &Project) -> String {
    let why = match project.trust {
        Trust::Denied => "the project is not trusted",
        _ => "it came with the project, which you have not said that you trust",
    };
    format!("{} may not run: {why}", project.display(entry))
}

/// A session in the home folder does not make the person's own tools the project's.
fn is_part_of(path: &Path, root: &Path) -> bool {
    path.starts_with(root) && !env::home_dir().is_some_and(|home| home.starts_with(root))
}
