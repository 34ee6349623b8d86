//! The `outputLimits` settings block.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toolrail_settings::{Block, Cause, Positive, Problem};

use crate::{Keep, Limits, Options};

/// The tools that run a shell command.
pub const SHELL_TOOLS: [&str; 2] = ["bash", "powershell"];

/// Cuts long tool results to a budget, and keeps a full copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct OutputSettings {
    /// Whether tool results are cut. Pi's own limits apply either way.
    pub enabled: bool,
    /// The most lines in one result.
    pub max_lines: Positive,
    /// The most UTF-8 bytes in one result. The limit that is reached first applies.
    pub max_bytes: Positive,
    /// Settings for single tools, by tool name. What is left out comes from the top level.
    pub tools: BTreeMap<String, ToolSettings>,
    /// Tools that keep the end of a long result instead of its start. The global and the project
    /// list add up. It has no effect on `bash` and `powershell`: set their `keep` instead.
    pub tail_tools: Vec<String>,
}

/// How one tool's results are cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ToolSettings {
    /// The most lines in one result of this tool.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_lines: Option<Positive>,
    /// The most UTF-8 bytes in one result of this tool.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_bytes: Option<Positive>,
    /// Which part of a long result is kept. By default `evidence` for `bash` and `powershell`,
    /// `tail` for the tools in `tailTools`, `ends` for `codemode`, and `head` for the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep: Option<Keep>,
}

impl Default for OutputSettings {
    fn default() -> Self {
        let Limits { max_bytes, max_lines } = Limits::default();
        Self {
            enabled: true,
            max_lines: Positive(max_lines as u64),
            max_bytes: Positive(max_bytes as u64),
            tools: BTreeMap::new(),
            tail_tools: Vec::new(),
        }
    }
}

impl OutputSettings {
    /// The limits of a tool that has none of its own.
    pub fn limits(&self) -> Limits {
        self.limits_under(ToolSettings::default())
    }

    /// How the results of `tool` are cut.
    pub fn options_for(&self, tool: &str) -> Options {
        let own = self.tools.get(tool).copied().unwrap_or_default();
        let is_shell = SHELL_TOOLS.contains(&tool);
        let keep = own.keep.unwrap_or(if is_shell {
            Keep::Evidence
        } else if self.tail_tools.iter().any(|name| name == tool) {
            Keep::Tail
        } else if tool == "codemode" {
            // A script's return value or error comes after all that it printed.
            Keep::Ends
        } else {
            Keep::Head
        });
        Options { keep, limits: self.limits_under(own), clean: is_shell, ..Options::default() }
    }

    fn limits_under(&self, own: ToolSettings) -> Limits {
        let size = |Positive(limit)| usize::try_from(limit).unwrap_or(usize::MAX);
        Limits {
            max_bytes: size(own.max_bytes.unwrap_or(self.max_bytes)),
            max_lines: size(own.max_lines.unwrap_or(self.max_lines)),
        }
    }
}

impl Block for OutputSettings {
    const KEY: &'static str = "outputLimits";
    const ADDED_LISTS: &'static [&'static str] = &["tailTools"];

    fn describe(problem: &Problem) -> String {
        let (key, file) = (problem.key.join("."), problem.file.display());
        match (&problem.cause, problem.key.as_slice()) {
            (Cause::UnknownKey(known), [_, below @ ..]) => format!(
                "Unsupported {} setting \"{}\" in {file}; supported settings are {}",
                Self::KEY,
                below.join("."),
                known.join(", ")
            ),
            (Cause::Expected(_), [_]) => format!("{key} in {file} must be a JSON object"),
            (Cause::Expected(_), [_, name]) if name == "tailTools" => {
                format!("{key} must be an array of tool names (in {file})")
            }
            (Cause::Expected(what), [_, ..]) => {
                format!("{key} must be {} (in {file})", what.replace("an object", "a JSON object"))
            }
            _ => problem.to_string(),
        }
    }
}
