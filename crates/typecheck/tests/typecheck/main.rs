//! The checker against real compilers.

mod commands;
mod dependents;
mod faults;
mod new_errors;
mod projects;
mod random;
mod reports;
mod returning;
mod support;
