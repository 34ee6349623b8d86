//! Lines of a file. They need no copy, since the tool can read on from any line.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use toolrail_output::{Cut, Keep, Limits};

use super::footer::Whole;
use crate::protocol::results::Page;

/// Room for a footer with a command in it, less the file's path, and for a little text.
const FOOTER_BYTES: usize = 384;
const FOOTER_LINES: usize = 2;

impl Page {
    /// The file of which `cut` is a page.
    pub(super) fn whole(&self, cut: &Cut) -> Whole {
        let lines_before = self.first_line.saturating_sub(1);
        let (bytes, ends_in_newline) = measure(&self.file).unwrap_or((0, false));
        let lines = self.newlines.map_or(0, |newlines| newlines + u64::from(!ends_in_newline));
        Whole {
            lines_before,
            lines: lines.max(lines_before + cut.total_lines),
            bytes: bytes.max(cut.total_bytes),
        }
    }

    /// Whether a page with its footer fits in `limits`. Reading could never go on otherwise.
    pub(super) fn has_room_for_footer(&self, limits: Limits) -> bool {
        limits.max_lines > FOOTER_LINES + 1
            && limits.max_bytes > FOOTER_BYTES + self.file.as_os_str().len()
    }

    /// How to get what `cut` leaves out, when a command's output may have `bash_bytes`.
    pub(super) fn recovery(&self, cut: &Cut, whole: &Whole, bash_bytes: usize) -> String {
        let Some(gap) = cut.gaps().next() else { return String::new() };
        let line = whole.lines_before + gap.first_line;
        if gap.starts_inside || (gap.ends_inside && gap.lines == 0) {
            let before = cut.kept().next().filter(|_| gap.starts_inside);
            let shown = before.and_then(|kept| kept.text.rsplit('\n').next()).map_or(0, str::len);
            let file = self.file.to_string_lossy();
            let file = shlex::try_quote(&file).unwrap_or_default();
            let next =
                (line < whole.lines).then(|| format!(" Use offset={} to continue.", line + 1));
            return format!(
                "Line {line} alone exceeds the byte limit; use bash to read the rest: \
                 `sed -n {line}p {file} | tail -c +{} | head -c {bash_bytes}`.{}",
                shown + 1,
                next.unwrap_or_default()
            );
        }
        if cut.keep == Keep::Head {
            return format!("Use offset={line} to continue.");
        }
        // Without a limit, the same end would come back.
        let shown: u64 = cut.kept().map(|kept| kept.last_line + 1 - kept.first_line).sum();
        format!("Use offset={line} and limit={} to continue.", shown.clamp(1, gap.lines.max(1)))
    }
}

/// The size of a file, and whether it ends in a newline.
fn measure(path: &Path) -> io::Result<(u64, bool)> {
    if !path.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let (mut file, mut last) = (File::open(path)?, [0]);
    let size = file.seek(SeekFrom::End(-1))? + 1;
    file.read_exact(&mut last)?;
    Ok((size, last == *b"\n"))
}
