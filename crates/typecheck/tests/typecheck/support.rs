//! A project with a compiler, and an agent that works in it.

use std::fs;
use std::path::PathBuf;

use toolrail_process::Cancel;
use toolrail_project::{Before, Edit, Project};
use toolrail_settings::Positive;
use toolrail_testkit::{Sandbox, tool};
use toolrail_typecheck::{Checker, Report, TypeCheckSettings};

/// One version for each way of talking to a compiler.
pub const TRANSPORTS: [&str; 3] = ["5.9", "7.0", "7.1"];
pub const NEWEST: &str = "7.1";
/// A small library keeps the compilers quick.
pub const OPTIONS: &str = r#""strict": true, "lib": ["es2015"], "types": [], "skipLibCheck": true,
    "target": "es2020", "module": "esnext", "moduleResolution": "bundler""#;
pub const BAD: &str = "export const n: number = 'x';\n";
pub const GOOD: &str = "export const n: number = 1;\n";

pub fn config(options: &str, fields: &str) -> String {
    format!(r#"{{ {fields} "compilerOptions": {{ {options} {OPTIONS} }} }}"#)
}

pub fn compiler(version: &str) -> PathBuf {
    tool(&format!("compilers/node_modules/typescript-{version}"))
}

/// Settings under which a check is always waited for.
pub fn patient() -> TypeCheckSettings {
    TypeCheckSettings { wait_ms: 300_000, timeout_ms: Positive(300_000), ..Default::default() }
}

pub struct Agent {
    pub checker: Checker,
    pub project: Project,
    pub folder: Sandbox,
}

impl Agent {
    /// In a repository that has `files`, and a plain `tsconfig.json` unless they bring one.
    pub fn new(version: &str, files: &[(&str, &str)]) -> Self {
        let config = config("", "");
        let folder = Sandbox::repository(&[&[("tsconfig.json", config.as_str())], files].concat());
        folder.link("node_modules/typescript", compiler(version));
        println!("TypeScript {version}");
        Self::at(folder, |_| {})
    }

    pub fn at(folder: Sandbox, adjust: impl FnOnce(&mut Project)) -> Self {
        let mut project = Project::new(folder.root());
        adjust(&mut project);
        Self { checker: Checker::new(patient(), project.clone()), project, folder }
    }

    /// One batch of writes. `None` deletes.
    pub fn batch(&self, files: &[(&str, Option<&str>)]) -> String {
        let paths: Vec<PathBuf> = files.iter().map(|(name, _)| self.folder.path(name)).collect();
        self.checker.before_edit(&paths);
        let edit = |path: PathBuf| Edit { before: Before::read(&path), path };
        let edits: Vec<Edit> = paths.into_iter().map(edit).collect();
        files.iter().for_each(|(name, text)| self.put(name, *text));
        text(self.checker.after_edits(&edits, &Cancel::default()))
    }

    pub fn put(&self, name: &str, text: Option<&str>) {
        match text {
            Some(text) => drop(self.folder.write(name, text)),
            None => fs::remove_file(self.folder.path(name)).unwrap(),
        }
    }

    pub fn write(&self, name: &str, text: &str) -> String {
        self.batch(&[(name, Some(text))])
    }

    pub fn edit(&self, name: &str, from: &str, to: &str) -> String {
        let text = self.folder.read(name);
        assert!(text.contains(from), "{name} lacks {from}");
        self.write(name, &text.replacen(from, to, 1))
    }

    pub fn command<T>(&self, run: impl FnOnce(&Sandbox) -> T) -> String {
        self.checker.before_command();
        run(&self.folder);
        text(self.checker.after_command(&Cancel::default()))
    }

    pub fn notices(&self) -> Vec<String> {
        self.project.notices.said()
    }
}

pub fn text(report: Option<Report>) -> String {
    report.map(|report| report.text).unwrap_or_default()
}

/// The errors that a report lists, each as `file(line,column) code`.
pub fn listed(report: &str) -> Vec<String> {
    let errors = report.lines().filter_map(|line| line.split_once(": error "));
    errors.map(|(place, rest)| format!("{place} {}", rest.split(':').next().unwrap())).collect()
}

#[track_caller]
pub fn assert_lists(report: &str, expected: &[&str]) {
    assert_eq!(listed(report), expected, "{report}");
}
