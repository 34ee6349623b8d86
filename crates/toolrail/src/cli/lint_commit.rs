//! `toolrail lint-commit`.

use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anstream::eprintln;
use anyhow::{Context, Result, bail};
use serde::Serialize;
use toolrail_commit::{CommitSettings, Judge, MAX_COMMAND_BYTES, Objection};
use toolrail_process::Cancel;

use super::here::Here;
use super::{Exit, print_json, tell};

const MAX_SKIPPED_BYTES: u64 = 64 << 20;

/// Judge the commit subjects in the shell command on stdin, without running it
///
/// Exits with 1 and prints a hint on stderr if a subject is certainly wrong. A subject that only a
/// run could tell is allowed. The rules are those of the repository's commitlint config, or else
/// Conventional Commits.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  echo 'git add -A && git commit -m \"Fix: the crash\"' | toolrail lint-commit
  toolrail lint-commit --message-file \"$1\"    # in .git/hooks/commit-msg")]
pub struct Args {
    /// Judge the message in this file instead, less git's comment lines (`-` for stdin)
    #[arg(long, value_name = "FILE")]
    message_file: Option<PathBuf>,
    /// Print the verdict as JSON on stdout
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Verdict<'a> {
    blocked: bool,
    #[serde(flatten)]
    objection: Option<&'a Objection>,
}

pub fn run(args: Args) -> Result<Exit> {
    let here = Here::read()?;
    let settings: CommitSettings = here.settings();
    if !settings.enabled {
        tell("commits are not judged (commitLint.enabled)");
    }
    let judge = Judge::new(settings, here.project.clone());
    let cancel = Cancel::default();
    let objection = match &args.message_file {
        Some(file) if file.as_os_str() == "-" => judge.judge_message(&read_stdin()?, &cancel),
        Some(file) => {
            let message = std::fs::File::open(file).and_then(read_start);
            let message = message.with_context(|| format!("cannot read {}", file.display()))?;
            judge.judge_message(&message, &cancel)
        }
        None => {
            let command = read_stdin()?;
            let command = String::from_utf8_lossy(&command);
            judge.judge_command(command.trim_start_matches('\u{feff}'), "", &cancel)
        }
    };
    if args.json {
        print_json(&Verdict { blocked: objection.is_some(), objection: objection.as_ref() })?;
    } else if let Some(objection) = &objection {
        eprintln!("{}", objection.hint);
    }
    Ok(if objection.is_some() { Exit::Finding } else { Exit::Fine })
}

fn read_stdin() -> Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        bail!("lint-commit reads a shell command from stdin: pipe one in, or use --message-file");
    }
    let input = read_start(io::stdin()).context("cannot read stdin")?;
    // The writer should not die of a closed pipe, unless it would never end.
    io::copy(&mut io::stdin().take(MAX_SKIPPED_BYTES), &mut io::sink())?;
    Ok(input)
}

/// Enough to judge the input, or to see that it is past the limit.
fn read_start(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(2 * MAX_COMMAND_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
