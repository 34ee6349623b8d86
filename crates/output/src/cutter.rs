//! Takes output as it arrives, and fits it to the limits at the end.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::clean::Cleaner;
use crate::cut::{Place, Span, pieces};
use crate::evidence::Ranking;
use crate::intake::Intake;
use crate::store::Draft;
use crate::{Cut, FullCopy, Keep, Limits, Options, Piece, Store, count_lines};

/// How much is worked on at once: small enough to stay in the processor's cache.
const CHUNK_BYTES: usize = 128 << 10;

/// Cuts one stream of output.
#[derive(Debug)]
pub struct Cutter {
    options: Options,
    exit_code: Option<i32>,
    draft: Draft,
    cleaner: Cleaner,
    intake: Intake,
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
            intake: Intake::new(&options),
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
            self.cleaner.push(chunk, false, |text| self.intake.push(text));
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

    /// The cut, and its text in the default wording. Under a cap that is too small for a marker,
    /// the marker is shortened.
    pub fn finish(self) -> (Cut, String) {
        let limits = self.options.limits;
        let (cut, text) = self.finish_with(Cut::render);
        if limits.hold(&text) || !cut.is_cut() {
            return (cut, text);
        }
        let shorter = [cut.render_with(|gap| gap.marker(false)), "[…]\n".to_owned()];
        (cut, shorter.into_iter().find(|text| limits.hold(text)).unwrap_or_default())
    }

    /// The cut, and the text that `render` makes of it.
    ///
    /// Output within the limits is passed whole, whatever `render` adds, and so are a few lines
    /// too many that are shorter than a marker. Otherwise `render` is tried with less and less
    /// until all of its text, with any status line or footer, is within the limits and shorter
    /// than the output. Only limits too small for those alone are exceeded.
    pub fn finish_with(mut self, mut render: impl FnMut(&Cut) -> String) -> (Cut, String) {
        self.cleaner.push(&[], true, |text| self.intake.push(text));
        let Options { keep, mut limits, .. } = self.options;
        let mut cut = Cut {
            keep,
            total_lines: self.intake.end.line_before(),
            total_bytes: self.intake.end.offset,
            nul_bytes: self.cleaner.nuls,
            ..Cut::default()
        };
        let mut uncut = None;
        if let Some(text) = self.intake.whole() {
            let whole = Cut { pieces: whole_piece(text), ..cut.clone() };
            if !whole.is_cut() {
                let rendered = render(&whole);
                if limits.hold(text) {
                    return (whole, rendered);
                }
                limits.max_bytes = limits.max_bytes.min(rendered.len().saturating_sub(1));
                uncut = Some((whole, rendered));
            }
        }
        cut.overwritten_bytes = self.intake.finish();
        cut.full_copy = self.draft.complete();
        let text = self.fit(&mut cut, limits, render);
        if let Some(uncut) = uncut.filter(|(_, whole)| whole.len() <= text.len()) {
            return uncut;
        }
        self.draft.keep();
        (cut, text)
    }

    /// Fills in the pieces of `cut`, and returns its text.
    fn fit(
        &mut self,
        cut: &mut Cut,
        limits: Limits,
        mut render: impl FnMut(&Cut) -> String,
    ) -> String {
        let Intake { ends, sieve, .. } = &mut self.intake;
        let mut render = |pieces: Vec<Piece>| {
            cut.pieces = pieces;
            render(cut)
        };
        // Without its NULs and overwritten progress, the output may fit after all.
        if let Some(text) = ends.whole().map(|text| render(whole_piece(text)))
            && limits.hold(&text)
        {
            return text;
        }
        let head_percent = match self.options.keep {
            Keep::Head | Keep::All => 100,
            Keep::Tail => 0,
            Keep::Ends | Keep::Evidence => self.options.head_percent,
        };
        let ranking = sieve.as_mut().and_then(|sieve| Ranking::of(sieve, self.exit_code));
        let frame = render(pieces(&[], ends.end));
        let mut room = limits.less(frame.len(), count_lines(&frame));
        for attempt in 1.. {
            let ranked = ranking.as_ref().map(|ranking| ranking.select(room, frame.len()));
            let spans = ranked
                .filter(|spans| !spans.is_empty())
                .unwrap_or_else(|| ends.select(room, head_percent).to_vec());
            let text = render(pieces(&spans, ends.end));
            if limits.hold(&text) || spans.iter().all(|span| span.text.is_empty()) {
                return text;
            }
            // A little less room may give the same lines again, so each step is longer.
            room = room.less(
                attempt * text.len().saturating_sub(limits.max_bytes),
                attempt * count_lines(&text).saturating_sub(limits.max_lines),
            );
        }
        unreachable!("the room shrinks to nothing")
    }
}

fn whole_piece(text: &str) -> Vec<Piece> {
    pieces(&[Span { start: Place::START, text }], Place::START.after(text))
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
