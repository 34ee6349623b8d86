//! Edits that run side by side: a file is formatted after its last pending edit, and the edit that
//! finishes last carries the one type check.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use toolrail_project::{Before, Edit};

#[derive(Debug, Default)]
pub struct Batch {
    /// The files of each announced call that has not landed.
    pending: HashMap<String, Vec<PathBuf>>,
    /// Calls that have landed and not finished.
    finishing: HashSet<String>,
    /// What each announced file held, until it is formatted.
    before: HashMap<PathBuf, Before>,
    unformatted: BTreeSet<PathBuf>,
    /// Each touched file with what it held before the whole batch, the latest edit last.
    unchecked: Vec<Edit>,
}

impl Batch {
    pub fn announce(&mut self, call: String, files: Vec<PathBuf>) {
        for file in &files {
            self.before.entry(file.clone()).or_insert_with(|| Before::read(file));
        }
        self.pending.insert(call, files);
    }

    /// Records what a call did. Returns the files that no other edit is still going to touch.
    pub fn land(&mut self, call: &str, written: &[PathBuf], deleted: &[PathBuf]) -> Vec<Edit> {
        self.pending.remove(call);
        self.finishing.insert(call.to_owned());
        for path in deleted.iter().chain(written) {
            let before = self.before.get(path).cloned().unwrap_or(Before::Unknown);
            self.touch(Edit { path: path.clone(), before });
        }
        self.unformatted.extend(written.iter().cloned());
        self.unformatted.retain(|path| !deleted.contains(path));

        let awaited = |path: &PathBuf| self.pending.values().any(|files| files.contains(path));
        let ready: Vec<PathBuf> = self.unformatted.extract_if(.., |path| !awaited(path)).collect();
        let edit =
            |path| Edit { before: self.before.remove(&path).unwrap_or(Before::Unknown), path };
        ready.into_iter().map(edit).collect()
    }

    /// Adds a changed file to the check. The earliest state known for it is kept.
    pub fn touch(&mut self, edit: Edit) {
        let known = self.unchecked.iter().position(|known| known.path == edit.path);
        let edit = known.map_or(edit, |at| self.unchecked.remove(at));
        self.unchecked.push(edit);
    }

    /// Ends a call that landed. If it is the batch's last, returns all that the batch changed.
    pub fn finish(&mut self, call: &str) -> Option<Vec<Edit>> {
        self.finishing.remove(call);
        let over =
            self.pending.is_empty() && self.finishing.is_empty() && self.unformatted.is_empty();
        over.then(|| std::mem::take(self).unchecked)
    }

    /// Forgets a call that failed. What it held up is left to the next call that lands.
    pub fn drop_call(&mut self, call: &str) {
        self.pending.remove(call);
        self.finishing.remove(call);
        if self.is_idle() {
            self.before.clear();
        }
    }

    /// Forgets every call, once none can still be running.
    pub fn drop_all_calls(&mut self) {
        self.pending.clear();
        self.finishing.clear();
    }

    pub fn is_idle(&self) -> bool {
        self.pending.is_empty() && self.finishing.is_empty() && self.unchecked.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use toolrail_testkit::Sandbox;

    use super::*;

    fn edit(path: &Path, before: &str) -> Edit {
        Edit { path: path.to_owned(), before: Before::Bytes(before.as_bytes().into()) }
    }

    #[test]
    fn fw5_a_file_is_formatted_after_its_last_edit_and_checked_once() {
        let project = Sandbox::with(&[("a", "old a"), ("b", "old b")]);
        let (a, b) = ([project.path("a")], [project.path("b")]);
        let mut batch = Batch::default();
        batch.announce("1".into(), a.to_vec());
        batch.announce("2".into(), b.to_vec());
        batch.announce("3".into(), a.to_vec());
        project.write("a", "new a");

        assert_eq!(batch.land("1", &a, &[]), []);
        assert_eq!(batch.finish("1"), None);
        assert_eq!(batch.land("2", &b, &[]), [edit(&b[0], "old b")]);
        assert_eq!(batch.land("3", &a, &[]), [edit(&a[0], "old a")]);
        assert_eq!(batch.finish("3"), None);
        assert_eq!(batch.finish("2"), Some(vec![edit(&b[0], "old b"), edit(&a[0], "old a")]));
        assert!(batch.is_idle());
    }

    #[test]
    fn work_held_up_by_a_failed_edit_is_not_lost() {
        let project = Sandbox::with(&[("a", "old")]);
        let a = [project.path("a")];
        let mut batch = Batch::default();
        batch.announce("good".into(), a.to_vec());
        batch.announce("bad".into(), a.to_vec());
        assert_eq!(batch.land("good", &a, &[]), []);
        batch.drop_call("bad");
        assert_eq!(batch.finish("good"), None);

        assert_eq!(batch.land("end of turn", &[], &[]), [edit(&a[0], "old")]);
        assert_eq!(batch.finish("end of turn"), Some(vec![edit(&a[0], "old")]));
    }

    #[test]
    fn a_failed_edit_leaves_no_stale_text_behind() {
        let project = Sandbox::with(&[("a", "first")]);
        let a = [project.path("a")];
        let mut batch = Batch::default();
        batch.announce("bad".into(), a.to_vec());
        batch.drop_call("bad");
        project.write("a", "second");
        batch.announce("good".into(), a.to_vec());
        assert_eq!(batch.land("good", &a, &[]), [edit(&a[0], "second")]);
    }
}
