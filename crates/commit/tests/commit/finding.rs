//! Which commands commit.

use crate::support::Repo;

#[test]
fn c3_allows_what_cannot_be_parsed_and_tells_the_person_once() {
    let repo = Repo::new();
    repo.allows(&["git commit -F - <<EOF\nno end", "git commit -m 'open", "git commit -m x; if"]);
    assert!(matches!(&repo.notices()[..], [only] if only.contains("could not be parsed")));
}

#[test]
fn c4_c5_c7_text_that_never_runs_is_no_commit() {
    let repo = Repo::new();
    repo.allows(&[
        "cat <<EOF\ngit commit -m x\nEOF",
        "cat <<-\\EOF\n\tgit commit -m x\n\tEOF",
        "cat <<A <<'B'\ngit commit -m x\nA\n$(git commit -m x)\nB",
        "cat <<EOF\n  EOF\nEOF2\ngit commit -m x\nEOF",
        "ls # x && git commit -m x",
        "echo \"git commit -m x\" \\\ngit commit -m x",
        "git log --grep=\"git commit -m\"",
        "echo ${x:-; git commit -m x; } $'\\'; git commit -m x'",
        "later=(git commit -m x)",
        "git commit -m \"docs: x (#5)\"",
    ]);
    assert_eq!(repo.notices(), [""; 0]);
    repo.reads_as_git_does(&["cat <<< x\ngit \t commit -m '§'", "echo a#b; git commit -m '§'"]);
}

#[test]
fn c6_c8_c9_each_segment_is_judged_alone() {
    let repo = Repo::new();
    for separator in ["&&", "||", ";", "&", "|", "\n"] {
        repo.reads(&[&format!("make {separator} git commit -m '§'")]);
    }
    repo.allows(&[
        "git commit -m 'fix: a && b'",
        "echo \\; git commit -m x",
        "python3 -m unittest && git commit -m 'fix: x'",
        "git commit -F app/old.txt && git stash push -m wip",
    ]);
    repo.blocks("git commit -m 'fix: x'; git commit -m one; git commit -m two", "one");
}

#[test]
fn c10_cw2_cw3_global_options_prefixes_and_wrappers() {
    let repo = Repo::new();
    repo.reads_as_git_does(&[
        "git -C app -c user.name=x --no-pager commit -m '§'",
        "git --git-dir=.git --work-tree . commit -m '§'",
        "HUSKY=0 env -u A B=1 nice -n 1 timeout -k 1 60 git commit -m '§'",
        "time command git \"commit\" -m '§'",
        "ls\n\\git commit -m '§'",
        "exec \"$(command -v git)\" commit -m '§'",
        "tool='git -C app'; $tool commit -m '§'",
        "echo '§' | xargs -I@ git commit -m @",
        "find . -name change -exec git commit -m '§' {} \\;",
    ]);
    repo.reads(&[
        "sudo -u dev /usr/bin/git commit -m '§'",
        "taskset -c 0 uv run --frozen git commit -m '§'",
        "poetry run git commit -m '§'",
    ]);
    repo.allows(&["poetry add git commit -m x"]);
    repo.allows(&["env echo git commit -m x", "git --version commit -m x", "./git commit -m x"]);
}

#[test]
fn cw4_compound_commands_and_functions() {
    Repo::new().reads_as_git_does(&[
        "(cd app; git add .) && (git commit -m '§')",
        "{ git commit -m '§'; } 2>&1 | tail",
        "if git log | grep -q start\nthen git commit -m '§'; fi",
        "! git commit -m '§'",
        "out=$(git commit -m '§')",
        "echo `git commit -m '§'`",
        "cat <<EOF\n  $(git commit -m '§')\nEOF",
        "for ((i = 0; i < 1; i++)); do git commit -m '§'; done",
        "until git commit -m '§'; do sleep 1; done",
        "case $(git branch --show-current) in (main) git commit -m '§';; esac",
        "save() { local text=$1; shift; git commit \"$@\" -m \"$text\"; }; save '§' -q",
        "pick() { case $1 in a) echo '§';; esac; }; git commit -m \"$(pick a)\"",
        "save() { git add \"$1\"; git commit -m \"$2\"; }; save \"$(ls change)\" '§'",
        "retry() { for i in 1 2; do \"$@\" && return; done; }; retry git commit -m '§'",
        "echo a | cat | cat\ngit commit -m '§' >/dev/null",
        "./check.sh; git-lfs ls-files; git commit -m '§'",
    ]);
}

#[test]
fn a_branch_that_never_runs_is_not_judged() {
    Repo::new().allows(&[
        "false && git commit -m x",
        "true || git commit -m x",
        "exit; git commit -m x",
        "set -e; false; git commit -m x",
        "dry=1; if [ $dry = 1 ]; then :; else git commit -m x; fi",
        "[[ -f missing && -n $x ]] && git commit -m x",
        "(( 1 > 2 )) && git commit -m x",
        "case a.md in *.md) ;; *) git commit -m x;; esac",
        "for m in x; do continue; git commit -m $m; done",
        "f() { return; git commit -m x; }; f",
        "f() { git commit -m x; }; unset f; f",
        "git() { echo \"$@\"; }; git commit -m x",
    ]);
}

#[test]
fn a_known_status_decides_a_branch() {
    let repo = Repo::new();
    repo.allows(&[
        "true; if [ $? -ne 0 ]; then git commit -m x; fi",
        "[ -f missing ]; status=$?; [[ $status == 0 ]] && git commit -m x",
        "false | false && git commit -m x",
        "echo | true || git commit -m x",
    ]);
    repo.reads_as_git_does(&[
        "git status; if [ $? -eq 0 ]; then git commit -m '§'; fi",
        "(exit 3); [ $? = 3 ] && git commit -m '§'",
        "set -o pipefail; false | true || git commit -m '§'",
    ]);
}

