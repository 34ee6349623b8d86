//! A project with a formatter on it, and short ways to define one.

use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};
use toolrail_format::{FormatSettings, Formatter, Report};
use toolrail_process::Cancel;
use toolrail_project::{Before, Edit, Project};
use toolrail_testkit::Sandbox;

pub const POINTER: &str =
    "\n\nFor diagnosis, read the toolrail troubleshooting Skill at /skill/SKILL.md.";
pub const UPPERCASE: &str = r#"text=$(tr a-z A-Z < "$1"); echo "$text" > "$1""#;

pub struct Rig {
    pub dir: Sandbox,
    pub project: Project,
    pub formatter: Formatter,
}

impl Rig {
    /// An empty folder with these formatters.
    pub fn with(formatters: Value) -> Self {
        Self::new(Sandbox::with(&[]), json!({ "formatters": formatters }))
    }

    pub fn new(dir: Sandbox, settings: Value) -> Self {
        let project = Project::new(dir.root());
        Self::in_project(dir, project, settings)
    }

    pub fn in_project(dir: Sandbox, project: Project, settings: Value) -> Self {
        let settings: FormatSettings = serde_json::from_value(settings).unwrap();
        let formatter = Formatter::new(settings, project.clone(), Some("/skill/SKILL.md".into()));
        Self { dir, project, formatter }
    }

    /// Writes a file as an agent would, without formatting it yet.
    pub fn edit(&self, name: &str, text: impl AsRef<[u8]>) -> Edit {
        let before = Before::read(&self.dir.path(name));
        Edit { path: self.dir.write(name, text), before }
    }

    pub fn format(&self, edits: &[Edit]) -> Report {
        self.formatter.format(edits, &Cancel::default())
    }

    /// Writes a file and formats it. Returns the report, with `ROOT` for the project's folder.
    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> String {
        self.write_all(&[(name, text)])
    }

    pub fn write_all(&self, files: &[(&str, impl AsRef<[u8]>)]) -> String {
        let edits: Vec<Edit> = files.iter().map(|(name, text)| self.edit(name, text)).collect();
        self.shown(&self.format(&edits).text)
    }

    pub fn shown(&self, text: &str) -> String {
        text.replace(self.dir.root().to_str().unwrap(), "ROOT")
    }

    pub fn read(&self, name: &str) -> String {
        self.shown(&self.dir.read(name))
    }

    pub fn notices(&self) -> Vec<String> {
        self.project.notices.said().iter().map(|text| self.shown(text)).collect()
    }

    pub fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.dir.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }

    pub fn wait_for(&self, name: &str) {
        let started = Instant::now();
        while !self.dir.path(name).exists() {
            assert!(started.elapsed() < Duration::from_secs(60), "{name} never appeared");
            thread::sleep(Duration::from_millis(5));
        }
    }
}

/// A formatter for `.txt` that runs `script` with the file as `$1`.
pub fn sh(script: &str) -> Value {
    json!({ "command": "sh", "args": ["-c", script, "sh", "$FILE"], "files": { "extensions": [".txt"] } })
}

/// A formatter for `.txt` that runs `script` once for each root.
pub fn workspace(script: &str) -> Value {
    and(sh(""), json!({ "args": ["-c", script] }))
}

/// A formatter for `.txt` that runs `script` from stdin to stdout.
pub fn filter(script: &str) -> Value {
    and(workspace(script), json!({ "stdin": true }))
}

/// `definition` with more fields.
pub fn and(mut definition: Value, fields: Value) -> Value {
    definition.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    definition
}

/// One of the real formatters, for files that end in `extension`.
pub fn real(name: &str, args: &[&str], extension: &str) -> Value {
    let folder = if name == "ruff" { "bin" } else { "node_modules/.bin" };
    let command = toolrail_testkit::tool(&format!("formatters/{folder}/{name}"));
    json!({ "command": command, "args": args, "files": { "extensions": [extension] } })
}
