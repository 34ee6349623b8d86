//! Formatters that stay running, because their start would take longer than their work.

mod configs;
mod lsp;
mod pool;
mod prettier;

use toolrail_process::Ending;
use toolrail_rpc::{Connection, Error};

use super::Failure;
use super::row::Warm;
use super::run::Job;
pub(super) use configs::Configs;
pub(super) use pool::Pool;

/// A running formatter.
#[derive(Debug)]
struct Server {
    connection: Connection,
    /// The configs that it may have read and kept.
    configs: Configs,
    stage: lsp::Stage,
}

/// A running formatter's answer.
enum Answer {
    Done(Result<String, Failure>),
    /// As `Done`, but the formatter may remember the cause of its failure.
    Last(Result<String, Failure>),
    /// Code that it has loaded has changed since.
    Stale,
}

/// Formats with the formatter's running copy, which is started or replaced as needed.
pub(super) fn format(
    pool: &Pool,
    kind: Warm,
    configs: &Configs,
    job: Job,
) -> Result<String, Failure> {
    // A Prettier worker moves to the folder of each file; a language server has one root.
    let root = (kind == Warm::LanguageServer).then(|| job.formatter.folder.clone());
    let mut turn = pool
        .turn((job.formatter.program.path.clone(), root), job.limit)
        .map_err(Failure::Stopped)?;
    if turn.server.as_ref().is_some_and(|server| !server.connection.is_open()) {
        // No report will show this, since no request failed.
        let id = job.formatter.id;
        job.project.notices.once(
            &format!("format {id} restart"),
            format!("{id} stopped unexpectedly and was restarted"),
        );
    }
    let mut kept =
        turn.server.take().filter(|it| it.connection.is_open() && it.configs.agree_with(configs));
    loop {
        let is_new = kept.is_none();
        let mut server = kept.take().map_or_else(|| start(kind, job), Ok)?;
        server.configs.add(configs);
        let answer = match kind {
            Warm::PrettierWorker => prettier::format(&server.connection, job),
            Warm::LanguageServer => lsp::format(&server.connection, &mut server.stage, job),
        };
        match answer.map_err(|error| lost(&server, error))? {
            Answer::Done(result) => {
                turn.server = Some(server);
                return result;
            }
            Answer::Last(result) => return result,
            Answer::Stale if is_new => return job.spawn(),
            Answer::Stale => {}
        }
    }
}

fn start(kind: Warm, job: Job) -> Result<Server, Failure> {
    let connection = match kind {
        Warm::PrettierWorker => prettier::start(job),
        Warm::LanguageServer => Connection::spawn(job.program().arg("--lsp")),
    };
    let connection = connection.map_err(Failure::Spawn)?;
    Ok(Server { connection, configs: Configs::default(), stage: lsp::Stage::Started })
}

/// The failure of a server that gave no answer, and is about to be killed.
fn lost(server: &Server, error: Error) -> Failure {
    if let Error::Stopped(stop) = error {
        return Failure::Stopped(stop);
    }
    let ending = server.connection.tree().ending().unwrap_or(Ending::Signal(None));
    Failure::Failed { ending, message: error.to_string(), syntax_error: false }
}
