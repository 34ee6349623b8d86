//! The `toolrail` command.

use std::process::ExitCode;

use clap::Parser;
use toolrail::cli::{self, Cli, Exit};

fn main() -> ExitCode {
    let exit = Cli::parse().run().unwrap_or_else(|error| {
        cli::tell(&format!("{error:#}"));
        Exit::Unable
    });
    toolrail_process::kill_all();
    exit.into()
}
