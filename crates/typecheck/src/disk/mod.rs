//! Remembers the files that the compilers read, and notices when they change.
//!
//! It keeps their texts, because a command's baseline is what they held before it. Stamps decide
//! what changed; the system's watcher only spares the folders that certainly did not.

mod history;
mod stamp;
mod sweep;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use toolrail_project::{Before, git, real_path};

use crate::change::{Text, decode};
use crate::language::{Language, Role};
use crate::platform::Watcher;
use history::Move;
pub use stamp::Stamp;
pub use sweep::Sweep;

/// No more folders than this are searched for new files and for configs.
const MAX_FOLDERS: usize = 20_000;
/// A folder with one of these holds a tool's cache or a Python environment.
const SKIP_MARKS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];

pub struct Disk {
    language: &'static dyn Language,
    folders: FxHashMap<PathBuf, Folder>,
    watcher: Watcher,
    /// Files that an edit is changing. Sweeps leave them to it.
    claimed: FxHashSet<PathBuf>,
    /// What git did while they were claimed. The sweep that takes them in tells of it again.
    moved_meanwhile: Option<Move>,
    /// The links in the searched folders, each with its target.
    links: BTreeMap<PathBuf, PathBuf>,
}

#[derive(Default)]
struct Folder {
    stamp: Stamp,
    is_watched: bool,
    is_touched: bool,
    /// The names of its packages, if it holds installed ones.
    packages: Option<BTreeSet<OsString>>,
    /// Its folders and the files that could matter, if it is searched for new ones.
    listing: Option<BTreeSet<OsString>>,
    files: BTreeMap<OsString, (Stamp, Content)>,
}

enum Content {
    Text(Text),
    Unreadable,
    /// A change means that packages were installed.
    Installed,
    /// A change means that `HEAD` or the stash moved.
    History(Move),
}

impl Content {
    fn read(path: &Path) -> Self {
        decode(&Before::read(path)).map_or(Self::Unreadable, Self::Text)
    }
}

impl Disk {
    pub fn new(language: &'static dyn Language) -> Self {
        let (folders, watcher, claimed, moved_meanwhile, links) = Default::default();
        Self { language, folders, watcher, claimed, moved_meanwhile, links }
    }

    /// Follows a file from now on, and returns its text as last seen, if that is known.
    pub fn follow(&mut self, path: &Path) -> Option<Text> {
        let is_installed = self.language.is_installed(path);
        let read = || if is_installed { Content::Installed } else { Content::read(path) };
        match self.entry(path, read)? {
            Content::Text(text) => Some(text.clone()),
            _ => None,
        }
    }

    pub fn is_followed(&self, path: &Path) -> bool {
        let folder = path.parent().and_then(|parent| self.folders.get(parent));
        folder.zip(path.file_name()).is_some_and(|(folder, name)| folder.files.contains_key(name))
    }

    /// Notices from now on when the packages that `folder` can use, or `compiler`, are changed.
    pub fn follow_packages(&mut self, folder: &Path, compiler: &Path) {
        self.entry(compiler, || Content::Installed);
        let language = self.language;
        let folders = folder.ancestors().map(|above| above.join(language.packages_folder()));
        for packages in folders.filter(|packages| packages.is_dir()) {
            self.follow_names(&packages);
            for mark in language.install_marks() {
                match mark.strip_suffix('/') {
                    Some(name) => self.follow_names(&packages.join(name)),
                    None => _ = self.entry(&packages.join(mark), || Content::Installed),
                }
            }
        }
    }

    /// Starts to notice new files in `path`. Returns the folders in it that are worth the same.
    pub fn search(&mut self, path: &Path) -> Vec<PathBuf> {
        let mut found = Sweep::default();
        let is_searched = self.folders.get(path).is_some_and(|folder| folder.listing.is_some());
        if is_searched || self.folders.len() >= MAX_FOLDERS {
            return Vec::new();
        }
        self.folder(path).listing = Some(BTreeSet::new());
        self.relist(path, &mut found)
    }

    /// The files with this role in the searched folders at and below `root`, in order.
    pub fn found(&self, root: &Path, role: Role) -> Vec<PathBuf> {
        let folders = self.folders.iter().filter(|(path, _)| path.starts_with(root));
        let mut found: Vec<PathBuf> = folders
            .flat_map(|(path, folder)| {
                folder.listing.iter().flatten().map(move |name| (path, name))
            })
            .filter(|(_, name)| self.language.role(name.as_ref()) == Some(role))
            .map(|(path, name)| path.join(name))
            .collect();
        found.sort();
        found
    }

    /// The other paths of `file`, which lead through a link in a searched folder.
    pub fn aliases(&self, file: &Path) -> Vec<PathBuf> {
        let through = |(link, target): (&PathBuf, &PathBuf)| {
            Some(link.iter().chain(file.strip_prefix(target).ok()?).collect::<PathBuf>())
        };
        self.links.iter().filter_map(through).filter(|alias| real_path(alias) == file).collect()
    }

    /// Keeps sweeps away from a file until [`Disk::release`], and returns its text.
    pub fn claim(&mut self, path: &Path) -> Option<Text> {
        self.claimed.insert(path.to_owned());
        git::root(path).inspect(|root| self.follow_history(root));
        self.follow(path)
    }

    pub fn release(&mut self) {
        for path in std::mem::take(&mut self.claimed) {
            if let Some(folder) = path.parent().and_then(|parent| self.folders.get_mut(parent)) {
                folder.is_touched = true;
            }
        }
    }

    /// Has the next sweep look everywhere. A write through a hard link leaves no event here.
    pub fn suspect_all(&mut self) {
        self.folders.values_mut().for_each(|folder| folder.is_touched = true);
    }

    /// Forgets all but the files that edits are changing.
    pub fn clear(&mut self) {
        if self.claimed.is_empty() {
            *self = Self::new(self.language);
        }
    }

    fn follow_names(&mut self, path: &Path) {
        self.folder(path).packages.get_or_insert_with(|| package_names(path));
    }

    fn entry(&mut self, path: &Path, read: impl FnOnce() -> Content) -> Option<&Content> {
        let (parent, name) = (path.parent()?, path.file_name()?);
        if !self.folder(parent).files.contains_key(name) {
            // A link's target changes without a sign in the link's folder.
            let is_watched = !path.is_symlink() || self.watcher.watch(path, parent);
            let folder = self.folder(parent);
            folder.is_watched &= is_watched;
            folder.files.insert(name.to_owned(), (Stamp::of(path), read()));
        }
        Some(&self.folders.get(parent)?.files.get(name)?.1)
    }

    fn folder(&mut self, path: &Path) -> &mut Folder {
        self.folders.entry(path.to_owned()).or_insert_with(|| {
            let is_watched = self.watcher.watch(path, path);
            Folder { is_watched, stamp: Stamp::of(path), ..Folder::default() }
        })
    }
}

/// Tools keep their caches beside the packages, under hidden names.
fn package_names(folder: &Path) -> BTreeSet<OsString> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.filter(|name| !is_hidden(name)).collect()
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
