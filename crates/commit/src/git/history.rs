//! The subjects of a repository's latest commits, newest first and without merges.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

/// Enough of the reflog's end for a few hundred entries.
const REFLOG_BYTES: u64 = 64 << 10;

pub fn subjects(root: &Path, most: usize) -> Vec<String> {
    let log = ["log", "--no-merges", "--format=%s", &format!("--max-count={most}")];
    let log = toolrail_project::git::output(root, log).unwrap_or_default();
    String::from_utf8_lossy(&log).lines().map(str::to_owned).collect()
}

/// The start of the history.
pub struct Recent {
    pub subjects: Vec<String>,
    /// Whether it goes back to the first commit.
    pub is_all: bool,
}

/// As much of the history as was committed in this clone, read from the reflog. Starting git takes
/// longer than all the rest of a verdict.
pub fn recent(root: &Path, most: usize) -> Option<Recent> {
    let path = root.join(".git/logs/HEAD");
    let length = path.metadata().ok().filter(|found| found.is_file())?.len();
    let (mut file, mut end) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(length.saturating_sub(REFLOG_BYTES))).ok()?;
    file.take(REFLOG_BYTES).read_to_end(&mut end).ok()?;

    let mut recent = Recent { subjects: Vec::new(), is_all: false };
    let mut wanted = None;
    // Each line is `OLD NEW who and when<tab>action: subject`.
    for line in String::from_utf8_lossy(&end).lines().rev() {
        let [old, new, rest] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { break };
        let entry = rest.split_once('\t').and_then(|(_, message)| message.split_once(": "));
        if *wanted.get_or_insert(new) == new
            && let Some((action @ ("commit" | "commit (initial)"), subject)) = entry
            && recent.subjects.len() < most
        {
            recent.subjects.push(subject.to_owned());
            recent.is_all = action != "commit";
            wanted = Some(old);
        }
    }
    Some(recent)
}
