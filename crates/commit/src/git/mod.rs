//! What git does with its arguments and with a message.

pub mod commands;
pub mod config;
mod message;
pub mod options;

pub use message::{Cleanup, Subject};
