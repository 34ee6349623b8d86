//! Running a formatter's command line from text to text.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;

use toolrail_process::{Ending, Limit};
use toolrail_project::Project;

use super::pattern::matches;
use super::row::{Complaint, Quirk};
use super::{Detected, Failure};
use crate::colour;
use crate::report::plain_text;

/// One text to format.
#[derive(Clone, Copy, Debug)]
pub(super) struct Job<'a> {
    pub project: &'a Project,
    pub formatter: &'a Detected,
    pub file: &'a Path,
    pub text: &'a str,
    pub limit: &'a Limit,
}

impl Job<'_> {
    /// `program` in the formatter's folder and environment.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.formatter.folder);
        colour::turn_off(&mut command);
        command.env_remove("RUST_BACKTRACE").envs(self.formatter.row.environment.iter().copied());
        command
    }

    /// The formatter's own command, without arguments.
    pub fn program(&self) -> Command {
        let program = &self.formatter.program;
        if program.package.is_none() {
            return self.command(&program.path);
        }
        let mut node = self.node();
        node.arg(&program.path);
        node
    }

    pub fn node(&self) -> Command {
        // A bare name would be looked up from the formatter's folder, which is the project's.
        let node = &self.project.node;
        self.command(&which::which_global(node).unwrap_or_else(|_| node.clone()))
    }

    /// Starts the formatter for this text alone.
    pub fn spawn(&self) -> Result<String, Failure> {
        let mut command = self.program();
        command.args(&self.formatter.project_args);
        command.args(self.formatter.row.args.iter().map(|arg| self.fill_in(arg)));
        let output = toolrail_process::run(&mut command, self.text.as_bytes(), self.limit)
            .map_err(Failure::Spawn)?;
        match output.ending.map_err(Failure::Stopped)? {
            Ending::Code(0) => String::from_utf8(output.stdout)
                .map(|formatted| self.despite_quirk(formatted))
                .map_err(|_| Failure::Spawn(io::Error::other("its output is not UTF-8"))),
            ending => self.failed(ending, &plain_text(&output.stderr)),
        }
    }

    /// What an error message comes to. Some only say that the text stays as it is.
    fn failed(&self, ending: Ending, message: &str) -> Result<String, Failure> {
        let mut complaints = self.formatter.row.complaints.iter();
        let complaint = complaints.find(|(pattern, _)| matches(pattern, message)).map(|it| it.1);
        match complaint {
            Some(Complaint::Declined) => Ok(self.text.to_owned()),
            Some(Complaint::Lacks(what)) => Ok(self.left_because(what)),
            _ => {
                let name = self.project.display(self.file);
                Err(Failure::Failed {
                    ending,
                    message: message.replace("<stdin>", &name).replace("<standard input>", &name),
                    syntax_error: matches!(complaint, Some(Complaint::SyntaxError)),
                })
            }
        }
    }

    fn fill_in(&self, arg: &str) -> OsString {
        match arg.strip_suffix("$FILE") {
            Some(flag) => [flag.as_ref(), self.file.as_os_str()].into_iter().collect(),
            None if arg == "$EXTENSION" => self.file.extension().unwrap_or_default().into(),
            None => arg.into(),
        }
    }

    fn despite_quirk(&self, formatted: String) -> String {
        match self.formatter.row.quirk {
            Some(Quirk::SilentWhenIgnoring) if formatted.is_empty() => self.text.to_owned(),
            Some(Quirk::ReplacesSymbols) if symbols(&formatted) != symbols(self.text) => self
                .left_because(
                    "this version replaces some non-ASCII characters: a newer one does not",
                ),
            _ => formatted,
        }
    }

    fn left_because(&self, reason: &str) -> String {
        let (id, file) = (self.formatter.id, self.project.display(self.file));
        let notice = format!("{id} left {file} unformatted, because {reason}");
        self.project.notices.once(&format!("format {id} {reason}"), notice);
        self.text.to_owned()
    }
}

/// The non-ASCII characters that no formatter adds or drops, in a fixed order.
fn symbols(text: &str) -> Vec<char> {
    let text = text.trim_start_matches('\u{feff}');
    let mut symbols: Vec<_> =
        text.chars().filter(|c| !c.is_ascii() && !c.is_whitespace()).collect();
    symbols.sort_unstable();
    symbols
}
