//! Cuts a log that is already on disk, and prints the time that took on stderr.
//!
//! ```sh
//! cargo run --release -p toolrail-output --example cut_file -- build.log
//! ```

use std::time::Instant;
use std::{env, io, path::PathBuf};

use toolrail_output::{Cutter, Keep, Options};

fn main() -> io::Result<()> {
    let path = env::args_os().nth(1).map(PathBuf::from);
    let path = path.ok_or_else(|| io::Error::other("usage: cut_file FILE"))?;
    let started = Instant::now();
    let options = Options { keep: Keep::Evidence, clean: true, ..Options::default() };
    let (_, text) = Cutter::from_full_copy(options, &path)?.finish();
    eprintln!("{:.3} ms", started.elapsed().as_secs_f64() * 1000.0);
    print!("{text}");
    Ok(())
}
