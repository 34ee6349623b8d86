//! One run of a configured formatter.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use toolrail_process::{Ending, Limit};

use crate::colour;
use crate::detect::Failure;
use crate::report::plain_text;
use crate::settings::{Definition, FILE_PLACEHOLDER};

const SYNTAX_ERROR_WORDS: [&str; 8] = [
    "syntax error",
    "syntaxerror",
    "parse error",
    "parsing error",
    "failed to parse",
    "unexpected token",
    "unexpected end of",
    "unexpected character",
];

/// A definition with its program and its folder.
#[derive(Debug)]
pub struct Invocation<'a> {
    pub definition: &'a Definition,
    pub program: PathBuf,
    pub root: &'a Path,
}

impl Invocation<'_> {
    /// Runs it for `file` with `input` on its stdin, and returns its stdout.
    pub fn run(&self, file: &Path, input: &[u8], limit: &Limit) -> Result<Vec<u8>, Failure> {
        let output =
            toolrail_process::run(&mut self.command(file), input, limit).map_err(Failure::Spawn)?;
        let ending = output.ending.map_err(Failure::Stopped)?;
        if ending == Ending::Code(0) {
            return Ok(output.stdout);
        }
        let stderr = plain_text(&output.stderr);
        let syntax_error = matches!(ending, Ending::Code(_)) && self.is_syntax_error(&stderr, file);
        // A filter that fails may hand its input back, which explains nothing.
        let stdout =
            if output.stdout == input { String::new() } else { plain_text(&output.stdout) };
        Err(Failure::Failed { ending, message: format!("{stderr}\n{stdout}"), syntax_error })
    }

    fn command(&self, file: &Path) -> Command {
        let Definition { args, environment, .. } = self.definition;
        let mut command = Command::new(&self.program);
        command.current_dir(self.root).args(args.iter().map(|arg| substitute(arg, file)));
        if !colour::FORCING.iter().any(|name| matches!(environment.get(*name), Some(Some(_)))) {
            colour::turn_off(&mut command);
        }
        for (name, value) in environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }

    fn is_syntax_error(&self, stderr: &str, file: &Path) -> bool {
        if let Some(pattern) = &self.definition.syntax_error_pattern {
            return pattern.matches(stderr);
        }
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        // A filter may never have been told the name.
        let names_file = self.definition.stdin || stderr.contains(&*name);
        let lowercase = stderr.to_lowercase();
        let blames_config = || {
            let mut words = stderr.split_whitespace().filter(|word| !word.contains(&*name));
            words.any(|word| word.to_lowercase().contains("config"))
        };
        !self.definition.is_for_workspace()
            && names_file
            && SYNTAX_ERROR_WORDS.iter().any(|words| lowercase.contains(words))
            && !blames_config()
    }
}

fn substitute(arg: &str, file: &Path) -> OsString {
    let parts: Vec<OsString> = arg.split(FILE_PLACEHOLDER).map(OsString::from).collect();
    parts.join(file.as_os_str())
}
