//! One edited file on its way through the formatters.

use std::fs::Permissions;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use toolrail_process::Stop;
use toolrail_project::{Before, Edit, git, read_file};

use super::damage;
use crate::detect::Failure;
use crate::file;
use crate::report::{Change, Fault, UNDONE};
use crate::unfinished::Refused;

#[derive(Debug)]
pub struct Target<'a> {
    pub path: &'a Path,
    pub before_edit: &'a Before,
    at_head: OnceLock<Before>,
    /// From what the agent wrote to what the file held when last seen. None until it is read.
    change: Option<Change>,
    is_refused: bool,
}

/// A file as it was just before a formatter ran.
#[derive(Debug)]
pub struct Snapshot {
    pub bytes: Arc<[u8]>,
    permissions: Permissions,
}

impl<'a> Target<'a> {
    pub fn new(edit: &'a Edit) -> Self {
        Self {
            path: &edit.path,
            before_edit: &edit.before,
            at_head: OnceLock::new(),
            change: None,
            is_refused: false,
        }
    }

    /// What the file held before it came to hold `text`. If nobody looked, git is asked, once.
    pub fn earlier(&self, text: &str) -> &Before {
        match self.before_edit {
            Before::Unknown => self.at_head.get_or_init(|| at_head(self.path, text)),
            known => known,
        }
    }

    /// Reads the file, and puts any change since the last look down to the formatter `id`.
    pub fn observe(&mut self, id: &str) -> io::Result<Arc<[u8]>> {
        let bytes: Arc<[u8]> = read_file(self.path)?.into();
        self.record(id, bytes.clone());
        Ok(bytes)
    }

    /// Fails for a file that could not be put back.
    pub fn snapshot(&mut self, id: &str) -> io::Result<Snapshot> {
        Ok(Snapshot { bytes: self.observe(id)?, permissions: file::check_writable(self.path)? })
    }

    /// What the file holds after a formatter that writes by itself, unless that did harm.
    pub fn inspect(&self, snapshot: &Snapshot) -> Result<Vec<u8>, Fault> {
        let bytes = read_file(self.path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Fault::Damage("it deleted the file"),
            _ => Fault::Damage("it left the file unreadable"),
        })?;
        damage::check(&snapshot.bytes, &bytes).map(|()| bytes)
    }

    /// Puts the snapshot back, and says so if there was anything to undo.
    pub fn undo(&self, snapshot: &Snapshot) -> Option<String> {
        let Snapshot { bytes, permissions } = snapshot;
        if read_file(self.path).is_ok_and(|now| *now == **bytes) {
            return None;
        }
        let Err(error) = file::restore(self.path, bytes, permissions) else {
            return Some(UNDONE.into());
        };
        let advice = match file::rescue(bytes) {
            Ok(copy) => format!("The earlier text is in {}.", copy.display()),
            Err(_) => "Write the file again.".into(),
        };
        Some(format!(
            "Its change to {} could not be undone: {error}. {advice}",
            self.path.display()
        ))
    }

    /// As [`Target::undo`]. After a timeout the file may hold someone else's work, so that is
    /// saved first.
    pub fn undo_after(&self, failure: &Failure, snapshot: &Snapshot) -> Option<String> {
        if !matches!(failure, Failure::Stopped(Stop::TimedOut)) {
            return self.undo(snapshot);
        }
        let now = read_file(self.path).ok();
        let now = now.filter(|now| **now != *snapshot.bytes && !damage::is_blank(now));
        let copy = now.and_then(|now| file::rescue(&now).ok());
        let undone = self.undo(snapshot)?;
        Some(match copy {
            Some(copy) => format!("{undone} What the file held is in {}.", copy.display()),
            None => undone,
        })
    }

    /// Writes the formatter's text in place of `old`.
    pub fn store(&mut self, id: &str, old: &[u8], new: Vec<u8>) -> io::Result<()> {
        if new == old {
            return Ok(());
        }
        file::check_writable(self.path)?;
        file::replace(self.path, old, &new).inspect_err(|_| {
            // A diff must end in what is on disk, and hold nobody else's change.
            if read_file(self.path).is_ok_and(|now| now != old) {
                self.change = None;
            }
        })?;
        self.record(id, old.into());
        self.record(id, new.into());
        Ok(())
    }

    /// Notes that the file holds `bytes` now. The first call sets where its change starts.
    pub fn record(&mut self, id: &str, bytes: Arc<[u8]>) {
        let change = self.change.get_or_insert_with(|| Change {
            path: self.path.to_owned(),
            before: bytes.clone(),
            after: bytes.clone(),
            by: IndexSet::new(),
        });
        if change.after != bytes {
            change.after = bytes;
            change.by.insert(id.to_owned());
        }
    }

    /// Any failure of the formatter's own counts, since a configured one may not say which it was.
    pub fn note(&mut self, fault: &Fault) {
        self.is_refused |= matches!(fault, Fault::Run(Failure::Failed { .. }));
    }

    /// Both ends of the edit, if a formatter refused it and they are known.
    pub fn refused(&self) -> Option<Refused> {
        let after = self.change.as_ref().filter(|_| self.is_refused)?.after.clone();
        let before = self.earlier(&String::from_utf8_lossy(&after)).clone();
        (before != Before::Unknown).then_some(Refused { before, after })
    }

    pub fn into_change(self) -> Option<Change> {
        self.change.filter(|change| change.before != change.after)
    }
}

/// The file at `HEAD` as a checkout would have left it: git may store LF for a file in CRLF.
fn at_head(path: &Path, text: &str) -> Before {
    match git::at_head(path) {
        Before::Bytes(stored) if is_mostly_crlf(text) && !stored.contains(&b'\r') => {
            Before::Bytes(String::from_utf8_lossy(&stored).replace('\n', "\r\n").as_bytes().into())
        }
        stored => stored,
    }
}

fn is_mostly_crlf(text: &str) -> bool {
    2 * text.matches("\r\n").count() > text.matches('\n').count()
}
