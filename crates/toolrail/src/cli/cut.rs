//! `toolrail cut`.

use std::io;
use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use toolrail_output::{Cut, Cutter, FullCopy, Keep, Limits, Options, OutputSettings, Store};

use super::here::Here;
use super::{Exit, print, print_json, tell};

/// Cuts stdin to a budget and keeps the lines that explain a failure
///
/// Colour codes and NULs are removed. Each gap gets a marker, and all of the input is then saved
/// to a private file that the first marker names. The limits hold for all that is printed. A limit
/// that is not given here comes from bash's `outputLimits`.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  cargo test 2>&1 | toolrail cut --max-bytes 8192
  toolrail cut --command 'npm test' --exit 1 < test.log
  toolrail cut --keep head --max-lines 100 --json < export.csv")]
pub struct Args {
    /// The most bytes to print [default: 51200]
    #[arg(long, value_name = "N", value_parser = positive)]
    max_bytes: Option<usize>,
    /// The most lines to print [default: 2000]
    #[arg(long, value_name = "N", value_parser = positive)]
    max_lines: Option<usize>,
    /// Which part to keep
    #[arg(long, value_name = "MODE", value_parser = mode(), default_value = "evidence")]
    keep: Keep,
    /// The command that printed the input. It helps to tell data from a log, and is never run
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    command: Option<String>,
    /// That command's exit code, for the same purpose
    #[arg(long, value_name = "CODE", allow_negative_numbers = true)]
    exit: Option<i32>,
    /// Print the text with its kept pieces, gaps and totals as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    text: &'a str,
    #[serde(flatten)]
    cut: &'a Cut,
}

pub fn run(args: Args) -> Result<Exit> {
    let bash = Here::read()?.settings::<OutputSettings>().options_for("bash");
    let limits = Limits {
        max_bytes: args.max_bytes.unwrap_or(bash.limits.max_bytes),
        max_lines: args.max_lines.unwrap_or(bash.limits.max_lines),
    };
    let options = Options { keep: args.keep, limits, command: args.command, ..bash };
    let mut cutter = Cutter::saving(options, &Store::default());
    cutter.read_from(io::stdin().lock()).context("cannot read stdin")?;
    cutter.set_exit_code(args.exit);
    let (cut, text) = cutter.finish();

    match &cut.full_copy {
        FullCopy::Failed(why) => tell(&format!("there is no full copy: {why}")),
        FullCopy::Saved(path) if !text.contains(&cut.full_copy.pointer()) => {
            tell(&format!("the limits leave no room to name the full copy, {}", path.display()));
        }
        FullCopy::Saved(_) | FullCopy::None => {}
    }
    if args.json {
        print_json(&Report { text: &text, cut: &cut })?;
    } else {
        print(io::stdout(), text)?;
    }
    Ok(Exit::Fine)
}

fn positive(text: &str) -> Result<usize, &'static str> {
    text.parse().map(NonZeroUsize::get).map_err(|_| "expected a positive integer")
}

fn mode() -> impl TypedValueParser<Value = Keep> {
    PossibleValuesParser::new(["evidence", "ends", "head", "tail", "all"])
        .try_map(|name| name.parse::<Keep>())
}
