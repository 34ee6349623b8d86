//! `toolrail format`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use toolrail_format::settings::Scope;
use toolrail_format::{FormatSettings, Formatter, Outcome};
use toolrail_project::real_path;

use super::here::{Here, cancel_on_signal};
use super::{Exit, print_json, print_line, tell};

/// Format files as after an edit, with their text at git HEAD as "before"
///
/// Uses the configured formatters, else the one that the project has set up. Prints the report
/// that an agent would get. Exits with 1 if a formatter refused a file or failed on it, and with 2
/// if one could not run.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  toolrail format src/cart.ts           Format what changed in it since HEAD
  toolrail format --whole src/old.js    Format all of it
  toolrail doctor src/cart.ts           See which formatter applies, and why")]
pub struct Args {
    /// The files to format
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Format each file whole, also where it was not edited
    #[arg(long)]
    whole: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    outcome: Outcome,
    changed: Vec<String>,
    warnings: &'a [String],
    report: &'a str,
}

pub fn run(args: Args) -> Result<Exit> {
    let here = Here::read()?;
    let mut files = Vec::new();
    for file in &args.files {
        let refusal = || format!("cannot format {}", file.display());
        let is_file = file.metadata().with_context(refusal)?.is_file();
        ensure!(is_file, "{}: it is not a regular file", refusal());
        files.push(real_path(file));
    }
    files.sort();
    files.dedup();

    let mut settings: FormatSettings = here.settings();
    if !settings.enabled {
        tell("formatting is off (formatter.enabled)");
        files.clear();
    }
    if args.whole {
        settings.scope = Some(Scope::File);
        settings.formatters.values_mut().flatten().for_each(|definition| definition.scope = None);
    }
    let formatter = Formatter::new(settings, here.project.clone(), None);
    let report = formatter.format_since_head(&files, &cancel_on_signal()?);
    // Silence would read as "already formatted".
    for file in files.iter().filter(|file| report.changed.iter().all(|edit| edit.path != **file)) {
        if let Some(why) = formatter.explain_absence(file) {
            tell(&format!("{} has {why}", here.project.display(file)));
        }
    }

    if args.json {
        print_json(&Json {
            outcome: report.outcome,
            changed: report.changed.iter().map(|edit| here.project.display(&edit.path)).collect(),
            warnings: &report.warnings,
            report: &report.text,
        })?;
    } else if !report.text.is_empty() {
        print_line(&report.text)?;
    }
    Ok(match report.outcome {
        Outcome::Fine => Exit::Fine,
        Outcome::Warned => Exit::Finding,
        Outcome::Unable => Exit::Unable,
    })
}
