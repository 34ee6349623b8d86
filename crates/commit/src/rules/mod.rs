//! The rules that hold in one repository: toolrail's settings over its commitlint config, or
//! over Conventional Commits if it has none.

mod case;
mod commitlint;
mod convention;
mod correction;
mod fault;
mod header;
mod rule;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use serde_json::json;
use toolrail_process::Limit;
use toolrail_project::{Project, git};

use self::commitlint::{Config, Linter, Reading};
pub use self::fault::{Fault, Field, Problem};
use self::header::Header;
use self::rule::Rule;
use crate::git::Subject;
use crate::{CommitSettings, Mode};

const DEFAULT_TYPES: [&str; 12] = [
    "feat", "fix", "docs", "style", "refactor", "perf", "test", "build", "ci", "chore", "revert",
    "merge",
];

pub struct Rules<'a> {
    settings: &'a CommitSettings,
    project: &'a Project,
    /// The top of the repository.
    root: PathBuf,
    config_name: Option<String>,
    base: Base,
    /// The rules that toolrail applies itself.
    list: Vec<Rule>,
    follows_another_convention: OnceCell<bool>,
}

/// What reads the subject line.
enum Base {
    Conventional,
    Data { knows_breaking: bool, default_ignores: bool },
    Commitlint(Linter),
}

impl<'a> Rules<'a> {
    /// The rules for a commit in `dir`. If they cannot be known, the person is told why.
    pub fn find(
        settings: &'a CommitSettings,
        project: &'a Project,
        dir: &Path,
        limit: &Limit,
    ) -> Option<Self> {
        let root = git::root(dir).unwrap_or_else(|| dir.to_owned());
        let Some(Config { file, reading }) = commitlint::find(&root, dir) else {
            return Some(Self::new(settings, project, root, None, Base::Conventional, Vec::new()));
        };
        let name = project.display(&file);
        let read = match reading {
            Reading::Data(data) => Ok((
                Base::Data {
                    knows_breaking: data.knows_breaking,
                    default_ignores: data.default_ignores,
                },
                data.rules,
            )),
            Reading::Code => Linter::start(project, &root, &file, limit)
                .map(|linter| (Base::Commitlint(linter), Vec::new())),
            Reading::Broken(cause) => Err(cause),
        };
        match read {
            Ok((base, list)) => Some(Self::new(settings, project, root, Some(name), base, list)),
            Err(_) if limit.cancel.is_cancelled() => None,
            Err(cause) => {
                tell_unknown(project, &name, &cause);
                None
            }
        }
    }

    fn new(
        settings: &'a CommitSettings,
        project: &'a Project,
        root: PathBuf,
        config_name: Option<String>,
        base: Base,
        mut list: Vec<Rule>,
    ) -> Self {
        if matches!(base, Base::Conventional) {
            list.extend(Rule::new("type-enum", true, &json!(DEFAULT_TYPES)));
        }
        let own = [
            Rule::new("type-enum", true, &json!(settings.types))
                .filter(|_| !settings.types.is_empty()),
            Rule::new("scope-enum", true, &json!(settings.scopes))
                .filter(|_| !settings.scopes.is_empty()),
            Rule::new("header-max-length", true, &json!(settings.max_header_length)),
        ];
        for rule in own.into_iter().flatten() {
            list.retain(|other| other.name != rule.name);
            list.push(rule);
        }
        Self {
            settings,
            project,
            root,
            config_name,
            base,
            list,
            follows_another_convention: OnceCell::new(),
        }
    }

    pub fn explain(settings: &'a CommitSettings, project: &'a Project) -> Vec<String> {
        let root = git::root(&project.cwd).unwrap_or_else(|| project.cwd.clone());
        if let Some(Config { file, reading }) = commitlint::find(&root, &project.cwd) {
            let name = project.display(&file);
            let obstacle = match reading {
                Reading::Data(_) => None,
                Reading::Broken(cause) => Some(cause),
                Reading::Code => match Linter::locate(project, &root, &file) {
                    Ok(_) => {
                        return vec![format!("rules: {name}, applied by the project's commitlint")];
                    }
                    Err(cause) => Some(cause),
                },
            };
            if let Some(cause) = obstacle {
                return vec![format!(
                    "not checking commits: the rules in {name} are unknown, as {cause}"
                )];
            }
        }
        let Some(rules) = Self::find(settings, project, &project.cwd, &Limit::default()) else {
            return Vec::new();
        };
        let mut lines =
            vec![format!("rules: {}", rules.config_name().unwrap_or("Conventional Commits"))];
        lines.extend(rules.list.iter().map(Rule::to_string));
        if rules.follows_another_convention() {
            lines.push("not checking commits: this repository follows another convention".into());
        }
        lines
    }

    pub fn config_name(&self) -> Option<&str> {
        self.config_name.as_deref()
    }

    pub fn are_default(&self) -> bool {
        self.config_name.is_none()
            && self.settings.types.is_empty()
            && self.settings.scopes.is_empty()
    }

