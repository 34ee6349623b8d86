//! Prints the milliseconds that formatting takes, for each of several edits of one file.
//!
//! `time_format < request.json`, in the project's folder.

use std::error::Error;
use std::path::PathBuf;
use std::time::Instant;
use std::{env, fs, io};

use serde::Deserialize;
use toolrail_format::{FormatSettings, Formatter, Outcome};
use toolrail_process::Cancel;
use toolrail_project::{Before, Edit, Project};

#[derive(Deserialize)]
struct Request {
    path: PathBuf,
    before: String,
    edited: Vec<String>,
    node: PathBuf,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Request { path, before, edited, node } = serde_json::from_reader(io::stdin())?;
    let project = Project { node, ..Project::new(&env::current_dir()?) };
    let formatter = Formatter::new(FormatSettings::default(), project, None);
    let edits = [Edit { path, before: Before::Bytes(before.as_bytes().into()) }];
    for text in edited {
        fs::write(&edits[0].path, text)?;
        let started = Instant::now();
        let report = formatter.format(&edits, &Cancel::default());
        println!("{}", started.elapsed().as_secs_f64() * 1000.0);
        if report.outcome != Outcome::Fine {
            return Err(report.text.into());
        }
    }
    Ok(())
}
