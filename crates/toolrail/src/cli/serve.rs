//! `toolrail serve`.

use std::io;

use anyhow::Result;

use super::Exit;
use crate::sidecar;

/// Serve an agent's extension on stdin and stdout (the protocol is internal)
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run() -> Result<Exit> {
    sidecar::serve(io::stdin().lock())?;
    Ok(Exit::Fine)
}
