//! What a file declares, and what each declaration's type rests on.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// A hashed identifier. Two that collide only cause an extra check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(u32);

impl Name {
    /// Stands for every name.
    pub const ANY: Self = Self(0);

    pub fn of(text: &str) -> Self {
        Self((FxBuildHasher.hash_one(text) >> 16) as u32 | 1)
    }
}

/// A mention of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Need {
    Local(Name),
    /// An export of the module with this index in [`Outline::modules`].
    Import(u32, Name),
}

/// One top-level declaration.
#[derive(Clone, Debug, Default)]
pub struct Item {
    /// The names in its own file whose types it decides.
    pub names: Vec<Name>,
    pub exports: Vec<Name>,
    /// Files can see it without importing it.
    pub is_global: bool,
    /// What its type rests on.
    pub needs: Vec<Need>,
    /// A hash of the part of its type that is written out.
    pub written: u64,
    /// A hash of the code that the rest of its type is inferred from.
    pub inferred: u64,
}

/// The default outline is that of a missing file.
#[derive(Debug, Default)]
pub struct Outline {
    /// The import specifiers, each once.
    pub modules: Vec<String>,
    pub items: Vec<Item>,
    /// Every import that it mentions anywhere, bodies included.
    pub uses: Vec<Need>,
    /// The names that a compiler's summary does not tell all about, as those behind private members.
    pub private_needs: FxHashSet<Name>,
    /// The modules whose exports it passes on.
    pub passes_on: Vec<u32>,
    /// A hash of whatever else decides which files it brings into a project.
    pub directives: u64,
    /// Whether the file is a module, as importers see it. `None` if it is missing.
    pub is_module: Option<bool>,
    /// Whether an importer gets all of its exports at once under this name.
    pub whole_export: Option<Name>,
}

/// The part of a file that may look different from outside.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Taint {
    pub exports: FxHashSet<Name>,
    /// It came or went, so an import that names it means something else.
    pub presence: bool,
    /// Something changed that any file in its project may see.
    pub global: bool,
}

impl Taint {
    pub fn everything() -> Self {
        Self { exports: FxHashSet::from_iter([Name::ANY]), presence: true, global: true }
    }

    pub fn is_empty(&self) -> bool {
        self.exports.is_empty() && !self.presence && !self.global
    }

    pub fn covers(&self, name: Name) -> bool {
        let is_any = name == Name::ANY && !self.exports.is_empty();
        is_any || self.exports.contains(&name) || self.exports.contains(&Name::ANY)
    }
}

/// How two versions of a file differ for other files.
#[derive(Debug, Default)]
pub struct Difference {
    pub taint: Taint,
    /// No exported declaration was rewritten, so only inference can have changed the exports.
    pub is_inferred: bool,
}

impl Outline {
    pub fn has_globals(&self) -> bool {
        self.directives != 0 || self.items.iter().any(|item| item.is_global)
    }

    /// Whether the two versions bring the same files into a project.
    pub fn loads_same(&self, other: &Self) -> bool {
        let modules = |outline| -> FxHashSet<&String> { FxHashSet::from_iter(outline) };
        self.directives == other.directives && modules(&self.modules) == modules(&other.modules)
    }

    pub fn difference(&self, after: &Self) -> Difference {
        let (old, new) = (self.hashes(), after.hashes());
        let presence = self.is_module != after.is_module;
        let global = self.directives != after.directives
            || (presence && (self.has_globals() || after.has_globals()));
        let mut taint = Taint { presence, global, ..Taint::default() };
        let (mut names, mut is_inferred) = (FxHashSet::default(), taint.is_empty());
        for item in self.items.iter().chain(&after.items) {
            let (old, new) = (old.get(&item.key()), new.get(&item.key()));
            if old != new {
                item.spoil(&mut names, &mut taint);
                let is_rewritten = old.map(|hashes| hashes.0) != new.map(|hashes| hashes.0);
                is_inferred &= !is_rewritten || (item.exports.is_empty() && !item.is_global);
            }
        }
        let names = after.spread(names, |_, _| false, &mut taint);
        is_inferred &= names.is_disjoint(&after.private_needs);
        Difference { taint, is_inferred }
    }

    /// Adds to `taint` whatever rests on `names`, or on an import for which `is_tainted` holds.
    /// Returns all of the names that this reached.
    pub fn spread(
        &self,
        mut names: FxHashSet<Name>,
        is_tainted: impl Fn(u32, Name) -> bool,
        taint: &mut Taint,
    ) -> FxHashSet<Name> {
        let mut dependents: FxHashMap<Name, Vec<&Item>> = FxHashMap::default();
        let mut spoiled = Vec::new();
        for item in &self.items {
            for need in &item.needs {
                match *need {
                    Need::Local(name) => dependents.entry(name).or_default().push(item),
                    Need::Import(module, name) if is_tainted(module, name) => spoiled.push(item),
                    Need::Import(..) => {}
                }
            }
        }
        spoiled.extend(names.iter().filter_map(|name| dependents.remove(name)).flatten());
        while let Some(item) = spoiled.pop() {
            item.spoil(&mut names, taint);
            spoiled.extend(item.names.iter().filter_map(|name| dependents.remove(name)).flatten());
        }
        names
    }

    /// Declarations of one name, such as overloads, are hashed together and in order.
    fn hashes(&self) -> FxHashMap<u64, (u64, u64)> {
        let mut hashes = FxHashMap::default();
        for item in &self.items {
            let (written, inferred) = hashes.entry(item.key()).or_insert((0, 0));
            *written = hash((*written, item.written));
            *inferred = hash((*inferred, item.inferred));
        }
        hashes
    }
}

impl Item {
    fn key(&self) -> u64 {
        hash((&self.names, &self.exports, self.is_global))
    }

    fn spoil(&self, names: &mut FxHashSet<Name>, taint: &mut Taint) {
        names.extend(&self.names);
        taint.exports.extend(&self.exports);
        taint.global |= self.is_global;
    }
}

/// A hash that is strong enough to stand for its input.
pub fn hash(value: impl Hash) -> u64 {
    std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(value)
}
