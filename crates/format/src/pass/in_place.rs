//! Formatters that rewrite the one file that they are given.

use toolrail_process::Limit;

use super::target::{Snapshot, Target};
use super::text::as_text;
use super::{Pass, damage};
use crate::configured::{Invocation, TextFilter};
use crate::detect::Failure;
use crate::report::{Fault, Warning};
use crate::settings::Scope;

impl Pass<'_> {
    pub(super) fn run_in_place(&self, id: &str, rewriter: &Invocation, target: &mut Target) {
        let scope = self.formatter.settings.scope_of(rewriter.definition);
        let snapshot = target.snapshot(id).map_err(Fault::from).and_then(|snapshot| {
            if scope == Scope::Edited {
                as_text(&snapshot.bytes)?;
            }
            Ok(snapshot)
        });
        let snapshot = match snapshot {
            Ok(snapshot) => snapshot,
            Err(fault) => return self.warn(self.warning(id, target.path, fault)),
        };

        let limit = self.limit();
        let ran = rewriter.run(target.path, &[], &limit);
        let (fault, undone) = match (ran, target.inspect(&snapshot)) {
            (Ok(stdout), Ok(written)) if *written == *snapshot.bytes => {
                return self.notice_printed_text(id, &written, &stdout);
            }
            (Ok(_), Ok(written)) if scope == Scope::File => {
                return target.record(id, written.into());
            }
            (Ok(_), Ok(whole)) => {
                match self.keep_only_the_edit(id, rewriter, target, &snapshot, whole, &limit) {
                    Ok(()) => return,
                    Err(fault) => (fault, None),
                }
            }
            // A fixer exits non-zero for what it could not fix, and the rest of its work is good.
            // But so does one that met a full disk halfway through its write.
            (Err(failure), Ok(written))
                if scope == Scope::File
                    && !damage::was_cut_short(&failure)
                    && !damage::lost_most(&snapshot.bytes, &written) =>
            {
                target.record(id, written.into());
                (failure.into(), None)
            }
            (Err(failure), _) => {
                let undone = target.undo_after(&failure, &snapshot);
                (failure.into(), undone)
            }
            (Ok(_), Err(damage)) => (damage, target.undo(&snapshot)),
        };
        target.note(&fault);
        let sequel = undone.unwrap_or_default();
        self.warn(
            self.warning(id, target.path, fault).map(|warning| Warning { sequel, ..warning }),
        );
    }

    /// Takes back `whole`, which the formatter wrote, and stores the edit's share of it.
    fn keep_only_the_edit(
        &self,
        id: &str,
        rewriter: &Invocation,
        target: &mut Target,
        snapshot: &Snapshot,
        whole: Vec<u8>,
        limit: &Limit,
    ) -> Result<(), Fault> {
        crate::file::replace(target.path, &whole, &snapshot.bytes)?;
        let (text, whole) = (as_text(&snapshot.bytes)?, as_text(&whole)?);
        let copy = TextFilter::beside(target.path, rewriter)?;
        // A copy that the formatter ignores would come back unchanged, and so pass for clean.
        let mut copy_is_faithful = None;
        let format = &mut |other: &str| {
            let is_faithful = || match copy.format(text, limit) {
                Err(stopped @ Failure::Stopped(_)) => Err(stopped),
                ran => Ok(ran.is_ok_and(|formatted| formatted == whole.as_bytes())),
            };
            if copy_is_faithful.is_none() {
                copy_is_faithful = Some(is_faithful()?);
            }
            if copy_is_faithful == Some(false) {
                return Err(Fault::Damage("it treats a copy differently"));
            }
            Ok(as_text(&copy.format(other, limit)?)?.to_owned())
        };
        let narrowed = self.narrow(target, text, whole.to_owned(), format)?;
        if copy_is_faithful == Some(false) {
            let advice = "cannot format only the edit, because it treats a copy of the file \
                          differently. Give it \"stdin\": true or \"scope\": \"file\".";
            self.tell_person("copy", id, advice);
        }
        self.store(id, target, &snapshot.bytes, narrowed.into())
    }

    /// `prettier $FILE` without `--write` succeeds, and would go on doing nothing unnoticed.
    fn notice_printed_text(&self, id: &str, text: &[u8], stdout: &[u8]) {
        fn letters(text: &[u8]) -> impl Iterator<Item = &u8> {
            text.iter().filter(|byte| byte.is_ascii_alphanumeric())
        }
        if stdout != text && letters(text).next().is_some() && letters(text).eq(letters(stdout)) {
            let advice = "prints the formatted text and leaves the file as it is. Give it \
                          \"stdin\": true, or its option for writing files.";
            self.tell_person("stdout", id, advice);
        }
    }
}
