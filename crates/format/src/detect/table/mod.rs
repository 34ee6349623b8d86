//! The formatters that toolrail can detect, one row each.

mod compiled;
mod scripting;
mod web;

use super::commands::COMMAND_FILES;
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

const RUNS: Sign = Sign::new(Weight::Formats, COMMAND_FILES, Test::Runs);

pub(super) const fn npm_dependency(weight: Weight, package: &'static str) -> Sign {
    Sign::new(weight, "package.json", Test::Dependency(package))
}
