//! `time_shell COUNT COMMAND` runs a command through the library, and prints each run's time in
//! milliseconds.

use std::env;
use std::error::Error;
use std::time::Instant;

use toolrail_shell::{Shell, Status};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [count, command] = args.as_slice() else {
        return Err("usage: time_shell COUNT COMMAND".into());
    };
    let mut shell = Shell::default();
    shell.limits.max_capture_bytes = None;
    for _ in 0..count.parse()? {
        let started = Instant::now();
        let outcome = shell.run(command.as_str());
        if outcome.report.status != Status::Ok {
            return Err(outcome.text().into());
        }
        println!("{}", started.elapsed().as_secs_f64() * 1000.0);
    }
    Ok(())
}
