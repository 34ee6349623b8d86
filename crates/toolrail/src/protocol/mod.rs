//! What a host's extension and the sidecar say to each other: one JSON object a line.
//!
//! The requests name moments in an agent's work, not any host's events. The extension's
//! `protocol.ts` is generated from these types.

pub mod edits;
pub mod results;
pub mod session;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use ts_rs::TS;

use self::edits::{AfterEdit, BeforeEdit, Call, Findings, Plan};
use self::results::{CommandResult, Rewrite, ToolResult};
use self::session::{BeforeCommand, Doctor, Switches, UserMessage, Verdict};
use crate::sidecar::Task;

/// A line from the host.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Incoming {
    /// Comes first, and once.
    Start(session::Start),
    /// Runs on a thread of its own, and gets one `reply` or `failure`.
    Request {
        id: u64,
        method: String,
        #[ts(type = "unknown")]
        params: Box<RawValue>,
    },
    /// A quick request that needs no reply. It is done before the next line is read.
    Note {
        method: String,
        #[ts(type = "unknown")]
        params: Box<RawValue>,
    },
    /// Asks a request to wind up. It is still answered.
    Cancel { id: u64 },
    /// Gets a `pong` unless a request is stuck. A host that hears nothing kills the sidecar.
    Ping {},
}

/// A line from the sidecar.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Outgoing {
    Reply {
        id: u64,
        #[ts(type = "unknown")]
        result: Box<RawValue>,
    },
    Failure {
        id: u64,
        message: String,
    },
    /// A warning for the person, who is shown each text once.
    Notice {
        text: String,
    },
    /// A warning about the present state, which is shown each time.
    Reminder {
        text: String,
    },
    /// A few words for the host's footer.
    Status {
        text: String,
    },
    /// A process tree started or is over. The host kills the running ones if the sidecar is lost.
    Process {
        pid: u32,
        running: bool,
    },
    Pong,
}

/// Declares each request once, for the handler's trait, the dispatch and the generated types.
macro_rules! requests {
    ($($(#[doc = $doc:literal])* $name:literal $method:ident($params:ty) -> $answer:ty;)*) => {
        pub trait Handler {
            $($(#[doc = $doc])* fn $method(&self, params: $params, task: &Task) -> $answer;)*

            fn dispatch(&self, method: &str, params: &RawValue, task: &Task) -> anyhow::Result<Box<RawValue>> {
                match method {
                    $($name => {
                        let answer = self.$method(serde_json::from_str(params.get())?, task);
                        Ok(serde_json::value::to_raw_value(&answer)?)
                    })*
                    _ => anyhow::bail!("unknown request {method:?}"),
                }
            }
        }

        #[cfg(test)]
        pub fn declare_requests(types: &mut crate::generated::TypeScript) {
            $(types.request::<$params, $answer>($name);)*
        }
    };
}

requests! {
    /// The person sent a message.
    "userMessage" user_message(UserMessage) -> ();
    /// The agent starts to work. The answer is a line for its system prompt.
    "beforeRun" before_run(()) -> Option<String>;
    /// A shell command is about to run.
    "beforeCommand" before_command(BeforeCommand) -> Verdict;
    /// A shell command ended: its output is cut and laid out.
    "afterCommand" after_command(CommandResult) -> Option<Rewrite>;
    /// A shell command that the verdict called watched ended: its changes are checked.
    "checkCommand" check_command(()) -> Findings;
    /// Any other tool ended: its output is cut.
    "afterTool" after_tool(ToolResult) -> Option<Rewrite>;
    /// An edit is about to run.
    "beforeEdit" before_edit(BeforeEdit) -> ();
    /// An announced edit failed or never ran.
    "dropEdit" drop_edit(Call) -> ();
    /// An edit ran.
    "afterEdit" after_edit(AfterEdit) -> Option<Plan>;
    /// The model's turn and all of its tool calls are over.
    "endOfTurn" end_of_turn(()) -> Option<Plan>;
    /// The agent is about to stop.
    "beforeStop" before_stop(()) -> Option<Plan>;
    /// A plan's first step, while the host holds its files.
    "format" format(Call) -> Findings;
    /// A plan's last step.
    "check" check(Call) -> Findings;
    /// The person turned jobs off or on.
    "switch" switch(Switches) -> ();
    /// The person asks what is active, and what each job has done.
    "doctor" doctor(Doctor) -> String;
}
