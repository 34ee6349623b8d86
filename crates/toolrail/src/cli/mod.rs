//! The command line: a file per command, and what they share.

mod check;
mod completions;
mod cut;
mod doctor;
mod format;
mod here;
mod lint_commit;
mod run;
mod serve;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anstream::eprintln;
use anyhow::Result;
use clap::builder::styling::AnsiColor;
use clap::{Parser, Subcommand};
use serde::Serialize;

const EXAMPLES: &str = "\
Examples:
  toolrail doctor                  What is active here, and why
  toolrail format src/cart.ts      Format what changed since HEAD
  toolrail check                   List the type errors that are new since HEAD
  toolrail run -- npm test         Run a command and keep what explains its failure

Exit codes: 0 fine, 1 a finding, 2 toolrail could not do its job.";

/// Formats edits, reports new type errors, blocks bad commits, lays out shell results and cuts
/// long output, for a coding agent or for you.
#[derive(Debug, Parser)]
#[command(name = "toolrail", version, after_help = EXAMPLES)]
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
    Doctor(doctor::Args),
    Completions(completions::Args),
    Serve(serve::Args),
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
            Command::Doctor(args) => doctor::run(args),
            Command::Completions(args) => completions::run(args),
            Command::Serve(_) => serve::run(),
        }
    }
}

/// Says something to the person, on stderr.
pub fn tell(text: &str) {
    let style = AnsiColor::Yellow.on_default().bold();
    eprintln!("{style}toolrail:{style:#} {text}");
}

/// A reader that has seen enough, as `head` has, is no fault, and must not change the exit code.
fn print(mut stdout: impl Write, text: impl AsRef<[u8]>) -> Result<()> {
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        printed => Ok(printed?),
    }
}

fn print_line(text: &str) -> Result<()> {
    print(io::stdout(), format!("{text}\n"))
}

/// Prints a result as one line of JSON.
fn print_json(value: &impl Serialize) -> Result<()> {
    print_line(&serde_json::to_string(value)?)
}