    /// The allowed types. Empty if any will do.
    pub fn types(&self) -> &[String] {
        match (self.list.iter().find_map(Rule::types), &self.base) {
            (Some(types), _) => types,
            (None, Base::Commitlint(linter)) => &linter.types,
            (None, _) => &[],
        }
    }

    /// Whether `type(scope): description` is the form. A config that has to be run may have another.
    pub fn has_usual_form(&self) -> bool {
        !matches!(self.base, Base::Commitlint(_))
    }

    /// Whether a scope is demanded or forbidden.
    pub fn rules_on_scope(&self) -> bool {
        self.list.iter().any(|rule| rule.name == "scope-empty")
    }

    /// What is certainly wrong with `subject`.
    pub fn faults(&self, subject: &Subject) -> Vec<Fault> {
        let line = subject.text.as_str();
        if self.settings.allow_generated && header::is_generated(line, subject.is_whole) {
            return Vec::new();
        }
        // commitlint lets git's own subjects pass, which the settings may forbid.
        let is_forbidden = subject.is_whole && header::is_generated(line, true);
        match &self.base {
            _ if is_forbidden || line.is_empty() => self.conventional_faults(line),
            Base::Data { default_ignores: true, .. }
                if commitlint::is_ignored(line, subject.is_whole) =>
            {
                Vec::new()
            }
            _ if !subject.is_whole => self.faults_of_start(line),
            Base::Conventional => self.conventional_faults(line),
            Base::Data { knows_breaking, .. } => {
                let header = Header::lenient(line, *knows_breaking);
                let is_formless = header.kind.is_empty() && header.description.is_empty();
                // commitlint would call the type empty, which does not say what to mend.
                match Header::conventional(line) {
                    Err(problem) if is_formless && self.demands_form() => {
                        vec![Fault::of_form(problem)]
                    }
                    _ => self.check(&header),
                }
            }
            Base::Commitlint(linter) => match linter.lint(subject) {
                Ok(mut faults) => {
                    faults.retain(|fault| self.list.iter().all(|own| own.name != fault.rule));
                    faults.extend(self.check(&Header::lenient(line, true)));
                    faults
                }
                Err(cause) => {
                    tell_unknown(self.project, self.config_name().unwrap_or_default(), &cause);
                    Vec::new()
                }
            },
        }
    }

    fn check(&self, header: &Header) -> Vec<Fault> {
        self.list.iter().filter_map(|rule| rule.check(header)).collect()
    }

    fn conventional_faults(&self, line: &str) -> Vec<Fault> {
        Header::conventional(line)
            .map_or_else(|problem| vec![Fault::of_form(problem)], |header| self.check(&header))
    }

    fn demands_form(&self) -> bool {
        matches!(self.base, Base::Conventional) || self.list.iter().any(Rule::demands_form)
    }

    /// What is wrong with a subject that begins with `start`, however it goes on.
    fn faults_of_start(&self, start: &str) -> Vec<Fault> {
        let has_colon = start.contains(": ");
        if self.types().is_empty() || !self.demands_form() {
            return Vec::new();
        }
        let could_conform = header::could_have_type(start, self.types());
        let completed = format!("{start}x");
        match Header::conventional(&completed) {
            Ok(header) if has_colon => {
                let mut faults = self.check(&header);
                faults.retain(|fault| matches!(fault.problem, Problem::Listed { .. }));
                faults
            }
            Err(problem) if matches!(self.base, Base::Conventional) && start.contains("): ") => {
                vec![Fault::of_form(problem)]
            }
            _ if could_conform => Vec::new(),
            read => vec![Fault::of_form(read.err().unwrap_or(Problem::NoType))],
        }
    }

    /// A subject like `subject` that breaks no rule.
    pub fn correct(&self, subject: &Subject) -> Option<String> {
        let guesses = correction::guesses(&subject.text).into_iter().filter(|_| subject.is_whole);
        let mut guesses = guesses.map(Subject::whole);
        guesses.find(|guess| self.faults(guess).is_empty()).map(|guess| guess.text)
    }

    /// Whether faults go unreported here. If so, the person is told.
    pub fn stand_back(&self) -> bool {
        let stands_back = self.follows_another_convention();
        if stands_back {
            let notice = format!(
                "Commits in {} are not checked, as its history does not follow Conventional Commits. \
                 To check them, set commitLint.mode to \"always\".",
                self.root.display()
            );
            self.project.notices.once(&notice, &notice);
        }
        stands_back
    }

    fn follows_another_convention(&self) -> bool {
        self.settings.mode == Mode::Auto
            && self.config_name.is_none()
            && *self
                .follows_another_convention
                .get_or_init(|| convention::is_another(&self.root, self.types()))
    }
}

fn tell_unknown(project: &Project, config_name: &str, cause: &str) {
    let notice =
        format!("Commits are not checked: the rules in {config_name} are unknown, as {cause}");
    project.notices.once(&format!("commitlint {config_name}"), notice);
}
