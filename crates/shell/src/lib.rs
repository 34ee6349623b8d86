//! Runs a shell command and lays out its result.

mod settings;

pub use settings::ShellSettings;
