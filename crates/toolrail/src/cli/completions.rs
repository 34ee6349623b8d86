//! `toolrail completions`.

use std::io;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Exit, print};

const EXAMPLES: &str = "\
Examples:
  toolrail completions bash > ~/.local/share/bash-completion/completions/toolrail
  toolrail completions fish > ~/.config/fish/completions/toolrail.fish";

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub fn run(args: Args) -> Result<Exit> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "toolrail", &mut script);
    print(io::stdout(), script)?;
    Ok(Exit::Fine)
}
