//! The project's Prettier in a Node worker.

use std::io;

use serde::Deserialize;
use serde_json::json;
use toolrail_process::Ending;
use toolrail_rpc::{Connection, Error};

use super::Answer;
use crate::detect::Failure;
use crate::detect::run::Job;

const WORKER: &str = include_str!("../../../workers/prettier.cjs");
/// The exit code of Prettier's CLI for a file that it cannot format.
const FAILED: Ending = Ending::Code(2);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Reply {
    Formatted(String),
    Unchanged,
    SyntaxError(String),
    Failed(String),
    Stale,
}

pub(super) fn start(job: Job) -> io::Result<Connection> {
    Connection::node_worker(&mut job.node(), WORKER)
}

pub(super) fn format(worker: &Connection, job: Job) -> Result<Answer, Error> {
    let request = json!({
        "library": job.formatter.program.package.as_ref().map(|path| path.to_string_lossy()),
        "folder": job.formatter.folder.to_string_lossy(),
        "file": job.file.to_string_lossy(),
        "text": job.text,
    });
    let failure =
        |message, syntax_error| Err(Failure::Failed { ending: FAILED, message, syntax_error });
    Ok(match worker.request("format", request, job.limit)? {
        Reply::Formatted(text) => Answer::Done(Ok(text)),
        Reply::Unchanged => Answer::Done(Ok(job.text.to_owned())),
        Reply::SyntaxError(message) => {
            let file = job.project.display(job.file);
            Answer::Done(failure(format!("{file}: {message}"), true))
        }
        // Node never tries again to load a module that it failed to load.
        Reply::Failed(message) => Answer::Last(failure(message, false)),
        Reply::Stale => Answer::Stale,
    })
}
