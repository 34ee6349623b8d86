//! Telling a formatter's work from the harm that a broken one does.

use toolrail_process::Ending;

use crate::detect::Failure;
use crate::report::Fault;

/// Shorter texts can rightly shrink to a fraction.
const MIN_BYTES_TO_COMPARE: usize = 200;

/// Fails if turning `before` into `after` lost something.
pub fn check(before: &[u8], after: &[u8]) -> Result<(), Fault> {
    if is_blank(after) && !is_blank(before) {
        Err(Fault::Damage("it emptied the file"))
    } else if stray_bytes(before) != stray_bytes(after) {
        Err(Fault::Damage("it changed bytes that are not UTF-8"))
    } else {
        Ok(())
    }
}

/// Fails as [`check`], and if a filter printed a status line where the text should be.
pub fn check_printed(input: &[u8], output: &[u8]) -> Result<(), Fault> {
    if is_blank(output) && !is_blank(input) {
        return Err(Fault::Damage("it printed nothing, which would have emptied the file"));
    }
    let is_one_line = !output.trim_ascii().contains(&b'\n');
    if is_one_line && lost_most(input, output) {
        return Err(Fault::Damage("it printed one short line in place of the text"));
    }
    check(input, output)
}

/// Whether the formatter may have been stopped in the middle of a write.
pub fn was_cut_short(failure: &Failure) -> bool {
    match failure {
        // A shell or a launcher passes on its child's signal as 128 plus its number, and a crash
        // on Windows is a negative code.
        Failure::Failed { ending: Ending::Code(code), .. } => matches!(code, ..0 | 129..=159),
        _ => true,
    }
}

/// Whether less than half of the text is left, white space aside.
pub fn lost_most(before: &[u8], after: &[u8]) -> bool {
    let size = |text: &[u8]| text.iter().filter(|byte| !byte.is_ascii_whitespace()).count();
    size(before) >= MIN_BYTES_TO_COMPARE && size(after) < size(before) / 2
}

pub fn is_blank(text: &[u8]) -> bool {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii().is_empty()
}

fn stray_bytes(text: &[u8]) -> usize {
    text.utf8_chunks().map(|chunk| chunk.invalid().len()).sum()
}
