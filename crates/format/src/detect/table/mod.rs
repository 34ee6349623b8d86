//! The formatters that toolrail can detect, one row each.

mod compiled;
mod scripting;
mod web;

use super::row::{Row, Sign, Test, Weight};

pub(super) static ROWS: [&Row; 14] = [
    &web::PRETTIER,
    &web::BIOME,
    &web::OXFMT,
    &web::DPRINT,
    &web::DENO,
    &scripting::RUFF,
    &scripting::BLACK,
    &scripting::YAPF,
    &compiled::RUSTFMT,
    &compiled::GOFMT,
    &compiled::CLANG_FORMAT,
    &scripting::SHFMT,
    &scripting::STYLUA,
    &scripting::TAPLO,
];

/// Where projects write down the commands that they run.
const COMMAND_FILES: &str = "package.json Makefile justfile Justfile .pre-commit-config.yaml";

const fn runs(command: &'static str) -> Sign {
    Sign::new(Weight::Formats, COMMAND_FILES, Test::Runs { command, options: "" })
}

/// Without such options the formatter would impose a style that is not the project's.
const fn runs_with(command: &'static str, options: &'static str) -> Sign {
    Sign::new(Weight::OwnOptions, COMMAND_FILES, Test::Runs { command, options })
}

pub(super) const fn npm_dependency(weight: Weight, package: &'static str) -> Sign {
    Sign::new(weight, "package.json", Test::Dependency(package))
}
