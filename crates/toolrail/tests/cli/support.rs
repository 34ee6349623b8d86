//! Runs the binary with a home and a temp folder of its own.

use std::process::Command;
use std::time::Duration;

use toolrail_process::{Ending, Limit};
use toolrail_testkit::Sandbox;

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// `toolrail ARGS` in `project`. Global settings are `settings.json` in `home`, which is also
/// the temp folder.
pub fn command(project: &Sandbox, home: &Sandbox, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toolrail"));
    command.args(args).current_dir(project.root());
    command.env("PI_CODING_AGENT_DIR", home.root()).env("TMPDIR", home.root());
    command
}

pub fn finish(command: &mut Command, stdin: impl AsRef<[u8]>) -> Ran {
    let limit = Limit::after(Duration::from_secs(120));
    let output = toolrail_process::run(command, stdin.as_ref(), &limit).unwrap();
    let Ok(Ending::Code(code)) = output.ending else { panic!("toolrail did not exit: {output:?}") };
    Ran {
        code,
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs `toolrail ARGS` in `project` with no global settings.
pub fn toolrail(project: &Sandbox, args: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    finish(&mut command(project, &Sandbox::with(&[]), args), stdin)
}
