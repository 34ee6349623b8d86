//! Questions to git. None of them changes the repository or runs a program of its choosing.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use toolrail_process::Limit;

use crate::Before;

const TIMEOUT: Duration = Duration::from_secs(10);
const READ_ONLY: [&str; 6] = [
    "--no-optional-locks",
    "--literal-pathspecs",
    "-c",
    "core.fsmonitor=false",
    "-c",
    "log.showSignature=false",
];

/// The top of the work tree that holds `path`, found without starting git.
pub fn root(path: &Path) -> Option<PathBuf> {
    path.ancestors().find(|dir| dir.join(".git").exists()).map(Path::to_owned)
}

/// The folder that `.git` names at `root`, if it is a file, as in a linked work tree.
pub fn linked_folder(root: &Path) -> Option<PathBuf> {
    let link = std::fs::read_to_string(root.join(".git")).ok()?;
    Some(root.join(link.strip_prefix("gitdir:")?.trim()))
}

/// The top of the main work tree, if `root` is that of one which `git worktree` added.
pub fn main_root(root: &Path) -> Option<PathBuf> {
    let own = crate::real_path(&linked_folder(root)?);
    own.parent().filter(|all| all.ends_with(".git/worktrees"))?.ancestors().nth(2).map(Into::into)
}

/// What `git ARGS` prints in `dir`, or `None` if it fails.
pub fn output<A: AsRef<OsStr>>(dir: &Path, args: impl IntoIterator<Item = A>) -> Option<Vec<u8>> {
    // An absolute path, because Windows would look in `dir` first.
    let mut git = Command::new(which::which_global("git").ok()?);
    git.current_dir(dir).args(READ_ONLY).args(args);
    let output = toolrail_process::run(&mut git, &[], &Limit::after(TIMEOUT)).ok()?;
    output.succeeded().then_some(output.stdout)
}

/// The file at `HEAD`, as git stores it. Outside a repository it is [`Before::Unknown`].
pub fn at_head(path: &Path) -> Before {
    let Some(root) = root(path) else { return Before::Unknown };
    let relative = path.strip_prefix(&root).unwrap_or(path).to_string_lossy();
    let object = format!("HEAD:{}", relative.replace(std::path::MAIN_SEPARATOR, "/"));
    match output(&root, ["cat-file", "blob", &object]) {
        Some(bytes) => Before::Bytes(bytes.into()),
        None if output(&root, ["rev-parse", "--git-dir"]).is_none() => Before::Unknown,
        None if output(&root, ["rev-parse", "--verify", &object]).is_none() => Before::Missing,
        None => Before::Unknown,
    }
}

/// Whether git tracks `path`, or a link or submodule between `folder` and it. True if git fails.
pub(crate) fn brings(folder: &Path, path: &Path) -> bool {
    let Some(root) = folder.parent().and_then(root) else { return false };
    let Some(listed) = output(&root, ["ls-files".as_ref(), "-z".as_ref(), "--".as_ref(), folder])
    else {
        return true;
    };
    String::from_utf8_lossy(&listed)
        .split_terminator('\0')
        .map(|name| root.join(name))
        .any(|tracked| path.starts_with(&tracked) || tracked.starts_with(path))
}
