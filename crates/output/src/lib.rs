//! Cuts long output to a budget and keeps the failure.

mod settings;

pub use settings::OutputSettings;
