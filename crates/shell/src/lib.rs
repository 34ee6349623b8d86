//! Runs a shell command and lays out its result for a model.
//!
//! [`Shell::run`] gives an [`Outcome`]: a [`Report`] of what happened, and the content that a
//! [`Formatter`] made of it. Formatting never changes the report.
//!
//! ```
//! use toolrail_shell::{Shell, Status};
//!
//! let outcome = Shell::default().run("echo hi; exit 2");
//! assert_eq!(outcome.report.status, Status::Failed);
//! // Exit code 2 · 0 s
//! // hi
//! assert!(outcome.text().starts_with("Exit code 2 · "));
//! assert!(outcome.text().ends_with(" s\nhi"));
//! ```
//!
//! | To | See |
//! |---|---|
//! | restyle notes | [`DefaultFormatter::note_line`] |
//! | hide or rewrite notes | [`DefaultFormatter::notes`] |
//! | change the wording | [`Messages::reword`], [`Messages::template`] |
//! | use other parameter names, or seconds | [`Signature`] |
//! | write a formatter | [`Formatter`] |
//! | lay out a command that something else ran | [`Layout::present`] |

mod capture;
mod default_formatter;
mod exit_meaning;
mod formatter;
mod layout;
mod message;
mod messages;
mod report;
mod settings;
mod shell;
mod signature;
mod template;
mod timeouts;

pub use capture::Streams;
pub use default_formatter::DefaultFormatter;
pub use formatter::{Content, Context, FormatError, Formatter, JsonFormatter, Part};
pub use layout::{Layout, Outcome};
pub use message::{Message, format_duration};
pub use messages::Messages;
pub use report::{Failure, Note, Output, Phase, Report, Run, Status, StoppedBy};
pub use settings::{FormatterChoice, ShellSettings};
pub use shell::{Input, Limits, Shell};
pub use signature::{Signature, TimeUnit};
pub use timeouts::Timeouts;
pub use toolrail_output::{Keep, Store};
pub use toolrail_process::Cancel;

/// A configuration that cannot work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    /// No message has this name.
    #[error("Unknown shell message: {0}")]
    UnknownMessage(String),
    /// A template asks for something that its message does not have.
    #[error("unknown placeholder {{{name}}} (known here: {known})")]
    UnknownPlaceholder {
        /// What the template asked for.
        name: String,
        /// What it could have asked for.
        known: String,
    },
    /// The default timeout could never be used.
    #[error("defaultTimeoutMs is over maxTimeoutMs")]
    DefaultOverMaximum,
}
