//! The part of a formatter's complaint that is worth the model's attention.

const MAX_LINES: usize = 20;
const MAX_BYTES: usize = 1500;
const MAX_LINE_BYTES: usize = 400;
/// A linter names the file above its findings.
const LINES_BEFORE_ERROR: usize = 2;
const BYTES_BEFORE_ERROR: usize = 100;

/// What a program printed, trimmed and without colour codes or other control characters.
pub fn plain_text(output: &[u8]) -> String {
    let text = String::from_utf8_lossy(output);
    anstream::adapter::strip_str(&text).to_string().trim().to_owned()
}

/// `message` if it is short, else the lines from just above its first error.
pub fn excerpt(message: &str) -> String {
    let message = plain_text(message.as_bytes());
    let lines: Vec<&str> = message.lines().collect();
    if lines.len() <= MAX_LINES && message.len() <= MAX_BYTES {
        return lines.join("\n");
    }
    let first_error = lines.iter().position(|line| find_error(line).is_some());
    let start = first_error.unwrap_or(0).saturating_sub(LINES_BEFORE_ERROR);
    let mut bytes = 0;
    let fits = |line: &String| {
        bytes += line.len() + 1;
        bytes <= MAX_BYTES
    };
    let shortened = lines[start..].iter().take(MAX_LINES).map(|line| shorten(line));
    let kept: Vec<String> = shortened.take_while(fits).collect();
    let rest = lines.len() - start - kept.len();
    let parts = left_out(start).into_iter().chain(kept).chain(left_out(rest));
    parts.collect::<Vec<_>>().join("\n")
}

fn find_error(line: &str) -> Option<usize> {
    line.as_bytes().windows(5).position(|word| word.eq_ignore_ascii_case(b"error"))
}

fn shorten(line: &str) -> String {
    if line.len() <= MAX_LINE_BYTES {
        return line.to_owned();
    }
    let start = find_error(line).unwrap_or(0).saturating_sub(BYTES_BEFORE_ERROR);
    let start = line.floor_char_boundary(start);
    let end = line.floor_char_boundary(start + MAX_LINE_BYTES);
    let mark = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", mark(start > 0), &line[start..end], mark(end < line.len()))
}

fn left_out(lines: usize) -> Option<String> {
    let noun = if lines == 1 { "line" } else { "lines" };
    (lines > 0).then(|| format!("[{lines} {noun} left out]"))
}
