use std::ops::RangeInclusive;

use toolrail_output::{Cut, Cutter, Keep, Limits, Options};

/// The options for shell output under these limits.
pub fn shell(keep: Keep, max_bytes: usize, max_lines: usize) -> Options {
    Options { keep, limits: Limits { max_bytes, max_lines }, clean: true, ..Options::default() }
}

pub fn cut(options: Options, output: impl AsRef<[u8]>) -> (Cut, String) {
    let mut cutter = Cutter::new(options);
    cutter.push(output.as_ref());
    cutter.finish()
}

/// A line for each number, with the number in place of `#`.
pub fn numbered(pattern: &str, numbers: RangeInclusive<usize>) -> String {
    numbers.map(|number| pattern.replace('#', &number.to_string()) + "\n").collect()
}

/// A different word of letters for each number.
pub fn name(number: usize) -> String {
    number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'k')).collect()
}
