//! Reading the host's lines in bounded memory.

use std::io::{self, BufRead, Read};

use crate::protocol::Incoming;

/// The extension keeps below this; large output travels as a path.
const MAX_LINE_BYTES: u64 = 64 << 20;

/// The next message, or why its line is not one. `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Incoming, String>>> {
    let mut line = Vec::new();
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length == 0 {
        return Ok(None);
    }
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!("a message is larger than {} MB", MAX_LINE_BYTES >> 20))));
    }
    Ok(Some(
        serde_json::from_slice(&line).map_err(|error| format!("a message is not valid: {error}")),
    ))
}
