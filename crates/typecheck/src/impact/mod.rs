//! Which files a change can affect.
//!
//! A changed declaration taints its name, and the taint spreads to each declaration whose type
//! mentions a tainted name, across imports. Wherever there is doubt, more is tainted, not less.

mod outline;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

pub use outline::{Item, Name, Need, Outline, Taint, hash};
use rustc_hash::{FxHashMap, FxHashSet};

/// Where an import may lead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// To a file with one of these stems. None for an installed package.
    Stems(Vec<PathBuf>),
    /// To any file below this folder, as when a package's manifest decides.
    Below(PathBuf),
}

impl Target {
    pub const NOWHERE: Self = Self::Stems(Vec::new());
    pub const ANYWHERE: Self = Self::Below(PathBuf::new());
}

/// A file in the import graph.
pub struct Node<'a> {
    pub path: &'a Path,
    pub stems: &'a [PathBuf],
    pub outline: &'a Outline,
    /// One for each of the outline's modules.
    pub targets: &'a [Target],
}

#[derive(Debug, Default)]
pub struct Impact {
    /// The files whose errors may have changed.
    pub files: BTreeSet<PathBuf>,
    /// Any project that holds one of these may have changed throughout.
    pub global: BTreeSet<PathBuf>,
}

/// Follows the taints of the changed files through the graph.
pub fn spread(nodes: &[Node], changed: &BTreeMap<PathBuf, Taint>) -> Impact {
    let importers = Importers::index(nodes);
    let mut taints: Vec<Taint> =
        nodes.iter().map(|node| changed.get(node.path).cloned().unwrap_or_default()).collect();
    // What each file's imports bring in, by the module's index.
    let mut arrived: Vec<FxHashMap<u32, Taint>> = vec![FxHashMap::default(); nodes.len()];
    let mut impact = Impact::default();
    let mut waiting: VecDeque<usize> =
        (0..nodes.len()).filter(|&file| !taints[file].is_empty()).collect();
    let mut is_waiting: FxHashSet<usize> = waiting.iter().copied().collect();
    let mut has_sent = FxHashSet::default();
    while let Some(file) = waiting.pop_front() {
        is_waiting.remove(&file);
        let (node, earlier) = (&nodes[file], taints[file].clone());
        if receive(node.outline, &arrived[file], &mut taints[file]) {
            impact.files.insert(node.path.to_owned());
        }
        let taint = &taints[file];
        if taint.is_empty() || (!has_sent.insert(file) && *taint == earlier) {
            continue;
        }
        if taint.global {
            impact.global.insert(node.path.to_owned());
        }
        for (importer, module, is_exact) in importers.of(node) {
            let arrived = arrived[importer].entry(module).or_default();
            arrived.exports.extend(&taint.exports);
            arrived.global |= taint.global;
            if is_exact && !taint.exports.is_empty() {
                arrived.exports.extend(node.outline.whole_export);
            }
            if is_exact && taint.presence {
                arrived.presence = true;
                arrived.exports.insert(Name::ANY);
            }
            if is_waiting.insert(importer) {
                waiting.push_back(importer);
            }
        }
    }
    impact
}

/// Takes in what arrived through a file's imports. Returns whether the file uses any of it.
fn receive(outline: &Outline, arrived: &FxHashMap<u32, Taint>, taint: &mut Taint) -> bool {
    let is_tainted = |module, name| arrived.get(&module).is_some_and(|taint| taint.covers(name));
    // An import brings a module's globals into the importer's project.
    taint.global |= arrived.values().any(|taint| taint.global);
    let mut is_affected = arrived.values().any(|taint| taint.presence);
    for passed in outline.passes_on.iter().filter_map(|module| arrived.get(module)) {
        taint.exports.extend(&passed.exports);
        is_affected |= !passed.exports.is_empty();
    }
    let mut uses = outline.uses.iter();
    if uses.any(|need| matches!(*need, Need::Import(module, name) if is_tainted(module, name))) {
        outline.spread(FxHashSet::default(), is_tainted, taint);
        return true;
    }
    is_affected
}

/// Imports, as the importer's and the module's index, by where they lead.
#[derive(Default)]
struct Importers<'a> {
    by_stem: FxHashMap<&'a Path, Vec<(usize, u32)>>,
    by_folder: FxHashMap<&'a Path, Vec<(usize, u32)>>,
}

impl<'a> Importers<'a> {
    fn index(nodes: &[Node<'a>]) -> Self {
        let mut index = Self::default();
        for (file, node) in nodes.iter().enumerate() {
            for (module, target) in (0..).zip(node.targets) {
                let (map, keys) = match target {
                    Target::Stems(stems) => (&mut index.by_stem, stems.as_slice()),
                    Target::Below(folder) => (&mut index.by_folder, std::slice::from_ref(folder)),
                };
                keys.iter().for_each(|key| map.entry(key).or_default().push((file, module)));
            }
        }
        index
    }

    /// The imports that may lead to `node`, and whether each names it.
    fn of(&self, node: &Node) -> Vec<(usize, u32, bool)> {
        let exact = node.stems.iter().filter_map(|stem| self.by_stem.get(stem.as_path()));
        let folders = node.path.ancestors().chain([Path::new("")]);
        let loose = folders.filter_map(|folder| self.by_folder.get(folder));
        let exact = exact.flatten().map(|&(file, module)| (file, module, true));
        exact.chain(loose.flatten().map(|&(file, module)| (file, module, false))).collect()
    }
}
