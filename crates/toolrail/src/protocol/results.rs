//! Messages about the results of commands and other tools.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Deserialize, TS)]
pub struct CommandResult {}

#[derive(Debug, Deserialize, TS)]
pub struct ToolResult {}

/// What the model gets instead.
#[derive(Debug, Serialize, TS)]
pub struct Rewrite {}
