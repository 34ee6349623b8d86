//! `toolrail run`.

use std::time::Duration;

use anyhow::{Result, bail};
use toolrail_output::OutputSettings;
use toolrail_shell::{
    FormatterChoice, Input, Limits, Run, Shell, ShellSettings, StoppedBy, Streams, TimeUnit,
};

use super::here::{Here, cancel_on_signal};
use super::{Exit, print_json, print_line};

/// Runs a shell command, then prints its status and its output, cut to a budget
///
/// The command runs in `bash -c` with nothing on its stdin. Long output keeps the lines that
/// explain a failure, and all of it is saved to a file. The `shellFormat` settings and bash's
/// `outputLimits` apply.
///
/// Exits with the command's code: 124 after a timeout, 128 + n after signal n.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  toolrail run -- cargo test
  toolrail run --timeout 90 -- 'make && ./run-tests.sh'
  toolrail run --json -- npm test | jq .output.spill")]
pub struct Args {
    /// Stop the command and all that it started after this many seconds
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Print the whole report as JSON
    #[arg(long)]
    json: bool,
    /// One argument is a line of shell; several are a program and its arguments, taken literally
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

pub fn run(args: Args) -> Result<Exit> {
    let command = match args.command.as_slice() {
        [line] => line.clone(),
        words => shlex::try_join(words.iter().map(String::as_str))?,
    };
    // Only the full report has the size of each stream, which costs their exact order.
    let streams = if args.json { Streams::Apart } else { Streams::Together };
    let shell = Shell { streams, ..configured_shell(&Here::read()?) };
    let input = Input { command, timeout: args.timeout, cwd: None };
    let outcome = shell.run_until(&input, &cancel_on_signal()?);

    match (&outcome.report.run, &outcome.report.error) {
        _ if args.json => print_json(&outcome)?,
        (None, Some(error)) => bail!("{}", error.message),
        _ => print_line(&outcome.text())?,
    }
    Ok(outcome.report.run.as_ref().map_or(Exit::Unable, exit_of))
}

fn configured_shell(here: &Here) -> Shell {
    let (settings, notices) = (here.settings::<ShellSettings>(), &here.project.notices);
    if let FormatterChoice::Module(path) = &settings.formatter {
        let path = path.display();
        notices.once("module", format!("the formatter {path} runs only in Pi; this is plain text"));
    }
    let limits = Limits {
        timeouts: settings.timeouts(notices),
        max_capture_bytes: None,
        output: here.settings::<OutputSettings>().options_for("bash"),
        ..Limits::default()
    };
    Shell { limits, layout: settings.layout("bash", notices), ..Shell::default() }
}

fn exit_of(run: &Run) -> Exit {
    let code = match run.stopped_by {
        Some(StoppedBy::Timeout) => Some(124),
        Some(_) => Some(130),
        None => run.exit_code.or(run.signal_number.map(|number| 128 + number)),
    };
    // Windows has wider codes, and cutting one to a byte could give 0.
    Exit::Code(code.and_then(|code| u8::try_from(code).ok()).unwrap_or(1))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let count = text.parse().ok();
    count.and_then(|count| TimeUnit::Seconds.duration(count)).ok_or("expected a positive number")
}
