//! Detection and warm formatters, against the real tools.
#![cfg(unix)]

mod choice;
mod commands;
mod faults;
mod ignores;
mod rows;
mod support;
mod trust;
mod warm;
