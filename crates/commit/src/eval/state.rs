//! What is known at one point of a script.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::files::Files;
use crate::syntax::tree::Command;
use crate::text::{HOLE, NAME, either};

/// A variable's items: one for a string, none when it is unset.
pub type Variable = Rc<[String]>;

/// The variable that holds `$1`, `$2` and so on.
pub const ARGUMENTS: &str = "@";
/// The variable that holds the folders saved by `pushd`.
pub const FOLDER_STACK: &str = "DIRSTACK";

/// The value of `$?` after a failure: some number other than 0.
pub const FAILURE: &str = "\u{1}failure";

/// With a longer `IFS`, splitting is not followed.
pub const MAX_SEPARATORS: usize = 3;

/// A map that is copied only when it is changed, as most branches change nothing.
#[derive(Clone)]
pub struct Shared<K, V>(Rc<BTreeMap<K, V>>);

impl<K, V> Default for Shared<K, V> {
    fn default() -> Self {
        Self(Rc::default())
    }
}

impl<K, V> std::ops::Deref for Shared<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K: Clone + Ord, V: Clone> Shared<K, V> {
    pub fn edit(&mut self) -> &mut BTreeMap<K, V> {
        Rc::make_mut(&mut self.0)
    }

    /// Keeps what `agree` makes of the two values of each key that either map has.
    pub fn merge(&mut self, other: &Self, agree: impl Fn(Option<&V>, Option<&V>) -> Option<V>) {
        if !Rc::ptr_eq(&self.0, &other.0) {
            let keys = self.keys().chain(other.keys().filter(|key| !self.contains_key(key)));
            let agreed =
                keys.filter_map(|key| Some((key.clone(), agree(self.get(key), other.get(key))?)));
            self.0 = Rc::new(agreed.collect());
        }
    }
}

/// For [`Shared::merge`]: a text that only one side has is unknown.
pub fn either_text(one: Option<&Rc<str>>, other: Option<&Rc<str>>) -> Option<Rc<str>> {
    Some(match one.zip(other) {
        Some((one, other)) if Rc::ptr_eq(one, other) => Rc::clone(one),
        Some((one, other)) => either(one, other).into(),
        None => HOLE.into(),
    })
}

/// What belongs to one shell process, and is lost when a subshell ends.
#[derive(Clone, Default)]
pub struct Process {
    /// A variable that is not here may hold anything.
    pub variables: Shared<Rc<str>, Variable>,
    pub exported: Shared<Rc<str>, ()>,
    /// `None` for one that may or may not be defined.
    pub functions: Shared<Rc<str>, Option<Rc<Command>>>,
    pub dir: Option<Rc<Path>>,
    pub exits_on_error: bool,
    /// Whether the latest pipeline succeeded.
    pub succeeded: Option<bool>,
    /// The script that `trap` has set for the end.
    pub on_exit: Option<Rc<str>>,
    /// Other shells have another `echo`.
    pub is_bash: bool,
}

#[derive(Clone)]
pub struct State {
    pub process: Process,
    pub files: Files,
    /// What is in each pipe, heredoc and captured output.
    pub streams: Shared<usize, Rc<str>>,
    /// What `git config` has set.
    pub git_config: Shared<Rc<str>, Rc<str>>,
    /// The answers that were [guessed](super::Shell::guess) on the way here.
    pub guesses: Shared<usize, bool>,
}

/// Where a command reads and writes.
#[derive(Clone, Default)]
pub struct Io {
    pub stdin: Option<usize>,
    pub stdout: Sink,
}

#[derive(Clone, Default)]
pub enum Sink {
    #[default]
    Elsewhere,
    Stream(usize),
    File(PathBuf),
}

impl State {
    pub fn new(cwd: &Path) -> Self {
        let process = Process { dir: Some(cwd.into()), is_bash: true, ..Process::default() };
        Self {
            process,
            files: Files::default(),
            streams: Shared::default(),
            git_config: Shared::default(),
            guesses: Shared::default(),
        }
    }

