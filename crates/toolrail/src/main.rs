//! The `toolrail` command: the CLI, and the sidecar that runs the five jobs beside an agent.

mod cli;
mod doctor;
#[cfg(test)]
mod generated;
mod job;
mod originals;
mod pipeline;
mod protocol;
mod settings;
mod sidecar;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

use crate::cli::{Cli, Exit};

fn main() -> ExitCode {
    let exit = Cli::parse().run().unwrap_or_else(|error| {
        // A reader that has seen enough, as `head` has, is no fault.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
        {
            return Exit::Fine;
        }
        cli::tell(&format!("{error:#}"));
        Exit::Unable
    });
    toolrail_process::kill_all();
    exit.into()
}
