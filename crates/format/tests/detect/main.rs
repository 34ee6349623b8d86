//! Detection and warm formatters, against the real tools.
#![cfg(unix)]

mod choice;
mod faults;
mod ignores;
mod rows;
mod support;
mod trust;
mod warm;
