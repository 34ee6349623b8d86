//! The working directory as a command sees it: trusted, with Pi's settings.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toolrail_process::Cancel;
use toolrail_project::{Notices, Project};
use toolrail_settings::{Block, Files};

use super::tell;
use crate::settings::expand_home;

pub struct Here {
    pub project: Project,
    pub files: Files,
}

impl Here {
    pub fn read() -> Result<Self> {
        let cwd = env::current_dir().context("cannot read the working directory")?;
        let project = Project { notices: Notices::to(tell), ..Project::new(&cwd) };
        let files = Files::read(&agent_dir(), Some(&project.cwd.join(".pi")));
        Ok(Self { project, files })
    }

    /// One block of the settings. The person is told what is wrong with it.
    pub fn settings<T: Block>(&self) -> T {
        let loaded = self.files.load();
        for problem in self.files.problems().into_iter().chain(loaded.problems) {
            self.project.notices.once(&problem, &problem);
        }
        loaded.value
    }
}

/// A token that Ctrl-C or a termination signal raises, so that children are stopped in order.
/// A second signal ends the process at once.
pub fn cancel_on_signal() -> Result<Cancel> {
    let cancel = Cancel::default();
    let raised = cancel.clone();
    ctrlc::set_handler(move || {
        if raised.is_cancelled() {
            toolrail_process::kill_all();
            std::process::exit(130);
        }
        raised.cancel();
    })?;
    Ok(cancel)
}

fn agent_dir() -> PathBuf {
    let chosen = env::var_os("PI_CODING_AGENT_DIR").filter(|dir| !dir.is_empty());
    expand_home(&chosen.map_or_else(|| Path::new("~").join(".pi").join("agent"), PathBuf::from))
}
