//! `toolrail check`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use toolrail_project::{Before, git, real_path};
use toolrail_typecheck::{Diagnostic, SinceHead, TypeCheckSettings, since_head};

use super::here::{Here, cancel_on_signal};
use super::{Exit, print_json, print_line, tell};

/// Show the type errors that are new since git's HEAD
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Exits with 1 if there are new errors, and with 2 if a changed or named file could not be checked.

Examples:
  toolrail check                # everything that changed since HEAD
  toolrail check src/cart.ts    # errors in that file, and those that its changes cause
  toolrail check --json         # every new error, however many")]
pub struct Args {
    /// Only errors in these files or folders, and those that their changes cause elsewhere
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let here = Here::read()?;
    let project = &here.project;
    let files: Vec<PathBuf> =
        args.files.iter().map(|file| real_path(&project.cwd.join(file))).collect();
    for file in &files {
        let is_known = file.exists() || matches!(git::at_head(file), Before::Bytes(_));
        ensure!(is_known, "{}: no such file", project.display(file));
    }
    let settings: TypeCheckSettings = here.settings();
    let found = if settings.enabled {
        since_head(&settings, project, &files, &cancel_on_signal()?)?
    } else {
        tell("type checking is off (typeCheck.enabled)");
        SinceHead::default()
    };
    let exit = match (found.errors.is_empty(), found.skipped.is_empty()) {
        (false, _) => Exit::Finding,
        (true, true) => Exit::Fine,
        (true, false) => Exit::Unable,
    };
    if args.json {
        let relative =
            |error: Diagnostic| Diagnostic { file: project.display(&error.file).into(), ..error };
        let errors: Vec<Diagnostic> = found.errors.into_iter().map(relative).collect();
        print_json(
            &json!({ "errors": errors, "oldErrors": found.old_errors, "skipped": found.skipped }),
        )?;
    } else if let Some(report) = found.report {
        print_line(&report.text)?;
    }
    Ok(exit)
}
