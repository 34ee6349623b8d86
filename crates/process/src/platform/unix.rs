//! A tree is a process group.

use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process_group, setpriority_pgrp, test_kill_process_group};

use crate::Ending;

const LOW_PRIORITY: i32 = 5;

/// The reading end of a child's output.
pub trait Pipe: Read + AsFd {}
impl<T: Read + AsFd> Pipe for T {}

/// The name of a signal on this system, such as `SIGTERM`.
pub fn signal_name(signal: i32) -> Option<&'static str> {
    signal_hook::low_level::signal_name(signal)
}

pub fn isolate(command: &mut Command) {
    command.process_group(0);
}

pub fn ending(status: ExitStatus) -> Ending {
    status.code().map_or(Ending::Signal(status.signal()), Ending::Code)
}

pub fn kill_tree(pid: u32) {
    let _ = group(pid).map(|group| kill_process_group(group, Signal::KILL));
}

pub fn ask_tree_to_end(pid: u32) {
    let _ = group(pid).map(|group| kill_process_group(group, Signal::TERM));
}

pub fn tree_is_alive(pid: u32) -> bool {
    group(pid).is_some_and(|group| test_kill_process_group(group).is_ok())
}

pub fn lower_priority(pid: u32) {
    let _ = group(pid).map(|group| setpriority_pgrp(Some(group), LOW_PRIORITY));
}

pub fn wait_readable(pipe: &impl Pipe, timeout: Duration) -> io::Result<bool> {
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    loop {
        match poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&timeout)) {
            Err(Errno::INTR) => {}
            ready => return Ok(ready? > 0),
        }
    }
}

fn group(pid: u32) -> Option<Pid> {
    Pid::from_raw(i32::try_from(pid).ok()?)
}
