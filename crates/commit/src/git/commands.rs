//! git's own commands. An alias cannot hide one, so git need not be asked about them.

use memchr::memmem;

/// What a command may do to the files in the work tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    KeepsFiles,
    ChangesFiles,
}

pub fn effect(name: &str, arguments: &[&str]) -> Option<Effect> {
    let rest: Vec<&str> = arguments.iter().copied().filter(|word| *word != "-q").collect();
    if let ("checkout", ["-b" | "-B" | "-qb", _])
    | ("switch", ["-c" | "-C" | "-qc", _])
    | ("reset", [] | ["--soft" | "HEAD" | "--", ..])
    | ("restore", ["--staged", _])
    | ("rm", ["--cached", ..]) = (name, &rest[..])
        && !rest.contains(&"--hard")
    {
        return Some(Effect::KeepsFiles);
    }
    match name {
        "add" | "blame" | "branch" | "cat-file" | "check-ignore" | "commit-tree" | "config"
        | "describe" | "diff" | "diff-files" | "diff-index" | "diff-tree" | "fetch"
        | "for-each-ref" | "grep" | "help" | "init" | "log" | "ls-files" | "ls-remote"
        | "ls-tree" | "merge-base" | "notes" | "push" | "reflog" | "remote" | "rev-list"
        | "rev-parse" | "shortlog" | "show" | "show-ref" | "stage" | "status" | "symbolic-ref"
        | "tag" | "update-index" | "update-ref" | "version" | "write-tree" => {
            Some(Effect::KeepsFiles)
        }
        "am" | "apply" | "archive" | "bisect" | "checkout" | "cherry-pick" | "clean" | "clone"
        | "format-patch" | "gc" | "lfs" | "merge" | "mv" | "pull" | "rebase" | "reset"
        | "restore" | "revert" | "rm" | "sparse-checkout" | "stash" | "submodule" | "switch"
        | "worktree" => Some(Effect::ChangesFiles),
        _ => None,
    }
}

/// Whether `git OPTION COMMAND` still runs the command, with the same files.
pub fn is_plain_global_option(option: &str) -> bool {
    let name = option.split_once('=').map_or(option, |(name, _)| name);
    matches!(name, "-p" | "-P" | "--paginate" | "--git-dir" | "--work-tree" | "--namespace")
        || name.starts_with("--no-")
        || name.ends_with("-pathspecs")
}

/// False for most commands, which then need not be parsed: each `git` in them, if there is any,
/// is plainly followed by one of git's other commands.
pub fn may_commit(command: &str) -> bool {
    memmem::find_iter(command.as_bytes(), "git").any(|start| {
        let (before, after) = (&command[..start], &command[start + "git".len()..]);
        let after = after.strip_prefix(".exe").unwrap_or(after);
        let is_in_a_name = |c: char| c.is_alphanumeric() || matches!(c, '.' | '_' | '/');
        if before.ends_with('.') || after.starts_with(is_in_a_name) {
            return false;
        }
        let next = after.trim_start_matches(' ');
        let length =
            next.bytes().take(32).take_while(|b| b.is_ascii_alphanumeric() || *b == b'-').count();
        effect(&next[..length], &[]).is_none()
    })
}
