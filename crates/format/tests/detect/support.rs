//! A project with real formatters installed, and a detector for it.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use toolrail_format::detect::{Detector, Failure};
use toolrail_process::Limit;
use toolrail_project::{Notices, Project, Trust};
use toolrail_testkit::{Sandbox, tool};

pub type Files<'a> = &'a [(&'a str, &'a str)];

pub const HOOKS: &str = ".pre-commit-config.yaml";
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Repo {
    pub detector: Detector,
    pub notices: Notices,
    sandbox: Sandbox,
}

impl Deref for Repo {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Repo {
    /// A trusted repository with `files` committed and `tools` (separated by spaces) installed.
    pub fn new(tools: &str, files: Files) -> Self {
        Self::trusted(Trust::Granted, tools, files)
    }

    pub fn trusted(trust: Trust, tools: &str, files: Files) -> Self {
        let sandbox = Sandbox::repository(files);
        for name in tools.split_whitespace() {
            match name {
                "ruff" | "black" | "yapf" | "gofmt" | "clang-format" | "shfmt" => {
                    sandbox.link(
                        &format!(".venv/bin/{name}"),
                        tool(&format!("formatters/bin/{name}")),
                    );
                }
                _ => {
                    let (name, real) = name.split_once('=').unwrap_or((name, name));
                    sandbox.link(&format!("node_modules/{name}"), package(real));
                }
            }
        }
        let project = Project { trust, ..project(sandbox.root()) };
        Self {
            notices: project.notices.clone(),
            detector: Detector::new(project, Vec::new()),
            sandbox,
        }
    }

    /// Writes an executable file.
    pub fn script(&self, name: &str, text: &str) {
        // A file that this process held open could be inherited by another test's child, and a
        // file that is open for writing cannot be run.
        let source = self.write(&format!("{name}.text"), text);
        let mut install = Command::new("install");
        assert!(install.arg(source).arg(self.path(name)).status().expect("install").success());
    }

    /// The ID of the file's formatter, or why there is none.
    pub fn choice(&self, name: &str, text: &str) -> String {
        let detected = self.detector.detect(&self.write(name, text), text);
        detected.map_or_else(|none| none.0, |formatter| formatter.id.into())
    }

    pub fn try_format(&self, name: &str, text: &str, limit: &Limit) -> Result<String, Failure> {
        let file = self.write(name, text);
        let formatter = self.detector.detect(&file, text).expect("a formatter");
        self.detector.format(&formatter, &file, text, limit)
    }

    pub fn format(&self, name: &str, text: &str) -> String {
        self.try_format(name, text, &patient()).expect("a formatted text")
    }

    /// The message of a failed run, and whether it was taken for a syntax error.
    pub fn failure(&self, name: &str, text: &str) -> (String, bool) {
        match self.try_format(name, text, &patient()) {
            Err(Failure::Failed { message, syntax_error, .. }) => (message, syntax_error),
            other => panic!("{name}: {other:?}"),
        }
    }

    /// What the tool's own command line, run at the root, leaves in the file.
    pub fn by_cli(&self, line: &str, name: &str, text: &str) -> String {
        self.write(name, text);
        let mut words = line.split(' ');
        let mut command = match words.next().expect("a program") {
            "cargo" => Command::new("cargo"),
            "node" => {
                let mut node = Command::new(node());
                node.arg(package(words.next().expect("a script")));
                node
            }
            program if program.contains('/') => Command::new(self.path(program)),
            program => Command::new(tool(&format!("formatters/bin/{program}"))),
        };
        command.args(words.map(|word| word.replace("FILE", name))).current_dir(self.root());
        let output = command.output().expect("the tool");
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        self.read(name)
    }
}

/// A pre-commit config with these lines as its hooks.
pub fn hooks(lines: &str) -> String {
    format!("repos:\n- repo: local\n  hooks:\n{lines}\n")
}

pub fn patient() -> Limit {
    Limit::after(PATIENCE)
}

pub fn project(root: &Path) -> Project {
    Project { node: node(), ..Project::new(root) }
}

pub fn package(name: &str) -> PathBuf {
    tool(&format!("formatters/node_modules/{name}"))
}

/// The Node that setup installs where the machine's own is too old for Pi.
fn node() -> PathBuf {
    let installed = tool("").join("node/node_modules/runtime/bin/node");
    if installed.exists() { installed } else { "node".into() }
}

pub fn eventually(what: &str, condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
