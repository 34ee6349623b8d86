//! Reports the type errors that an edit introduced.
//!
//! A host calls a [`Checker`] around an agent's tool calls, and [`since_head`] checks a work tree.
//!
//! ```
//! use toolrail_process::Cancel;
//! use toolrail_project::{Before, Edit, Project};
//! use toolrail_typecheck::{Checker, TypeCheckSettings};
//!
//! # fn edit(folder: &std::path::Path) -> std::io::Result<()> {
//! let checker = Checker::new(TypeCheckSettings::default(), Project::new(folder));
//! let path = folder.join("src/cart.ts");
//! let before = Before::read(&path);
//! std::fs::write(&path, "export const total: number = '12';")?;
//! if let Some(report) = checker.after_edits(&[Edit { path, before }], &Cancel::default()) {
//!     println!("{}", report.text);
//! }
//! # Ok(()) }
//! ```
//!
//! Inside, `disk` notices changes, `impact` works out which files they can affect, `engine` asks
//! the compilers about those, `matching` tells new errors from old, and `ledger` keeps track of
//! what the agent knows. Only `typescript` knows a language.

mod change;
mod checker;
mod disk;
mod engine;
mod explain;
mod head;
mod impact;
mod language;
mod ledger;
mod matching;
mod platform;
mod report;
mod service;
mod settings;
mod typescript;

pub use checker::Checker;
pub use head::{SinceHead, Unchecked, since_head};
pub use language::Diagnostic;
pub use report::Report;
pub use settings::{ChangeComplexity, DiffThreshold, TypeCheckSettings};

const LANGUAGE: &dyn language::Language = &typescript::TypeScript;
