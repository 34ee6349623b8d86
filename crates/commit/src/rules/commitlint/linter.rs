//! The project's own commitlint, for a config that has to be run.
//!
//! It lives for one verdict. Commits are rare, and a kept one could miss a change in any of the
//! modules that the config loads.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use serde_json::json;
use toolrail_process::Limit;
use toolrail_project::{Project, Trust, find_up, git, real_path};
use toolrail_rpc::Connection;

use crate::git::Subject;
use crate::rules::{Fault, Problem, rule};

const WORKER: &str = include_str!("../../../workers/commitlint.cjs");
const MANIFESTS: [&str; 2] =
    ["node_modules/@commitlint/cli/package.json", "node_modules/commitlint/package.json"];

pub struct Linter {
    connection: Connection,
    limit: Limit,
    /// The types that the config allows. Empty if any will do.
    pub types: Vec<String>,
}

#[derive(Deserialize)]
struct Broken {
    name: String,
    message: String,
}

impl Linter {
    /// The manifest of the commitlint that may run `config`, or why there is none.
    pub fn locate(project: &Project, root: &Path, config: &Path) -> Result<PathBuf, String> {
        // Another repository's commitlint is no reason to run this one's config.
        let root =
            &git::main_root(root).filter(|main| root.starts_with(main)).unwrap_or(root.into());
        let found = MANIFESTS
            .iter()
            .find_map(|manifest| find_up(config, manifest).filter(|path| path.starts_with(root)));
        let manifest =
            found.ok_or("it takes commitlint to read them, and that is not installed.")?;
        // The person's yes was for their project, not for wherever a command goes.
        let is_elsewhere = !project.cwd.starts_with(root);
        let trust = if is_elsewhere && project.trust == Trust::Granted {
            Trust::Unasked
        } else {
            project.trust
        };
        if !(Project { trust, ..project.clone() }).may_run(&manifest) {
            return Err("reading them would run code from a project that is not trusted.".into());
        }
        Ok(real_path(&manifest))
    }

    pub fn start(
        project: &Project,
        root: &Path,
        config: &Path,
        limit: &Limit,
    ) -> Result<Self, String> {
        let manifest = Self::locate(project, root, config)?;
        let mut node = Command::new(&project.node);
        node.current_dir(config.parent().unwrap_or(root));
        let connection = Connection::node_worker(&mut node, WORKER)
            .map_err(|error| format!("Node did not start: {error}"))?;
        let paths =
            json!({ "manifest": manifest.to_string_lossy(), "config": config.to_string_lossy() });
        let types = connection.request("load", paths, limit).map_err(failure)?;
        Ok(Self { connection, limit: limit.clone(), types })
    }

    pub fn lint(&self, subject: &Subject) -> Result<Vec<Fault>, String> {
        let message = format!("{}\n{}", subject.text, subject.body);
        let broken: Vec<Broken> =
            self.connection.request("lint", message, &self.limit).map_err(failure)?;
        let of_subject = broken.into_iter().filter(|broken| rule::field_of(&broken.name).is_some());
        Ok(of_subject
            .map(|broken| Fault { rule: broken.name, problem: Problem::Said(broken.message) })
            .collect())
    }
}

fn failure(error: toolrail_rpc::Error) -> String {
    format!("commitlint failed: {}", error.to_string().lines().next().unwrap_or_default())
}
