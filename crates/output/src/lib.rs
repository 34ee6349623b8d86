//! Cuts long output to a budget and keeps the failure.
//!
//! Feed a [`Cutter`] any amount of output; its memory follows the limits, not the input. Lines
//! are only kept or left out, in their order, and a [`Store`] keeps the full copy.
//!
//! ```
//! use toolrail_output::{Cutter, Keep, Limits, Options};
//!
//! let limits = Limits { max_bytes: 1024, max_lines: 4 };
//! let mut cutter = Cutter::new(Options { keep: Keep::Tail, limits, ..Options::default() });
//! for step in 1..=1000 {
//!     cutter.push(format!("step {step}\n").as_bytes());
//! }
//! let (_, text) = cutter.finish_with(|cut| format!("Exit code 0\n{}", cut.render()));
//! assert_eq!(text, "Exit code 0\n[… 998 lines (8.7 KB) not shown]\nstep 999\nstep 1000\n");
//! ```

mod clean;
mod cut;
mod cutter;
mod ends;
mod evidence;
mod intake;
mod options;
mod platform;
mod redraw;
mod settings;
mod size;
mod store;

pub use cut::{Cut, FullCopy, Gap, Kept, Piece};
pub use cutter::Cutter;
pub use options::{Keep, Limits, Options};
pub use settings::*;
pub use size::{count_lines, format_size};
pub use store::Store;
