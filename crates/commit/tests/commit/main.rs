//! The commit judge, against real bash, git and commitlint.

mod commitlint;
mod finding;
mod hint;
mod limits;
mod message;
mod rules;
mod support;
mod trust;
