use std::process::Command;

use serde_json::{Value, json};
use toolrail_commit::{Judge, Objection};
use toolrail_process::Cancel;
use toolrail_project::Project;
use toolrail_testkit::{Sandbox, tool};

pub const GOOD: &str = "fix: keep the flag";
pub const BAD: &str = "Kept the flag";

pub struct Repo {
    pub sandbox: Sandbox,
    pub project: Project,
    pub settings: Value,
}

impl Repo {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Sandbox::repository(files);
        Self { project: Project::new(sandbox.root()), sandbox, settings: json!({}) }
    }

    pub fn new() -> Self {
        Self::with(&[("old.txt", "Old text\n"), ("app/old.txt", "docs: in app\n")])
    }

    pub fn set(self, settings: Value) -> Self {
        Self { settings, ..self }
    }

    pub fn install_commitlint(self) -> Self {
        self.sandbox.link("node_modules", tool("commit/node_modules"));
        self
    }

    pub fn judge(&self) -> Judge {
        Judge::new(serde_json::from_value(self.settings.clone()).unwrap(), self.project.clone())
    }

    pub fn verdict(&self, command: &str) -> Option<Objection> {
        self.judge().judge_command(command, "", &Cancel::default())
    }

    /// The verdict on committing with this message.
    pub fn subject(&self, message: &str) -> Option<Objection> {
        self.verdict(&format!("git commit -m '{}'", message.replace('\'', r"'\''")))
    }

    pub fn notices(&self) -> Vec<String> {
        self.project.notices.said()
    }

    #[track_caller]
    pub fn allows(&self, commands: &[&str]) {
        for command in commands {
            let objection = self.verdict(command);
            assert!(objection.is_none(), "{command}\n{objection:?}");
        }
    }

    #[track_caller]
    pub fn blocks(&self, command: &str, subject: &str) {
        let found = self.verdict(command).map(|objection| objection.subject);
        assert_eq!(found.as_deref(), Some(subject), "{command}");
    }

    /// Each command is allowed with a good subject for its `§`, and blocked with a bad one.
    #[track_caller]
    pub fn reads(&self, commands: &[&str]) {
        for command in commands {
            self.allows(&[&command.replace('§', GOOD)]);
            self.blocks(&command.replace('§', BAD), BAD);
        }
    }

    /// As [`Repo::reads`], and bash and git agree that `§` is the subject.
    #[track_caller]
    pub fn reads_as_git_does(&self, commands: &[&str]) {
        for command in commands {
            self.reads(&[command]);
            let prepare = "echo >>change; git add change; git config user.name test; git config user.email test@example.invalid";
            self.bash(prepare);
            self.bash(&command.replace('§', BAD));
            let subjects = self.bash(
                "git log -1 --format=%B | head -1; git commit -q --allow-empty -m 'chore: next'",
            );
            assert_eq!(subjects.trim_end(), BAD, "git, for {command}");
        }
    }

    fn bash(&self, script: &str) -> String {
        let mut bash = Command::new("bash");
        bash.args(["-c", script]).current_dir(self.sandbox.root());
        bash.env("GIT_CONFIG_GLOBAL", self.sandbox.path(".git/no-global-config"));
        bash.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_EDITOR", "true");
        bash.env("TMPDIR", self.sandbox.path(".git"));
        String::from_utf8(bash.output().unwrap().stdout).unwrap()
    }
}
