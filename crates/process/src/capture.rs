//! Running a command to its end and collecting what it printed.

use std::io::{self, ErrorKind, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, bounded};

use crate::{Cancel, Ending, Limit, Pipe, Stop, Tree, platform};

const MAX_CAPTURED_BYTES: usize = 64 << 20;
const EXIT_POLL: Duration = Duration::from_millis(50);
/// No pipe holds more, so anything past this was written after the child's exit.
const MAX_PIPE_BYTES: usize = 1 << 20;
const DRAIN_WAIT: Duration = Duration::from_secs(5);

/// What a command printed and how it ended.
#[derive(Debug)]
pub struct Output {
    /// An error means that the tree was killed for that reason.
    pub ending: Result<Ending, Stop>,
    /// All of its standard output.
    pub stdout: Vec<u8>,
    /// All of its error output.
    pub stderr: Vec<u8>,
}

impl Output {
    /// Whether the command exited with 0.
    pub fn succeeded(&self) -> bool {
        self.ending == Ok(Ending::Code(0))
    }
}

/// Runs `command` with `input` on its stdin. When this returns, its whole tree has been killed.
///
/// Fails if the command cannot start, or prints more than 64 MB on either stream.
pub fn run(command: &mut Command, input: &[u8], limit: &Limit) -> io::Result<Output> {
    let stdin = if input.is_empty() { Stdio::null() } else { Stdio::piped() };
    let mut tree = Tree::spawn(command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    if let Some(mut stdin) = tree.stdin.take() {
        let input = input.to_vec();
        // A command may rightly exit without reading its input.
        thread::Builder::new().spawn(move || drop(stdin.write_all(&input)))?;
    }
    let stdout = collect(tree.stdout.take(), tree.exited())?;
    let stderr = collect(tree.stderr.take(), tree.exited())?;
    let ending = tree.wait(limit);
    drop(tree);
    let finish = |stream| match Limit::after(DRAIN_WAIT).receive(stream) {
        Ok(Some(bytes)) => bytes,
        _ => Err(io::Error::other("a process kept the command's output open")),
    };
    Ok(Output { ending, stdout: finish(&stdout)?, stderr: finish(&stderr)? })
}

fn collect(
    pipe: Option<impl Pipe + Send + 'static>,
    exited: Cancel,
) -> io::Result<Receiver<io::Result<Vec<u8>>>> {
    let pipe = pipe.ok_or(ErrorKind::BrokenPipe)?;
    let (sender, receiver) = bounded(1);
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        let drained = drain(pipe, &exited, |chunk| {
            if bytes.len() + chunk.len() > MAX_CAPTURED_BYTES {
                return Err(io::Error::other("the command printed more than 64 MB"));
            }
            bytes.extend_from_slice(chunk);
            Ok(())
        });
        let _ = sender.send(drained.map(|()| bytes));
    })?;
    Ok(receiver)
}

/// Feeds a child's pipe to `sink` until it closes, or until it is empty after `exited` went up.
///
/// The second rule keeps a daemon that inherited the pipe from holding up the caller.
pub fn drain(
    mut pipe: impl Pipe,
    exited: &Cancel,
    mut sink: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffer = vec![0; 64 << 10];
    let mut read_after_exit = 0;
    while read_after_exit <= MAX_PIPE_BYTES {
        let over = exited.is_cancelled();
        if !platform::wait_readable(&pipe, if over { Duration::ZERO } else { EXIT_POLL })? {
            if over {
                break;
            }
            continue;
        }
        let count = match pipe.read(&mut buffer) {
            Ok(0) => break,
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            read => read?,
        };
        sink(&buffer[..count])?;
        if over {
            read_after_exit += count;
        }
    }
    Ok(())
}
