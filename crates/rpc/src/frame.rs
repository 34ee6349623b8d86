//! `Content-Length` framing.

use std::io::{self, BufRead, ErrorKind, Read, Write};

const MAX_HEADER_BYTES: u64 = 64 << 10;
const MAX_BODY_BYTES: u64 = 256 << 20;

pub fn write(pipe: &mut impl Write, body: &[u8]) -> io::Result<()> {
    let header = format!("Content-Length: {}\r\n\r\n", body.len());
    pipe.write_all(&[header.as_bytes(), body].concat())
}

/// Reads one message's body. Stray output before a header, as from a chatty plugin, is skipped.
pub fn read(pipe: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut length = None;
    let mut line = Vec::new();
    loop {
        line.clear();
        if pipe.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        let line = String::from_utf8_lossy(&line);
        match (line.trim().rsplit_once("Content-Length:"), length) {
            (Some((_, value)), _) => length = value.trim().parse::<u64>().ok(),
            (None, Some(length)) if line.trim().is_empty() => return read_body(pipe, length),
            (None, _) => {}
        }
    }
}

fn read_body(pipe: &mut impl Read, length: u64) -> io::Result<Vec<u8>> {
    if length > MAX_BODY_BYTES {
        return Err(ErrorKind::InvalidData.into());
    }
    let mut body = vec![0; length as usize];
    pipe.read_exact(&mut body)?;
    Ok(body)
}
