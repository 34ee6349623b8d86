//! JSON-RPC with a child process that is kept warm, framed as in the Language Server Protocol.
//!
//! One client serves language servers, TypeScript's API server and toolrail's own Node workers.

mod frame;

use std::collections::HashMap;
use std::io::{self, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Sender, bounded, unbounded};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use toolrail_process::{Limit, Stop, Tree, drain};

const NODE_HOST: &str = include_str!("../workers/host.cjs");
const KEPT_STDERR_BYTES: usize = 2000;

/// Why a request has no result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The limit came first. The child may still be working; drop the connection to kill it.
    #[error("{}", if *.0 == Stop::TimedOut { "it did not answer in time" } else { "cancelled" })]
    Stopped(Stop),
    /// The child is gone or broke the protocol. Holds the start of its stderr.
    #[error("it stopped unexpectedly{}{}", if .0.is_empty() { "" } else { ": " }, .0)]
    Closed(String),
    /// The child answered with this error message.
    #[error("{0}")]
    Remote(String),
    /// The parameters or the result have the wrong shape.
    #[error("unexpected message: {0}")]
    Shape(#[from] serde_json::Error),
}

type Reply = Result<Option<Box<RawValue>>, String>;
/// `None` once the child's output has ended.
type Waiting = Arc<Mutex<Option<HashMap<u64, Sender<Reply>>>>>;

/// A warm child. Requests may overlap. Dropping it kills the child's tree.
#[derive(Debug)]
pub struct Connection {
    tree: Tree,
    outgoing: Sender<Vec<u8>>,
    waiting: Waiting,
    stderr: Arc<Mutex<Vec<u8>>>,
    last_id: AtomicU64,
}

#[derive(Serialize)]
struct Outgoing<'a, P> {
    jsonrpc: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u64>,
    method: &'a str,
    params: P,
}

#[derive(Deserialize)]
struct Incoming {
    id: Option<Value>,
    method: Option<String>,
    result: Option<Box<RawValue>>,
    error: Option<RemoteError>,
}

#[derive(Deserialize)]
struct RemoteError {
    message: String,
}

impl Connection {
    /// Starts a server that speaks on its stdin and stdout. Its own requests are answered `null`.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut tree = Tree::spawn(command)?;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (tree.stdin.take(), tree.stdout.take(), tree.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (outgoing, queued) = unbounded::<Vec<u8>>();
        let exited = tree.exited();
        let connection = Self {
            tree,
            outgoing: outgoing.clone(),
            waiting: Arc::new(Mutex::new(Some(HashMap::new()))),
            stderr: Arc::default(),
            last_id: AtomicU64::new(0),
        };
        // Writing has its own thread, so a frozen child with a full pipe never blocks a caller.
        thread::Builder::new()
            .spawn(move || queued.iter().try_for_each(|body| frame::write(&mut stdin, &body)))?;
        let waiting = Arc::clone(&connection.waiting);
        thread::Builder::new().spawn(move || route_replies(stdout, &waiting, &outgoing))?;
        let kept = Arc::clone(&connection.stderr);
        thread::Builder::new().spawn(move || {
            drain(stderr, &exited, |chunk| {
                let mut kept = kept.lock();
                let room = KEPT_STDERR_BYTES - kept.len();
                kept.extend(chunk.iter().take(room));
                Ok(())
            })
        })?;
        Ok(connection)
    }

    /// Starts `node` (a command with its folder, environment and flags set) as a worker.
    ///
    /// `source` is a CommonJS module. Each function that it exports, async or not, is a method
    /// that takes the request's parameters; what it throws becomes [`Error::Remote`].
    pub fn node_worker(node: &mut Command, source: &str) -> io::Result<Self> {
        let connection = Self::spawn(node.args(["--input-type=commonjs", "--eval", NODE_HOST]))?;
        connection.notify("$load", source).map_err(io::Error::other)?;
        Ok(connection)
    }

    /// The child's process tree.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Whether the child can still answer.
    pub fn is_open(&self) -> bool {
        self.tree.ending().is_none() && self.waiting.lock().is_some()
    }

    /// Sends a message that has no answer.
    pub fn notify(&self, method: &str, params: impl Serialize) -> Result<(), Error> {
        self.send(None, method, params)
    }

    /// Sends a request and waits for its result.
    pub fn request<R: DeserializeOwned>(
        &self,
        method: &str,
        params: impl Serialize,
        limit: &Limit,
    ) -> Result<R, Error> {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        let (sender, receiver) = bounded(1);
        // When the output has ended the sender is dropped here, which ends the wait below.
        self.waiting.lock().as_mut().map(|waiting| waiting.insert(id, sender));
        let reply = self
            .send(Some(id), method, params)
            .and_then(|()| limit.receive(&receiver).map_err(Error::Stopped));
        self.waiting.lock().as_mut().map(|waiting| waiting.remove(&id));
        let result = reply?.ok_or_else(|| self.closed())?.map_err(Error::Remote)?;
        Ok(serde_json::from_str(result.as_deref().map_or("null", RawValue::get))?)
    }

    fn send(&self, id: Option<u64>, method: &str, params: impl Serialize) -> Result<(), Error> {
        let body = serde_json::to_vec(&Outgoing { jsonrpc: "2.0", id, method, params })?;
        self.outgoing.send(body).map_err(|_| self.closed())
    }

    fn closed(&self) -> Error {
        // Its last words may still be on their way.
        let _ = self.tree.wait(&Limit::after(Duration::from_millis(200)));
        Error::Closed(String::from_utf8_lossy(&self.stderr.lock()).trim().to_owned())
    }
}

fn route_replies(stdout: impl Read, waiting: &Waiting, outgoing: &Sender<Vec<u8>>) {
    let mut stdout = BufReader::new(stdout);
    while let Ok(body) = frame::read(&mut stdout) {
        let Ok(message) = serde_json::from_slice::<Incoming>(&body) else { break };
        let Some(id) = message.id else { continue };
        if message.method.is_some() {
            let answer = json!({ "jsonrpc": "2.0", "id": id, "result": null });
            let _ = outgoing.send(answer.to_string().into_bytes());
        } else if let Some(caller) = id.as_u64().and_then(|id| waiting.lock().as_mut()?.remove(&id))
        {
            let _ =
                caller.send(message.error.map_or(Ok(message.result), |error| Err(error.message)));
        }
    }
    waiting.lock().take();
}
