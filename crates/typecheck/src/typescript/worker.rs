//! TypeScript 5 and 6, loaded into a Node worker.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;
use toolrail_process::Limit;
use toolrail_rpc::Connection;

use super::config::Parsed;
use crate::change::Text;
use crate::language::{Compiler, Config, Diagnostic, Program, Result};

const SOURCE: &str = include_str!("../../workers/typescript.cjs");

pub struct Worker(Connection);

impl Worker {
    pub fn spawn(node: &Path, folder: &Path) -> io::Result<Connection> {
        let mut node = Command::new(node);
        // Each check makes a short-lived checker, which a larger young heap collects cheaply.
        // Left alone, the old heap would fill up with dead ones to several times its live size.
        node.args(["--min-semi-space-size=16", "--max-semi-space-size=32"])
            .arg("--heap-growing-percent=75")
            .current_dir(folder.parent().unwrap_or(folder));
        Connection::node_worker(&mut node, SOURCE)
    }

    pub fn new(connection: Connection, library: &Path) -> Result<Self> {
        connection.notify("use", library)?;
        Ok(Self(connection))
    }
}

impl Compiler for Worker {
    fn set_texts(&mut self, texts: &[(&Path, &Text)], _: &Limit) -> Result<()> {
        let texts: Vec<_> = texts.iter().map(|(path, text)| (path, text.as_deref())).collect();
        Ok(self.0.notify("setTexts", texts)?)
    }

    fn reread(&mut self, files: &[PathBuf], _: &Limit) -> Result<()> {
        Ok(self.0.notify("reread", files)?)
    }

    fn describe(&mut self, config: &Path, limit: &Limit) -> Result<Config> {
        Ok(self.0.request::<Parsed>("describe", config, limit)?.into_config(config))
    }

    fn load(&mut self, config: &Path, limit: &Limit) -> Result<Program> {
        Ok(self.0.request("load", config, limit)?)
    }

    fn check(&mut self, config: &Path, files: &[&Path], limit: &Limit) -> Result<Vec<Diagnostic>> {
        Ok(self.0.request("check", json!({ "config": config, "files": files }), limit)?)
    }

    fn interface(&mut self, config: &Path, file: &Path, limit: &Limit) -> Result<Option<String>> {
        Ok(self.0.request("declarations", json!({ "config": config, "file": file }), limit)?)
    }
}
