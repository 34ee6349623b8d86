//! Measures of text, and their spelling.

/// A size in base 1024, rounded to a tenth: `812 B`, `30 KB`, `183.7 KB`, `1.8 MB`.
pub fn format_size(bytes: u64) -> String {
    let rounded = |size: f64| (size * 10.0).round() / 10.0;
    let mut size = bytes as f64;
    let mut unit = "B";
    for larger in ["KB", "MB", "GB", "TB"] {
        if rounded(size) < 1024.0 {
            break;
        }
        size /= 1024.0;
        unit = larger;
    }
    format!("{} {unit}", rounded(size))
}

/// The lines in `text`. A final newline does not add one.
pub fn count_lines(text: &str) -> usize {
    count_newlines(text) + usize::from(!text.is_empty() && !text.ends_with('\n'))
}

pub(crate) fn count_newlines(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}
