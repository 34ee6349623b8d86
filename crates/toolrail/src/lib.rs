//! toolrail's CLI, and the sidecar that runs the five jobs beside an agent.
//!
//! This is a library only so that the fuzz targets can reach it. The jobs' own crates are the API.
#![doc(hidden)]

pub mod cli;
mod doctor;
#[cfg(test)]
mod generated;
mod job;
mod originals;
pub mod pipeline;
pub mod protocol;
mod settings;
pub mod sidecar;
