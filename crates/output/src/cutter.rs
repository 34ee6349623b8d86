//! Takes output as it arrives, and fits it to the limits at the end.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::clean::Cleaner;
use crate::cut::{Place, Span, pieces};
use crate::ends::Ends;
use crate::store::Draft;
use crate::{Cut, FullCopy, Keep, Limits, Options, Store, count_lines};

/// How much is worked on at once: small enough to stay in the processor's cache.
const CHUNK_BYTES: usize = 128 << 10;

/// Cuts one stream of output.
#[derive(Debug)]
pub struct Cutter {
    options: Options,
    exit_code: Option<i32>,
    draft: Draft,
    cleaner: Cleaner,
    ends: Ends,
}

impl Cutter {
    /// A cutter that saves no full copy.
    pub fn new(mut options: Options) -> Self {
        if options.keep == Keep::All {
            options.limits = Limits { max_bytes: usize::MAX, max_lines: usize::MAX };
        }
        let mut cleaner = Cleaner::default();
        cleaner.is_shell = options.clean;
        Self {
            exit_code: None,
            draft: Draft::Settled(FullCopy::None),
            cleaner,
            ends: Ends::new(options.limits.max_bytes),
            options,
        }
    }

    /// A cutter that saves the output in `store` if it leaves anything out.
    pub fn saving(options: Options, store: &Store) -> Self {
        Self { draft: Draft::new(store.clone()), ..Self::new(options) }
    }

    /// A cutter that has read the file at `path`, which serves as the full copy.
    pub fn from_full_copy(options: Options, path: &Path) -> io::Result<Self> {
        let draft = Draft::Settled(FullCopy::Saved(path.to_owned()));
        let mut cutter = Self { draft, ..Self::new(options) };
        cutter.read_from(File::open(path)?)?;
        Ok(cutter)
    }

    /// Takes the next bytes, which may end anywhere.
    pub fn push(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(CHUNK_BYTES) {
            self.draft.push(chunk);
            self.cleaner.push(chunk, false, |text| self.ends.push(text));
        }
    }

    /// Takes all that `reader` has.
    pub fn read_from(&mut self, mut reader: impl Read) -> io::Result<()> {
        let mut chunk = vec![0; CHUNK_BYTES];
        loop {
            match reader.read(&mut chunk) {
                Ok(0) => return Ok(()),
                Ok(len) => self.push(&chunk[..len]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Says how the command ended, which helps [`Keep::Evidence`] to tell data from a log.
    pub fn set_exit_code(&mut self, code: Option<i32>) {
        self.exit_code = code;
    }

    /// The cut, and its text in the default wording.
    pub fn finish(self) -> (Cut, String) {
        self.finish_with(Cut::render)
    }

    /// The cut, and the text that `render` makes of it.
    ///
    /// Output within the limits is passed whole, whatever `render` adds. Otherwise `render` is
    /// tried with less and less until all of its text, with any status line or footer, is within
    /// the limits. Only limits too small for those alone are exceeded.
    pub fn finish_with(mut self, mut render: impl FnMut(&Cut) -> String) -> (Cut, String) {
        self.cleaner.push(&[], true, |text| self.ends.push(text));
        let Options { keep, limits, head_percent, .. } = self.options;
        let end = self.ends.end;
        let mut cut = Cut {
            keep,
            total_lines: end.line_before(),
            total_bytes: end.offset,
            nul_bytes: self.cleaner.nuls,
            ..Cut::default()
        };
        if let Some(text) = self.ends.whole().filter(|text| limits.hold(text) && cut.nul_bytes == 0)
        {
            cut.pieces = pieces(&[Span { start: Place::START, text }], end);
            let text = render(&cut);
            return (cut, text);
        }
        cut.full_copy = self.draft.complete();
        self.draft.keep();
        let head_percent = match keep {
            Keep::Head | Keep::All => 100,
            Keep::Tail => 0,
            Keep::Ends | Keep::Evidence => head_percent,
        };
        let mut room = limits;
        loop {
            cut.pieces = pieces(&self.ends.select(room, head_percent), end);
            let text = render(&cut);
            if limits.hold(&text) || cut.kept().next().is_none() {
                return (cut, text);
            }
            room = room.less(
                text.len().saturating_sub(limits.max_bytes),
                count_lines(&text).saturating_sub(limits.max_lines),
            );
        }
    }
}

impl Write for Cutter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
