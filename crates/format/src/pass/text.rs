//! Formatters that turn text into text: the detected ones, and those with `stdin`.

use std::borrow::Cow;
use std::num::NonZero;
use std::thread;

use parking_lot::Mutex;
use toolrail_project::{Before, git, read_file};

use super::target::Target;
use super::{Occasion, Pass, damage};
use crate::configured::Invocation;
use crate::edited::{format_edit, format_excerpt};
use crate::report::{Fault, UNDONE, Warning};
use crate::settings::Scope;

pub type Format<'a> = &'a mut dyn FnMut(&str) -> Result<String, Fault>;

impl Pass<'_> {
    /// Formats the files side by side. Each has one formatter, so no order is at stake.
    pub(super) fn run_detected(&self, targets: Vec<&mut Target>) {
        let helpers = match targets.len() {
            0 | 1 => 0,
            files => thread::available_parallelism().map_or(1, NonZero::get).min(files) - 1,
        };
        let queue = Mutex::new(targets.into_iter().enumerate());
        let next = || queue.lock().next().filter(|_| !self.cancel.is_cancelled());
        let warnings = Mutex::new(Vec::new());
        let work = || {
            while let Some((at, target)) = next() {
                let warning = self.detect_and_format(target);
                warnings.lock().push((at, warning));
            }
        };
        thread::scope(|scope| {
            // Without a new thread, this one does the work.
            (0..helpers).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        let mut warnings = warnings.into_inner();
        warnings.sort_by_key(|(at, _)| *at);
        warnings.into_iter().for_each(|(_, warning)| self.warn(warning));
    }

    fn detect_and_format(&self, target: &mut Target) -> Option<Warning> {
        let (path, detector) = (target.path, &self.formatter.detector);
        let bytes = read_file(path);
        let text = bytes.as_deref().map_or(Cow::Borrowed(""), String::from_utf8_lossy);
        let detected = detector.detect(path, &text).ok()?;
        let formatted = bytes.map_err(Fault::from).and_then(|bytes| {
            target.record(detected.id, bytes.as_slice().into());
            let (text, limit) = (as_text(&bytes)?, self.limit());
            let format = &mut |text: &str| {
                let formatted = detector.format(&detected, path, text, &limit)?;
                damage::check(text.as_bytes(), formatted.as_bytes()).map(|()| formatted)
            };
            let new = match self.formatter.settings.detected_scope() {
                Scope::File => format(text)?,
                Scope::Edited => thread::scope(|scope| {
                    // Asking git takes about as long as a fast formatter does, so both run at once.
                    if matches!(target.before_edit, Before::Unknown) {
                        drop(thread::Builder::new().spawn_scoped(scope, || target.earlier(text)));
                    }
                    match detected.takes_excerpts().then(|| by_excerpt(target, text, format)) {
                        Some(Some(new)) => Ok(new),
                        _ => self.narrow(target, text, format(text)?, format),
                    }
                })?,
            };
            self.store(detected.id, target, &bytes, new.into())
        });
        self.text_warning(detected.id, target, formatted.err()?)
    }

    pub(super) fn run_filter(&self, id: &str, filter: &Invocation, target: &mut Target) {
        let (path, limit) = (target.path, self.limit());
        let run = |input: &[u8]| {
            let output = filter.run(path, input, &limit)?;
            damage::check_printed(input, &output).map(|()| output)
        };
        let formatted = target.observe(id).map_err(Fault::from).and_then(|bytes| {
            let new = match self.formatter.settings.scope_of(filter.definition) {
                Scope::File => run(&bytes)?,
                Scope::Edited => {
                    let text = as_text(&bytes)?;
                    let format = &mut |text: &str| Ok(as_text(&run(text.as_bytes())?)?.to_owned());
                    let whole = format(text)?;
                    self.narrow(target, text, whole, format)?.into()
                }
            };
            self.store(id, target, &bytes, new)
        });
        self.warn(formatted.err().and_then(|fault| self.text_warning(id, target, fault)));
    }

    /// The part of `whole`, the formatter's text for `text`, that belongs to the edit.
    pub(super) fn narrow(
        &self,
        target: &Target,
        text: &str,
        whole: String,
        format: Format,
    ) -> Result<String, Fault> {
        if whole == text {
            return Ok(whole);
        }
        let before = match target.earlier(text) {
            Before::Bytes(bytes) => Some(String::from_utf8_lossy(bytes)),
            Before::Missing => None,
            // Whoever names a file outside any repository can only mean all of it.
            Before::Unknown
                if self.occasion == Occasion::Request && git::root(target.path).is_none() =>
            {
                None
            }
            Before::Unknown => {
                let reason =
                    "its earlier text is unknown, so the edit cannot be told from the rest";
                return Err(Fault::Unfit(reason.into()));
            }
        };
        let format =
            &mut |other: &str| if other == text { Ok(whole.clone()) } else { format(other) };
        format_edit(target.path, before.as_deref(), text, format)
    }

    pub(super) fn store(
        &self,
        id: &str,
        target: &mut Target,
        old: &[u8],
        new: Vec<u8>,
    ) -> Result<(), Fault> {
        // An interrupted run may have looked like a refusal, and left a poorer text.
        if !self.cancel.is_cancelled() {
            target.store(id, old, new)?;
        }
        Ok(())
    }

    fn text_warning(&self, id: &str, target: &mut Target, fault: Fault) -> Option<Warning> {
        target.note(&fault);
        let is_damage = matches!(fault, Fault::Damage(_));
        let sequel = if is_damage { UNDONE.into() } else { String::new() };
        Some(Warning { sequel, ..self.warning(id, target.path, fault)? })
    }
}

pub fn as_text(bytes: &[u8]) -> Result<&str, Fault> {
    str::from_utf8(bytes).map_err(|_| Fault::Unfit("it is not valid UTF-8".into()))
}

fn by_excerpt(target: &Target, text: &str, format: Format) -> Option<String> {
    let Before::Bytes(before) = target.earlier(text) else { return None };
    format_excerpt(target.path, &String::from_utf8_lossy(before), text, format)
}
