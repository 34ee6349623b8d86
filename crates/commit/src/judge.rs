//! From a command or a message to the verdict.

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::Serialize;
use toolrail_process::{Cancel, Limit};
use toolrail_project::Project;

use crate::git::{Cleanup, Subject, commands, config};
use crate::hint::{Hint, Segment};
use crate::rules::Rules;
use crate::syntax::{self, Bounds, MAX_NESTING, MAX_TOKENS};
use crate::{CommitSettings, eval, text};

/// A longer command is allowed unread.
pub const MAX_COMMAND_BYTES: usize = 1 << 20;
/// Only a last resort: the work is bounded by counting it.
const READING_TIME: Duration = Duration::from_secs(10);
/// Enough for commitlint to compile a TypeScript config on a busy machine.
const JUDGING_TIME: Duration = Duration::from_secs(20);
const QUOTES: [(char, char); 8] = [
    ('"', '"'),
    ('\'', '\''),
    ('`', '`'),
    ('“', '”'),
    ('‘', '’'),
    ('「', '」'),
    ('«', '»'),
    ('„', '“'),
];

/// Judges commands for one project. Calls may overlap.
///
/// It keeps nothing between calls, so a changed config holds from the next commit on.
#[derive(Debug)]
pub struct Judge {
    settings: CommitSettings,
    project: Project,
}

/// Why a command must not run.
#[derive(Clone, Debug, Serialize)]
pub struct Objection {
    /// The subject. It ends in `…` if the rest is known only at run time.
    pub subject: String,
    /// The rules that it breaks, by their commitlint names, or `header-format` for its form.
    pub rules: Vec<String>,
    /// A corrected subject, where one is evident.
    pub suggestion: Option<String>,
    /// What the model is told.
    pub hint: String,
}

impl Objection {
    /// Whether it stands in a repository that may have other types, scopes and lengths.
    fn holds_anywhere(&self) -> bool {
        let is_of_form = |rule: &String| ["header-format", "type-empty"].contains(&rule.as_str());
        self.suggestion.is_some() || self.rules.iter().any(is_of_form)
    }
}

impl Judge {
    /// Reads and starts nothing yet.
    pub fn new(settings: CommitSettings, project: Project) -> Self {
        Self { settings, project }
    }

    /// The first certainly wrong subject in `command`. One that the person quoted in
    /// `latest_prompt` is theirs to choose.
    pub fn judge_command(
        &self,
        command: &str,
        latest_prompt: &str,
        cancel: &Cancel,
    ) -> Option<Objection> {
        if !self.settings.enabled {
            return None;
        }
        if command.len() > MAX_COMMAND_BYTES {
            return self.pass_unread(command, "is longer than 1 MB");
        }
        if !commands::may_commit(command) {
            return None;
        }
        let deadline = Instant::now() + READING_TIME;
        let Some(parsed) = syntax::parse(command, Bounds { nesting: MAX_NESTING, deadline }) else {
            let reason = format!(
                "could not be parsed, or has over {MAX_NESTING} levels or {MAX_TOKENS} tokens"
            );
            return self.pass_unread(command, &reason);
        };
        let (commits, is_complete) = eval::commits(&parsed.script, &self.project.cwd, deadline);
        if !is_complete {
            self.pass_unread(command, "is too involved to follow to its end");
        }
        let limit = Limit::new(JUDGING_TIME, cancel);
        let mut rules_by_dir = HashMap::new();
        let mut judged = commits
            .iter()
            .filter(|commit| !commit.has_new_rules && !is_quoted(&commit.subject, latest_prompt));
        judged.find_map(|commit| {
            let dir = commit.dir.as_deref().unwrap_or(&self.project.cwd);
            let rules =
                rules_by_dir.entry(dir).or_insert_with(|| self.rules(dir, &limit)).as_ref()?;
            let text = command.get(parsed.segments.get(commit.segment)?.clone())?;
            let segment = Segment { text, number: commit.segment + 1, of: parsed.segments.len() };
            let objection = self.object(&commit.subject, rules, Some(segment))?;
            (commit.dir.is_some() || objection.holds_anywhere()).then_some(objection)
        })
    }

    /// Judges a message as git gives it to a `commit-msg` hook, with comments and scissors.
    pub fn judge_message(&self, message: &[u8], cancel: &Cancel) -> Option<Objection> {
        if !self.settings.enabled {
            return None;
        }
        let (message, cwd) = (text::decode(message), &self.project.cwd);
        // A lone line such as `#12 done` comes from `-m`, which keeps it.
        let cleanup = if Cleanup::may_matter(&message) && message.trim_end().contains('\n') {
            Cleanup::stripping(|key| config::get(cwd, key))?
        } else {
            Cleanup::Whitespace
        };
        let subject = cleanup.subject(&message)?;
        self.object(&subject, &self.rules(cwd, &Limit::new(JUDGING_TIME, cancel))?, None)
    }

    /// The rules in force and where they come from, a line each. Runs nothing from the project.
    pub fn explain(&self) -> Vec<String> {
        Rules::explain(&self.settings, &self.project)
    }

    fn rules(&self, dir: &Path, limit: &Limit) -> Option<Rules<'_>> {
        Rules::find(&self.settings, &self.project, dir, limit)
    }

    fn object(
        &self,
        subject: &Subject,
        rules: &Rules,
        segment: Option<Segment>,
    ) -> Option<Objection> {
        let faults = rules.faults(subject);
        if faults.is_empty() || rules.stand_back() {
            return None;
        }
        let suggestion = rules.correct(subject);
        let shown = format!("{}{}", subject.text, if subject.is_whole { "" } else { "…" });
        let hint = Hint {
            segment,
            subject: &shown,
            faults: &faults,
            suggestion: suggestion.as_deref(),
            rules,
        };
        Some(Objection {
            hint: hint.write(self.settings.language),
            rules: faults.iter().map(|fault| fault.rule.clone()).collect(),
            subject: shown,
            suggestion,
        })
    }

    fn pass_unread(&self, command: &str, reason: &str) -> Option<Objection> {
        // Of an overlong command, the caller may have read only the start.
        if command.len() > MAX_COMMAND_BYTES || command.contains("commit") {
            let notice = format!("A command {reason}, so a commit in it may go unchecked.");
            self.project.notices.once(&notice, &notice);
        }
        None
    }
}

/// Whether `prompt` has the subject in quotes, alone or as the first line of a message.
fn is_quoted(subject: &Subject, prompt: &str) -> bool {
    let text = subject.text.as_str();
    !text.is_empty()
        && prompt.match_indices(text).any(|(start, _)| {
            let (before, after) = (&prompt[..start], &prompt[start + text.len()..]);
            let ends = |close| !subject.is_whole || after.starts_with([close, '\r', '\n']);
            before.ends_with("```\n") && ends('\n')
                || QUOTES.iter().any(|(open, close)| before.ends_with(*open) && ends(*close))
        })
}
