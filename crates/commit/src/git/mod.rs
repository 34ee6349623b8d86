//! What git does with its arguments and with a message.

pub mod commands;
pub mod config;
pub mod history;
mod message;
pub mod options;

pub use message::{Cleanup, Subject};
