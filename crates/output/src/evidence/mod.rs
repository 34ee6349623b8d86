//! Finds the lines that explain a failure, by signals that hold for any tool.
//!
//! The [`sieve`] thins a long stream to what fits in memory. [`score`] gives each remaining line
//! a worth, from its [`words`] and its [`shape`], and [`choose`] takes the best set that fits.
//! Output that is [`data`] has no failure to find. `docs/evidence.md` explains the scoring.

mod choose;
pub mod data;
mod line;
mod margin;
mod repeats;
mod score;
mod shape;
mod sieve;
mod vocabulary;
mod words;

pub use choose::Ranking;
pub use sieve::Sieve;
