//! Configured formatters, safe writes and reports, through the library. The stand-in formatters
//! are shell scripts.
#![cfg(unix)]

mod choosing;
mod only_the_edit;
mod reports;
mod running;
mod safety;
mod settings;
mod support;
mod warnings;
mod workspace;