    /// Makes `state` hold for `other` too.
    pub fn add(state: &mut Option<Self>, other: Option<Self>) {
        let Some(other) = other else { return };
        let Some(this) = state else { return *state = Some(other) };
        this.process.merge(&other.process);
        this.files.merge(&other.files);
        this.streams.merge(&other.streams, either_text);
        this.git_config.merge(&other.git_config, either_text);
        this.guesses.merge(&other.guesses, |one, other| one.filter(|_| one == other).copied());
    }

    /// Whether both know the same texts.
    pub fn knows_the_same(&self, other: &Self) -> bool {
        *self.process.variables == *other.process.variables
            && self.process.dir == other.process.dir
            && *self.streams == *other.streams
            && self.files.knows_the_same(&other.files)
    }

    /// Roughly what it costs to copy or merge this state.
    pub fn weight(&self) -> usize {
        let Process { variables, functions, .. } = &self.process;
        let of_process = variables.len() + functions.len();
        8 * (of_process + self.files.count() + self.git_config.len() + self.guesses.len())
    }

    /// All that is left on standard input.
    pub fn take_input(&mut self, io: &Io) -> Rc<str> {
        let taken = io.stdin.and_then(|stream| self.streams.edit().insert(stream, "".into()));
        taken.unwrap_or_else(|| HOLE.into())
    }

    /// Where `name` leads, if that is known.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        super::files::resolve(self.process.dir.as_deref(), name)
    }
}

impl Process {
    pub fn get(&self, name: &str) -> Option<Variable> {
        let path = |path: &Path| Some(format!("{NAME}{}", path.to_str()?));
        let inherited = || match name {
            "PWD" => path(self.dir.as_ref()?),
            "HOME" => path(&std::env::home_dir()?),
            "TMPDIR" => path(&std::env::temp_dir()),
            "$" => Some(format!("{NAME}pid")),
            "?" => Some(if self.succeeded? { "0" } else { FAILURE }.to_owned()),
            "IFS" => Some(" \t\n".to_owned()),
            _ => None,
        };
        self.variables.get(name).cloned().or_else(|| Some([inherited()?].into()))
    }

    /// The value of `$name`.
    pub fn text(&self, name: &str) -> String {
        self.get(name).map_or(HOLE.into(), |items| items.first().cloned().unwrap_or_default())
    }

    pub fn set(&mut self, name: &str, value: impl Into<Variable>) {
        self.variables.edit().insert(name.into(), value.into());
    }

    pub fn set_arguments(&mut self, arguments: &[&str]) {
        self.set(ARGUMENTS, arguments.iter().map(|word| (*word).to_owned()).collect::<Variable>());
    }

    pub fn forget(&mut self, name: &str) {
        self.set(name, [HOLE.to_owned()]);
    }

    pub fn restore(&mut self, name: &str, value: Option<&Variable>) {
        match value {
            Some(value) => self.set(name, Rc::clone(value)),
            None => drop(self.variables.edit().remove(name)),
        }
    }

    /// A new shell started by this one.
    pub fn child(&self, is_bash: bool) -> Self {
        let mut child = Self {
            exported: self.exported.clone(),
            dir: self.dir.clone(),
            is_bash,
            ..Self::default()
        };
        for name in self.exported.keys() {
            child.restore(name, self.variables.get(name));
        }
        child
    }

    fn merge(&mut self, other: &Self) {
        self.variables.merge(&other.variables, |one, other| match one.zip(other) {
            Some((one, other)) if Rc::ptr_eq(one, other) || one == other => Some(Rc::clone(one)),
            Some((one, other)) if one.len() == other.len() => {
                Some(one.iter().zip(other.iter()).map(|(a, b)| either(a, b)).collect())
            }
            _ => Some([HOLE.to_owned()].into()),
        });
        self.exported.merge(&other.exported, |one, other| one.and(other).copied());
        self.functions.merge(&other.functions, |one, other| {
            let both = one.cloned().flatten().zip(other.cloned().flatten());
            Some(both.filter(|(one, other)| Rc::ptr_eq(one, other)).map(|(same, _)| same))
        });
        if self.dir != other.dir {
            self.dir = None;
        }
        self.succeeded.take_if(|succeeded| Some(*succeeded) != other.succeeded);
        self.on_exit.take_if(|script| Some(&*script) != other.on_exit.as_ref());
        self.exits_on_error &= other.exits_on_error;
    }
}
