//! The errors that are new since git's `HEAD`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use toolrail_process::Cancel;
use toolrail_project::{Project, git, read_file};

use crate::change::{Batch, Cause, Change, Changes, decode};
use crate::disk::Disk;
use crate::engine::{Engine, Outcome, STACK_BYTES};
use crate::language::{Diagnostic, Failure, Role};
use crate::ledger::{Ledger, Origin};
use crate::report::{self, Report};
use crate::{LANGUAGE, TypeCheckSettings};

/// What [`since_head`] found.
#[derive(Debug, Default)]
pub struct SinceHead {
    /// All of the new errors, those in changed files first.
    pub errors: Vec<Diagnostic>,
    /// How many errors in the checked files were already there.
    pub old_errors: usize,
    /// The report that an agent would get.
    pub report: Option<Report>,
    /// What was left unchecked or is in doubt. The person has been told.
    pub skipped: Vec<String>,
}

/// Why [`since_head`] has no answer.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unchecked(String);

/// Compares the work tree with `HEAD`. Given `files`, it keeps the errors that are in them or that
/// their own changes cause.
pub fn since_head(
    settings: &TypeCheckSettings,
    project: &Project,
    files: &[PathBuf],
    cancel: &Cancel,
) -> Result<SinceHead, Unchecked> {
    let failed =
        |cause: &dyn std::fmt::Display| Unchecked(format!("types were not checked: {cause}"));
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        let running = thread.spawn_scoped(scope, || compare(settings, project, files, cancel));
        let result = running.map_err(|error| failed(&error))?.join();
        result.map_err(|_| failed(&"internal error"))?.map_err(|failure| failed(&failure))
    })
}

fn compare(
    settings: &TypeCheckSettings,
    project: &Project,
    files: &[PathBuf],
    cancel: &Cancel,
) -> Result<SinceHead, Failure> {
    let disk = Arc::new(Mutex::new(Disk::new(LANGUAGE)));
    let mut engine = Engine::new(LANGUAGE, project.clone(), Arc::clone(&disk), cancel.clone());
    engine.set_timeout(Duration::from_millis(settings.timeout_ms.0));
    let is_named =
        |file: &Path| files.is_empty() || files.iter().any(|named| file.starts_with(named));
    let changed = changed_files(files.first().unwrap_or(&project.cwd))?;
    let named: BTreeSet<&PathBuf> = files.iter().filter(|file| file.is_file()).collect();
    let mut changes = Changes::new();
    // Git does not list a file that it ignores.
    for &path in named.union(&changed.iter().collect()).filter(|file| LANGUAGE.reads(file)) {
        let after = disk.lock().follow(path);
        match (decode(&git::at_head(path)), after) {
            (Some(before), Some(after)) if before == after && !changed.contains(path) => {}
            (Some(before), Some(after)) => {
                changes.insert(path.clone(), Change { before, after });
            }
            _ if named.contains(path)
                || (is_named(path) && LANGUAGE.role(path) == Some(Role::Source)) =>
            {
                let cause = read_file(path).err().map(|error| error.to_string());
                engine.skip_file(path, cause.as_deref().unwrap_or("git cannot read it at HEAD"));
            }
            _ => {}
        }
    }
    let mut own = changes.clone();
    own.retain(|file, _| is_named(file));
    let has_others = own.len() < changes.len();
    let mut outcome = engine.check(Batch { changes, ..Batch::default() })?;
    if has_others && !outcome.is_syntax_only {
        let caused = engine.check(Batch { changes: own, ..Batch::default() })?;
        keep_shared(&mut outcome, &caused, is_named);
    }
    named.iter().try_for_each(|file| engine.vouch_for(file))?;
    let mut ledger = Ledger::default();
    ledger.record(&outcome, Origin { ticket: 0, cause: Cause::Edit }, None);
    let mut news = ledger.take_news();
    news.notes.extend(outcome.hindrance(project).filter(|_| news.findings.is_empty()));
    Ok(SinceHead {
        report: report::write(&news, "", settings, project),
        old_errors: news.old,
        errors: news.findings.into_iter().map(|finding| finding.error).collect(),
        skipped: engine.skipped,
    })
}

/// Outside the named files, keeps only the errors that are new in `caused` too.
fn keep_shared(outcome: &mut Outcome, caused: &Outcome, is_named: impl Fn(&Path) -> bool) {
    let all = caused.files.iter().flat_map(|file| file.errors.iter().zip(&file.matches));
    let caused: Vec<&Diagnostic> = all.filter(|(_, it)| it.old.is_none()).map(|it| it.0).collect();
    for file in outcome.files.iter_mut().filter(|file| !is_named(&file.path)) {
        let errors = file.errors.drain(..).zip(file.matches.drain(..));
        (file.errors, file.matches) = errors.filter(|(error, _)| caused.contains(&error)).unzip();
    }
}

fn changed_files(place: &Path) -> Result<BTreeSet<PathBuf>, Failure> {
    let refuse = |reason: &str| Failure::Unavailable(reason.to_owned());
    let root = git::root(place).ok_or_else(|| {
        refuse("this is not a git repository, so there is no HEAD to compare with")
    })?;
    let status = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
    let listed =
        git::output(&root, status).ok_or_else(|| refuse("git cannot list the changed files"))?;
    let listed = String::from_utf8_lossy(&listed);
    // Each entry is two letters and a space, then the name.
    let files = listed.split_terminator('\0').filter_map(|entry| Some(root.join(entry.get(3..)?)));
    Ok(files.collect())
}
