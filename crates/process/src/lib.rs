//! Child processes that can always be stopped, together with whatever they started.
//!
//! [`run`] covers a command that reads its input and ends. [`Tree`] is for one that streams or
//! stays. Both wait under a [`Limit`]: a deadline and a [`Cancel`] token.

mod capture;
mod limit;
mod live;
mod platform;
mod tree;

pub use capture::{Output, drain, run};
pub use limit::{Cancel, Limit, Stop};
pub use live::{kill_all, watch_trees};
pub use platform::{Pipe, signal_name};
pub use tree::{Ending, Tree};
