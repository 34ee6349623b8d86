//! Judges the commit messages in a shell command without running it.
//!
//! The command is parsed (`syntax`) and followed on paper (`eval`) to find its commits. Each
//! subject is held against the repository's `rules`, and the first that is certainly wrong gets
//! a `hint`. What cannot be known is allowed.
//!
//! ```
//! use toolrail_commit::{CommitSettings, Judge, Mode};
//! use toolrail_process::Cancel;
//! use toolrail_project::Project;
//!
//! let settings = CommitSettings { mode: Mode::Always, ..CommitSettings::default() };
//! let judge = Judge::new(settings, Project::new(&std::env::temp_dir()));
//! let command = r#"type=Feat; git add -A && git commit -m "$type: add search""#;
//! let objection = judge.judge_command(command, "", &Cancel::default()).unwrap();
//! assert_eq!(objection.suggestion.as_deref(), Some("feat: add search"));
//! ```

mod eval;
mod git;
mod hint;
mod judge;
mod logic;
mod rules;
mod settings;
mod syntax;
mod text;

pub use judge::{Judge, MAX_COMMAND_BYTES, Objection};
pub use settings::{CommitSettings, Language, Mode};
