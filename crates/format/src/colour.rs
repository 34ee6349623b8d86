//! Colour codes would hide a formatter's words from the patterns that read its errors.

use std::process::Command;

/// The variables by which a person asks for colour.
pub const FORCING: [&str; 2] = ["FORCE_COLOR", "CLICOLOR_FORCE"];

/// Asks `command` for plain output.
pub fn turn_off(command: &mut Command) {
    // Wherever `CI` is set, oxfmt uses colour and other symbols, despite `NO_COLOR`.
    for name in FORCING.into_iter().chain(["CI"]) {
        command.env_remove(name);
    }
    command.env("NO_COLOR", "1");
}
