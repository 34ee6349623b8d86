//! A tree is a process group.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{
    Pid, Signal, getpgid, kill_process_group, setpriority_pgrp, setsid, test_kill_process_group,
};

use crate::Ending;

const LOW_PRIORITY: i32 = 5;

/// The reading end of a child's output.
pub trait Pipe: Read + AsFd {}
impl<T: Read + AsFd> Pipe for T {}

/// The name of a signal on this system, such as `SIGTERM`.
pub fn signal_name(signal: i32) -> Option<&'static str> {
    signal_hook::low_level::signal_name(signal)
}

#[expect(unsafe_code)]
pub fn isolate(command: &mut Command) {
    if File::open("/dev/tty").is_err() {
        command.process_group(0);
        return;
    }
    // In the terminal's background, a password prompt would wait for ever. Without one it fails.
    // SAFETY: `setsid` is one system call, which may be made between fork and exec.
    unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) };
}

/// The descendants that lead a group of their own, as `timeout` does. Only Linux lists children.
pub fn subtrees(pid: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok()).collect();
    let leads = |pid: &u32| group(*pid).is_some_and(|pid| getpgid(Some(pid)) == Ok(pid));
    let children = children.split_whitespace().filter_map(|child| child.parse().ok());
    children
        .flat_map(|child| subtrees(child).into_iter().chain(Some(child).filter(leads)))
        .collect()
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
