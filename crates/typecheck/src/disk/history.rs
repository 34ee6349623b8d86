//! What git did to a repository, as far as its own files tell.

use std::fs;
use std::path::Path;

use toolrail_project::git;

use super::{Content, Disk, Stamp};
use crate::change::{Text, decode};

const LOG: &str = "logs/HEAD";
const MARKS: [(&str, Move); 5] = [
    ("HEAD", Move::Commit),
    (LOG, Move::Checkout),
    ("refs/stash", Move::Stash),
    ("logs/refs/stash", Move::Stash),
    ("reftable/tables.list", Move::Checkout),
];

/// How `HEAD` or the stash moved, from the least to the most that it can do to the work tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Move {
    /// It left the files alone, as a commit or a new branch does.
    Commit,
    /// It may have given files the text that they have at the new `HEAD`.
    Checkout,
    /// It may have given them any text.
    Stash,
}

impl Move {
    /// Whether `file` may have lost the text `before` to it.
    pub fn may_rewrite(self, file: &Path, before: &Text) -> bool {
        match self {
            Self::Commit => false,
            Self::Checkout => decode(&git::at_head(file)).as_ref() != Some(before),
            Self::Stash => true,
        }
    }

    /// The move behind a change to `mark` since `earlier`. Only the log can tell a commit apart.
    pub(super) fn narrowed(self, mark: &Path, earlier: &Stamp) -> Self {
        let log = mark.ends_with(LOG).then(|| fs::read(mark).ok()).flatten().unwrap_or_default();
        let added = String::from_utf8_lossy(log.get(earlier.bytes()..).unwrap_or_default());
        if !added.is_empty() && added.lines().all(keeps_files) { Self::Commit } else { self }
    }
}

/// An entry is the old commit, the new one and who moved it, then a tab and the reason.
fn keeps_files(entry: &str) -> bool {
    let (mut commits, reason) = (entry.split(' '), entry.split('\t').nth(1).unwrap_or(""));
    reason.starts_with("commit")
        || (reason.starts_with("checkout") && commits.next() == commits.next())
}

impl Disk {
    /// Notices from now on when `HEAD` or the stash moves in the repository at `root`.
    pub fn follow_history(&mut self, root: &Path) {
        // A linked work tree's `.git` names its own folder, which names the shared one.
        let own = git::linked_folder(root).unwrap_or_else(|| root.join(".git"));
        let named = fs::read_to_string(own.join("commondir"));
        let shared = named.map_or_else(|_| own.clone(), |name| own.join(name.trim()));
        for (mark, moved) in MARKS {
            let git = if moved == Move::Stash { &shared } else { &own };
            self.entry(&git.join(mark), || Content::History(moved));
        }
    }
}
