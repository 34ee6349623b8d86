//! The long-lived process beside an agent. It serves requests side by side, and ends with all of
//! its children when its input closes.

pub mod lines;
mod platform;
mod task;

use std::io::{self, BufRead, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use serde_json::value::RawValue;

pub use self::task::Task;
use self::task::Tasks;
use crate::pipeline::Pipeline;
use crate::protocol::{Handler, Incoming, Outgoing};

/// Time for a cancelled formatter's file to be restored.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);
/// As much as the main thread has, on which the CLI runs the same code.
const STACK_BYTES: usize = 8 << 20;

pub fn serve(mut input: impl BufRead) -> Result<()> {
    let start = match lines::read(&mut input)? {
        None => return Ok(()),
        Some(Ok(Incoming::Start(start))) => start,
        Some(Ok(_)) => bail!("the first message must be `start`"),
        Some(Err(reason)) => bail!("{reason}; are the extension and this binary of one version?"),
    };
    platform::give_back_large_blocks();
    let tasks = Arc::new(Tasks::default());
    end_on_signal(Arc::clone(&tasks))?;
    toolrail_process::watch_trees(|pid, running| send(&Outgoing::Process { pid, running }));
    let pipeline = Arc::new(Pipeline::start(start, send));

    while let Ok(Some(message)) = lines::read(&mut input) {
        if let Err(error) = message
            .map_err(|reason| anyhow!(reason))
            .and_then(|message| take(message, &pipeline, &tasks))
        {
            send(&Outgoing::Notice { text: format!("internal error: {error:#}") });
        }
    }
    tasks.wind_up(SHUTDOWN_GRACE);
    // Dropping would stop warm children one by one; `main` kills them all at once.
    std::mem::forget(pipeline);
    Ok(())
}

fn take(message: Incoming, pipeline: &Arc<Pipeline>, tasks: &Arc<Tasks>) -> Result<()> {
    match message {
        Incoming::Start(_) => bail!("a second `start`"),
        Incoming::Note { method, params } => {
            answer(pipeline, &method, &params, &Task::default())?;
        }
        Incoming::Cancel { id } => tasks.cancel(id),
        Incoming::Ping {} if tasks.any_is_stuck() => {}
        Incoming::Ping {} => send(&Outgoing::Pong),
        Incoming::Request { id, method, params } => {
            let (pipeline, tasks, task) =
                (Arc::clone(pipeline), Arc::clone(tasks), tasks.begin(id));
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                send(&match answer(&pipeline, &method, &params, &task) {
                    Ok(result) => Outgoing::Reply { id, result },
                    Err(error) => Outgoing::Failure { id, message: format!("{error:#}") },
                });
                tasks.end(id);
            })?;
        }
    }
    Ok(())
}

/// A panic fails one request, not the sidecar.
fn answer(
    pipeline: &Pipeline,
    method: &str,
    params: &RawValue,
    task: &Task,
) -> Result<Box<RawValue>> {
    panic::catch_unwind(AssertUnwindSafe(|| pipeline.dispatch(method, params, task)))
        .unwrap_or_else(|panic| {
            let message = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            Err(anyhow!("{method} panicked: {}", message.unwrap_or("no message")))
        })
}

fn send(message: &Outgoing) {
    if let Ok(mut line) = serde_json::to_vec(message) {
        line.push(b'\n');
        // If the host is gone, the input ends too.
        let _ = io::stdout().write_all(&line);
    }
}

fn end_on_signal(tasks: Arc<Tasks>) -> Result<()> {
    Ok(ctrlc::set_handler(move || {
        tasks.wind_up(SHUTDOWN_GRACE);
        toolrail_process::kill_all();
        std::process::exit(0);
    })?)
}
