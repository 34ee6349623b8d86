//! The real binary in throwaway folders, a module per command.

mod check;
mod cut;
mod format;
mod lint_commit;
mod run;
mod support;
