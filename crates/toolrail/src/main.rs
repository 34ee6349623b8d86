//! The `toolrail` command.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;
use toolrail::cli::{self, Cli, Exit};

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
