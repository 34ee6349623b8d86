//! A tree is what `taskkill /T` finds below a process.

use std::io::{self, Read};
use std::os::windows::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use crate::Ending;

const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// The reading end of a child's output.
pub trait Pipe: Read {}
impl<T: Read> Pipe for T {}

/// The name of a signal on this system, which has none.
pub fn signal_name(_signal: i32) -> Option<&'static str> {
    None
}

pub fn isolate(command: &mut Command) {
    command.creation_flags(CREATE_NO_WINDOW);
}

/// No descendant can leave a tree here.
pub fn subtrees(_pid: u32) -> Vec<u32> {
    Vec::new()
}

pub fn ending(status: ExitStatus) -> Ending {
    status.code().map_or(Ending::Signal(None), Ending::Code)
}

pub fn kill_tree(pid: u32) {
    let mut taskkill = Command::new("taskkill");
    isolate(&mut taskkill);
    taskkill.args(["/T", "/F", "/PID", &pid.to_string()]);
    let _ = taskkill.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
}

/// A process without a console cannot be asked, so there is no grace period either.
pub fn ask_tree_to_end(_pid: u32) {}

pub fn tree_is_alive(_pid: u32) -> bool {
    false
}

pub fn lower_priority(_pid: u32) {}

/// Anonymous pipes cannot be polled here, so the read itself waits.
pub fn wait_readable(_pipe: &impl Pipe, _timeout: Duration) -> io::Result<bool> {
    Ok(true)
}
