//! `toolrail doctor`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use toolrail_project::real_path;

use super::here::Here;
use super::{Exit, print, print_json};
use crate::doctor::Diagnosis;
use crate::pipeline::Jobs;

const EXAMPLES: &str = "\
Examples:
  toolrail doctor                What is active in this folder
  toolrail doctor src/cart.ts    Which formatter and compiler apply to a file";

/// Show what is active here, and why
///
/// Exits with 1 if a setting was set aside, or an extension that toolrail replaces is installed.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Explain the choices for this file
    file: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let Here { project, files } = Here::read()?;
    let file = args.file.map(|file| real_path(&project.cwd.join(file)));
    if let Some(file) = &file {
        ensure!(!file.is_dir(), "{} is a folder; name a file or nothing", file.display());
    }
    let diagnosis = Diagnosis::of(&Jobs::new(project, &files, None), file.as_deref());
    if args.json {
        print_json(&diagnosis)?;
    } else {
        print(anstream::stdout(), format!("{diagnosis:#}\n"))?;
    }
    Ok(if diagnosis.problems.is_empty() { Exit::Fine } else { Exit::Finding })
}
