//! The command line: a file per command, and what they share.

mod check;
mod cut;
mod format;
mod here;
mod lint_commit;
mod run;

use std::io::{self, Write};
use std::process::ExitCode;

use anstream::eprintln;
use anyhow::Result;
use clap::builder::styling::AnsiColor;
use clap::{Parser, Subcommand};
use serde::Serialize;

/// Formats edits, reports new type errors, blocks bad commits, lays out shell results and cuts
/// long output, for a coding agent or for you.
#[derive(Debug, Parser)]
#[command(name = "toolrail", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Format(format::Args),
    Check(check::Args),
    LintCommit(lint_commit::Args),
    Run(run::Args),
    Cut(cut::Args),
}

/// How a command ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Fine,
    Finding,
    Unable,
    /// The code of a command that toolrail ran.
    Code(u8),
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Fine => 0,
            Exit::Finding => 1,
            Exit::Unable => 2,
            Exit::Code(code) => code,
        })
    }
}

impl Cli {
    pub fn run(self) -> Result<Exit> {
        match self.command {
            Command::Format(args) => format::run(args),
            Command::Check(args) => check::run(args),
            Command::LintCommit(args) => lint_commit::run(args),
            Command::Run(args) => run::run(args),
            Command::Cut(args) => cut::run(args),
        }
    }
}

/// Says something to the person, on stderr.
pub fn tell(text: &str) {
    let style = AnsiColor::Yellow.on_default().bold();
    eprintln!("{style}toolrail:{style:#} {text}");
}

/// Prints a result as one line of JSON.
fn print_json(value: &impl Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}
