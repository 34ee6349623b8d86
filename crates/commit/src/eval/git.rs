//! `git`: its own options, its aliases, and the commands that matter to a commit.

use std::path::Path;
use std::rc::Rc;

use super::state::{Io, State};
use super::{Commit, Outcome, Shell};
use crate::git::commands::{self, Effect};
use crate::git::options::{Message, Options};
use crate::git::{Cleanup, Subject, config};
use crate::text::{HOLE, NAME, is_known};

/// Starting git costs about as much as copying this many bytes.
const QUESTION_COST: usize = 1 << 20;

impl Shell {
    pub(super) fn git(&mut self, arguments: &[&str], state: State, io: &Io) -> Outcome {
        let before = state.git_config.clone();
        let has_overrides = arguments.contains(&"-c");
        let outcome = self.subshell(state, |shell, state| shell.git_options(arguments, state, io));
        outcome.change(|state| {
            if has_overrides {
                state.git_config = before.clone();
            }
        })
    }

    fn git_options(&mut self, mut words: &[&str], mut state: State, io: &Io) -> Outcome {
        loop {
            words = match words {
                ["-C", "", rest @ ..] => rest,
                ["-C", dir, rest @ ..] => {
                    state.process.dir = state.path(dir).map(Rc::from);
                    rest
                }
                ["-c", setting, rest @ ..] => {
                    let (key, value) = setting.split_once('=').unwrap_or((setting, "true"));
                    state.git_config.edit().insert(key.to_lowercase().into(), value.into());
                    rest
                }
                ["--git-dir" | "--work-tree" | "--namespace", _, rest @ ..] => rest,
                [option, rest @ ..] if commands::is_plain_global_option(option) => rest,
                [name, rest @ ..] if !name.starts_with('-') && is_known(name) => {
                    return self.git_command(name, rest, state, io);
                }
                _ => return self.unknown_program(state, io),
            };
        }
    }

    fn git_command(
        &mut self,
        name: &str,
        arguments: &[&str],
        mut state: State,
        io: &Io,
    ) -> Outcome {
        let root = |state: &State| toolrail_project::git::root(state.process.dir.as_ref()?);
        match (name, arguments) {
            ("commit", _) => {
                let subject = Options::read(arguments)
                    .and_then(|options| self.subject(&options, &mut state, io))
                    .filter(|_| state.guesses.is_empty());
                if let Some(subject) = subject.filter(|subject| {
                    self.spend(subject.text.len() + subject.body.len() + size_of::<Commit>())
                }) {
                    let dir = state.process.dir.as_deref().map(Path::to_owned);
                    let is_new = dir.as_ref().is_none_or(|dir| !dir.exists());
                    self.commits.push(Commit {
                        subject,
                        dir: dir.filter(|_| !(is_new && self.has_added_work_tree)),
                        has_new_rules: self.has_new_rules || (is_new && self.has_cloned),
                        segment: self.segment,
                    });
                }
                let last_message = root(&state).map(|root| root.join(".git/COMMIT_EDITMSG"));
                state.files.write(last_message.as_deref(), HOLE);
                return self.unknown_output(state, io);
            }
            ("rev-parse", [question @ ("--show-toplevel" | "--git-dir")]) => {
                let below = if *question == "--git-dir" { "/.git" } else { "" };
                if let Some(root) = root(&state).as_deref().and_then(Path::to_str) {
                    self.print(&format!("{NAME}{root}{below}\n"), &mut state, io);
                    return Outcome::ok(state);
                }
            }
            ("clone" | "submodule", _) => self.has_cloned = true,
            ("worktree", _) => self.has_added_work_tree = true,
            ("config", _) => {
                if let Some((key, value)) = config::change(arguments) {
                    state.git_config.edit().insert(key.to_lowercase().into(), value.into());
                }
            }
            _ => {}
        }
        match commands::effect(name, arguments) {
            Some(_) if arguments.iter().any(|word| word.starts_with("--output")) => {
                self.unknown_program(state, io)
            }
            Some(Effect::KeepsFiles) if arguments.contains(&"--stdin") => {
                self.harmless_program(state, io)
            }
            Some(Effect::KeepsFiles) => self.unknown_output(state, io),
            Some(Effect::ChangesFiles) => {
                match root(&state) {
                    Some(root) => state.files.forget_work_tree(&root),
                    None => state.files.forget_all(),
                }
                self.harmless_program(state, io)
            }
            None => match self.git_setting(&format!("alias.{}", name.to_lowercase()), &state) {
                Some(alias) => {
                    self.step(state, |shell, state| shell.git_alias(&alias, arguments, state, io))
                }
                None => self.unknown_program(state, io),
            },
        }
    }

    fn git_alias(&mut self, alias: &str, arguments: &[&str], mut state: State, io: &Io) -> Outcome {
        self.spend(
            alias.len()
                + arguments.iter().map(|word| word.len() + size_of::<String>()).sum::<usize>(),
        );
        if let Some(script) = alias.strip_prefix('!') {
            state.process = state.process.child(false);
            state.process.dir =
                state.process.dir.and_then(|dir| toolrail_project::git::root(&dir)).map(Rc::from);
            state.process.set_arguments(arguments);
            let appended = if arguments.is_empty() { "" } else { " \"$@\"" };
            return self.source(&[script, appended].concat(), state, io);
        }
        // git expands nothing in an alias, and knows no comments.
        let Some(words) = shlex::split(alias).filter(|_| !alias.contains(" #")) else {
            return self.unknown_program(state, io);
        };
        let words: Vec<&str> =
            words.iter().map(String::as_str).chain(arguments.iter().copied()).collect();
        self.git(&words, state, io)
    }

    fn git_setting(&mut self, key: &str, state: &State) -> Option<String> {
        if let Some(value) = state.git_config.get(key) {
            return Some(value.to_string());
        }
        let dir = state.process.dir.as_ref()?;
        self.spend(QUESTION_COST).then(|| config::get(dir, key))?
    }

    fn subject(&mut self, options: &Options, state: &mut State, io: &Io) -> Option<Subject> {
        if options.edits && self.has_scripted_editor(state) {
            return None;
        }
        let message = match &options.message {
            Message::Paragraphs(paragraphs) => paragraphs.join("\n\n").into(),
            Message::File("-") => state.take_input(io),
            Message::File(name) => self.read_file(name, state, io),
        };
        let mut cleanup = Cleanup::Whitespace;
        if Cleanup::may_matter(&message) {
            let mode = options
                .cleanup
                .map(str::to_owned)
                .or_else(|| self.git_setting("commit.cleanup", state));
            let mode = mode.as_deref().unwrap_or("default");
            if !is_known(mode) {
                return None;
            }
            if mode == "strip" || (mode == "default" && options.edits) {
                cleanup = Cleanup::stripping(|key| self.git_setting(key, state))?;
            }
        }
        let is_given = matches!(options.message, Message::Paragraphs(_));
        cleanup.subject(&message).or_else(|| {
            (is_given && message.trim().is_empty()).then(|| Subject::whole(String::new()))
        })
    }

    /// Whether the command names an editor that may rewrite the message.
    fn has_scripted_editor(&self, state: &State) -> bool {
        let variables = ["GIT_EDITOR", "VISUAL", "EDITOR"].map(|name| state.process.get(name));
        let named = variables.iter().flatten().flat_map(|items| items.iter().map(String::as_str));
        let mut editors = named.chain(state.git_config.get("core.editor").map(|editor| &**editor));
        editors.any(|editor| !matches!(editor, ":" | "true" | "cat"))
    }
}