#[test]
fn errexit_spares_what_is_being_tested() {
    let repo = Repo::new();
    repo.reads_as_git_does(&[
        "set -e; if [ -f missing ]; then :; else git commit -m '§'; fi",
        "set -e; while false; do :; done; ! true; git commit -m '§'",
        "set -e; save() { false; git commit -m '§'; }; save || true",
        "set -e; { false && true; }; git commit -m \"$(false; echo '§')\"",
    ]);
    repo.allows(&[
        "set -e; true && false; git commit -m x",
        "set -e; if true; then false; fi; git commit -m x",
    ]);
}

#[test]
fn a_test_on_known_text_that_is_not_followed_blocks_neither_branch() {
    let repo = Repo::new();
    repo.allows(&[
        r"digit='\d'; [[ 1 =~ $digit ]] && git commit -m x",
        "m=x; if echo $m | grep -qE '^(feat|fix):'; then git commit -m $m; fi",
        "case b in [ab]) ;; *) git commit -m x;; esac",
        "case b in '*') git commit -m x;; esac",
        "[[ ab == 'a*' ]] && git commit -m x",
        "[ 1 = 2 -o a = b ] && git commit -m x",
        "n=3; (( n % 2 == 0 )) && git commit -m x",
    ]);
    repo.reads_as_git_does(&[
        "if echo a | grep b; then echo; fi; case b in [ab]) echo;; esac; git commit -m '§'",
        "[[ $(git branch --show-current) =~ ^main ]] && git commit -m '§'",
        "[ -r old.txt ] && (( $(wc -l <old.txt) > 0 )) && git commit -m '§'",
        "grep -q Old old.txt <<< x && git commit -m '§'",
    ]);
}

#[test]
fn a_regular_expression_on_known_text_decides_a_branch() {
    let repo = Repo::new();
    repo.allows(&[
        "m=x; [[ $m =~ ^(feat|fix): ]] || exit 1; git commit -m $m",
        r"[[ ab =~ a\. || ab =~ 'a.' ]] && git commit -m x",
    ]);
    repo.reads_as_git_does(&[
        r"v=1.20; [[ $v =~ ^[0-9]+\.[[:digit:]]{2}$ ]] || exit 1; git commit -m '§'",
        "form='^(a|b)+ '; if [[ ! c =~ $form ]]; then git commit -m '§'; fi",
    ]);
}

#[test]
fn a_trap_runs_when_its_shell_ends() {
    let repo = Repo::new();
    repo.reads_as_git_does(&[
        "m=early; trap 'git commit -m \"$m\"' EXIT; (true); m='§'; exit",
        "(trap 'echo \"§\" >m' EXIT; echo early >m); git commit -F m",
    ]);
    repo.allows(&["trap 'git commit -m x' EXIT; trap - EXIT", "trap 'git commit -m x' INT"]);
}

#[test]
fn a_script_that_the_command_writes_and_runs() {
    let repo = Repo::with(&[("old.sh", "git commit -m x\n")]);
    repo.reads_as_git_does(&[
        "echo 'git commit -m \"§\"' >a.sh; sh -e a.sh",
        "cat >b <<'EOF'\n#!/usr/bin/env bash\ngit commit -m \"$1\"\nEOF\nchmod +x b && ./b '§'",
    ]);
    repo.allows(&[
        "git status; sh old.sh; git log | git stripspace",
        "echo 'git commit -m x' >c.sh; sed -i s/x/y/ c.sh; sh c.sh",
        "printf '#!/bin/cat\\ngit commit -m x' >d; chmod +x d; ./d",
    ]);
}

#[test]
fn cw5_literal_scripts() {
    let repo = Repo::new();
    repo.reads_as_git_does(&[
        "bash -euo pipefail -c 'git commit -m \"§\"'",
        "sh -c 'git commit -m \"$0\"' '§'",
        "eval \"git commit -m '§'\"",
        "bash <<EOF\ngit commit -m '§'\nEOF",
        "m='§' bash -c 'git commit -m \"$m\"'",
    ]);
    repo.allows(&["m=x; bash -c 'git commit -m \"$m\"'", "bash -nc 'git commit -m x'"]);
}

#[test]
fn cw10_a_shift_is_no_heredoc() {
    Repo::new().reads_as_git_does(&["echo $((1 << 2))\n(( n = 1 << 2 ))\ngit commit -m '§'"]);
}

#[test]
fn cw15_commands_that_commit_nothing() {
    Repo::new().allows(&[
        "git commit-tree HEAD^{tree} -m snapshot",
        "git commit --dry-run -m x",
        "git commit -m x --porcelain",
        "git commit -m x --help",
        "git commit -m x -F old.txt",
    ]);
}

#[test]
fn git_aliases() {
    let repo = Repo::new();
    repo.sandbox.git(&["config", "alias.note", "commit -q -m"]);
    repo.sandbox.git(&["config", "alias.all", "!git add change && git note"]);
    repo.sandbox.git(&["config", "alias.status", "commit -m x"]);
    repo.sandbox.git(&["config", "alias.again", "again"]);
    repo.reads_as_git_does(&[
        "git note '§'",
        "git -C app all '§'",
        "git -c alias.c=commit c -m '§'",
        "git config alias.new 'commit -m \"§\"' && git new",
    ]);
    repo.allows(&["git status", "git again", "git unheard-of -m x"]);
}
