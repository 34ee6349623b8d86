//! Prints the median time, in milliseconds, of judging the command on stdin in this folder.
//!
//! The benchmark runs it as `time_verdict ROUNDS`.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{env, io};

use toolrail_commit::{CommitSettings, Judge};
use toolrail_process::Cancel;
use toolrail_project::Project;

fn main() -> Result<(), Box<dyn Error>> {
    let rounds: usize = env::args().nth(1).ok_or("usage: time_verdict ROUNDS")?.parse()?;
    let command = io::read_to_string(io::stdin())?;
    let judge = Judge::new(CommitSettings::default(), Project::new(&env::current_dir()?));
    let cancel = Cancel::default();
    let time = |_| {
        let started = Instant::now();
        black_box(judge.judge_command(black_box(&command), "", &cancel));
        started.elapsed()
    };
    let mut times: Vec<_> = (0..rounds).map(time).collect();
    times.sort();
    println!("{}", times.get(rounds / 2).ok_or("no rounds")?.as_secs_f64() * 1000.0);
    Ok(())
}
