//! Messages about the session as a whole, and about commands before they run.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use toolrail_project::Trust;
use ts_rs::TS;

use crate::job::Job;

/// All that a sidecar needs to know, also one that replaces a lost one.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Start {
    pub cwd: PathBuf,
    /// The folder of the global `settings.json`.
    pub global_settings_dir: PathBuf,
    /// The folder of the project's, which is read only if the project is trusted.
    pub project_settings_dir: PathBuf,
    #[serde(with = "TrustName")]
    #[ts(as = "TrustName")]
    pub trust: Trust,
    /// The Node for workers; by default the one on `PATH`.
    pub node: Option<PathBuf>,
    /// The troubleshooting Skill that warnings point to.
    pub skill: Option<PathBuf>,
    pub off: Vec<Job>,
    pub user_message: String,
}

#[derive(Deserialize, TS)]
#[serde(remote = "Trust", rename_all = "camelCase")]
#[ts(rename = "Trust")]
#[cfg_attr(not(test), allow(dead_code))]
enum TrustName {
    Denied,
    Unasked,
    Granted,
}

#[derive(Debug, Deserialize, TS)]
pub struct UserMessage {
    pub text: String,
}

#[derive(Debug, Deserialize, TS)]
pub struct Switches {
    /// Every job that is off for this conversation.
    pub off: Vec<Job>,
}

#[derive(Debug, Deserialize, TS)]
pub struct Doctor {
    pub file: Option<PathBuf>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BeforeCommand {
    /// The command, if it is in bash's language.
    pub script: Option<String>,
    /// The timeout that the caller asked for.
    pub timeout_ms: Option<f64>,
}

#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// If set, the command must not run, and the model gets this instead.
    pub block: Option<String>,
    /// If set, it replaces the caller's timeout.
    pub timeout_ms: Option<f64>,
    /// Whether to send `checkCommand` when the command has ended.
    pub watched: bool,
}
