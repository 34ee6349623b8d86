//! Runs a process tree while its output streams into a cutter.

use std::io::{self, PipeReader};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, never, unbounded};
use parking_lot::Mutex;
use toolrail_output::Cutter;
use toolrail_process::{Cancel, Ending, Limit, Stop, Tree, drain};

use crate::{Limits, Message, StoppedBy};

/// How long output may go on after the shell has exited, as that of `> >(sort)` does.
const LINGER: Duration = Duration::from_millis(300);
/// How long a reader then gets to empty its pipe.
const LAST_READ: Duration = Duration::from_secs(2);

/// How stdout and stderr are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Streams {
    /// From a pipe each, merged as they arrive. The report has the size of each.
    #[default]
    Apart,
    /// From one pipe, so exactly in the order in which they were written.
    Together,
}

/// A command that has ended, and what it printed.
pub struct Captured {
    pub ending: Option<Ending>,
    pub stopped_by: Option<StoppedBy>,
    pub duration: Duration,
    pub printed: Printed,
    pub notes: Vec<Message>,
}

pub struct Printed {
    pub cutter: Cutter,
    /// The bytes read from each pipe, stdout's first.
    pub bytes: Vec<u64>,
}

/// Readers that outlive the call find `None`.
type Shared = Arc<Mutex<Option<Printed>>>;

enum Event {
    Exited,
    OverCap,
}

/// Runs `command` until it ends or `limit` or `limits` stop it. Background processes live on,
/// unless the command was stopped.
pub fn capture(
    mut command: Command,
    streams: Streams,
    cutter: Cutter,
    limits: &Limits,
    limit: &Limit,
) -> io::Result<Captured> {
    let pipes = connect(&mut command, streams)?;
    let started = Instant::now();
    let tree = Tree::spawn(&mut command)?;
    // The command holds the writing ends, which would keep the pipes open.
    drop(command);

    let printed = Arc::new(Mutex::new(Some(Printed { cutter, bytes: vec![0; pipes.len()] })));
    let (events, event) = unbounded();
    let (finished, results) = unbounded();
    let give_up = Cancel::default();
    for (index, pipe) in pipes.into_iter().enumerate() {
        let sink = sink(Arc::clone(&printed), index, limits.max_capture_bytes, events.clone());
        let (finished, give_up) = (finished.clone(), give_up.clone());
        thread::Builder::new().spawn(move || finished.send(drain(pipe, &give_up, sink)))?;
    }
    drop(finished);
    let until_exit = Limit { deadline: None, cancel: tree.exited() };
    thread::Builder::new().spawn(move || {
        let _ = until_exit.receive(&never::<()>());
        events.send(Event::Exited)
    })?;

    let mut notes = Vec::new();
    let stopped_by = match limit.receive(&event) {
        Ok(Some(Event::Exited) | None) => None,
        Ok(Some(Event::OverCap)) => Some(StoppedBy::OutputCap),
        Err(Stop::TimedOut) => Some(StoppedBy::Timeout),
        Err(Stop::Cancelled) => Some(StoppedBy::Abort),
    };
    // A command that has ended by itself in the meantime was not stopped.
    let stopped_by = stopped_by.filter(|_| tree.ending().is_none());
    if stopped_by.is_some() && !tree.terminate(limits.kill_grace) {
        notes.push(Message::UnconfirmedStop);
    }
    let (ending, duration) = (tree.ending(), started.elapsed());
    tree.release();
    notes.extend(finish_reading(&results, &give_up));
    if let (Some(StoppedBy::OutputCap), Some(limit)) = (stopped_by, limits.max_capture_bytes) {
        notes.push(Message::OutputCap { limit });
    }
    let printed = printed.lock().take().ok_or_else(|| io::Error::other("the output was lost"))?;
    Ok(Captured { ending, stopped_by, duration, printed, notes })
}

fn connect(command: &mut Command, streams: Streams) -> io::Result<Vec<PipeReader>> {
    let (reader, stdout) = io::pipe()?;
    let mut readers = vec![reader];
    let stderr = match streams {
        Streams::Together => stdout.try_clone()?,
        Streams::Apart => {
            let (reader, stderr) = io::pipe()?;
            readers.push(reader);
            stderr
        }
    };
    command.stdin(Stdio::null()).stdout(stdout).stderr(stderr);
    Ok(readers)
}

fn sink(
    printed: Shared,
    index: usize,
    mut cap: Option<u64>,
    events: Sender<Event>,
) -> impl FnMut(&[u8]) -> io::Result<()> {
    move |chunk| {
        let mut printed = printed.lock();
        let printed = printed.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        printed.cutter.push(chunk);
        printed.bytes[index] += chunk.len() as u64;
        if cap.take_if(|cap| printed.bytes.iter().sum::<u64>() > *cap).is_some() {
            let _ = events.send(Event::OverCap);
        }
        Ok(())
    }
}

/// Waits for the readers, and gives a note if one did not reach the end of its pipe.
fn finish_reading(results: &Receiver<io::Result<()>>, give_up: &Cancel) -> Option<Message> {
    let mut causes = Vec::new();
    let mut limit = Limit::after(LINGER);
    loop {
        match limit.receive(results) {
            Ok(Some(Ok(()))) => {}
            Ok(Some(Err(error))) => causes.push(format!("reading it failed ({error})")),
            Err(_) if !give_up.is_cancelled() => {
                causes.push("a background process still has it open".to_owned());
                give_up.cancel();
                limit = Limit::after(LAST_READ);
            }
            Ok(None) | Err(_) => break,
        }
    }
    (!causes.is_empty()).then(|| Message::OutputIncomplete { detail: causes.join("; ") })
}
