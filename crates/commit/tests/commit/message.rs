//! What a commit's subject is.

use crate::support::Repo;

#[test]
fn c11_cw17_quoting() {
    let repo = Repo::new();
    repo.blocks(r#"git commit -m 'a\b'"\"\\\$\`\n"c\ d"#, r#"a\b"\$`\nc d"#);
    repo.blocks(r"git commit -m $'caf\u00e9\t\x41\101\nbody'", "café\tAA");
    repo.reads_as_git_does(&[
        r"git commit -m $'§\n\nbody'",
        "git com\\\nmit -m \\\n  '§'",
        "git commit -m\\\n\"\\\n§\"",
    ]);
}

#[test]
fn c12_redirections_do_not_split() {
    Repo::new().reads_as_git_does(&[
        "git commit 2>&1 -m '§'",
        "git commit -m &>/dev/null '§' <&-",
        "true && echo '§' 2>/dev/null | git commit -F -",
    ]);
}

#[test]
fn c13_cw9_cw18_the_option_grammar_of_git() {
    let repo = Repo::new();
    repo.reads_as_git_does(&[
        "git commit -m'§'",
        "git commit -anqsvm '§'",
        "git commit -am'§'",
        "git commit --message '§'",
        "git commit --mess='§'",
        "git commit --m '§'",
        "git commit change -uno --no-gpg-sign --verify --date now -m '§'",
        "git commit -m x --no-message -m '§'",
        "git commit --dry-run --no-dry-run -m '§'",
    ]);
    repo.blocks("git commit -mfrom", "from");
    repo.allows(&["git commit -F app/old.txt -- -m notes"]);
}

#[test]
fn c14_c15_c17_the_first_line_that_is_not_blank() {
    let repo = Repo::new();
    repo.reads_as_git_does(&[
        "git commit -m '§' -m 'feat: x'",
        "git commit -m '' -m '§'",
        "git commit -m '\n \r\n§ \r\nAny body'",
    ]);
    repo.blocks("git commit -m test: bare", "test:");
    repo.blocks("git commit -m ''", "");
    // git keeps the spaces, so the stored subject does not conform.
    repo.blocks("git commit -m '  fix: x'", "  fix: x");
}

#[test]
fn c16_cw14_no_subject_of_its_own() {
    let repo = Repo::new();
    repo.allows(&[
        "git commit",
        "git commit --amend --no-edit",
        "git commit -m",
        "git commit -F missing.txt",
        "git commit --fixup=HEAD -m note",
        "git commit --squash HEAD -m note",
    ]);
    repo.reads_as_git_does(&["git commit --amend -m '§'"]);
}

#[test]
fn c18_cw11_what_only_a_run_could_tell_is_allowed() {
    Repo::new().allows(&[
        "git commit -m \"$MSG\"",
        "git commit -m \"`./describe`\"",
        "git commit -C HEAD",
        "./release.sh",
        "git commit $flags -m body",
        "f() { git commit $1 -m body; }; f \"$flags\"",
        "f() { git commit -m \"${1:-x}\"; }; f \"$m\"",
        "m=x; . ./env.sh; git commit -m \"$m\"",
        "m=x; eval \"true; $(./env.sh)\"; git commit -m \"$m\"",
        "m=x; grep -q a b && m='fix: y'; git commit -m \"$m\"",
        "m=; git log | while read l; do [ -z \"$l\" ] && git commit -m \"$m\"; m=$l; done",
        "declare -l m='FIX: X'; git commit -m \"$m\"",
        "GIT_EDITOR=./reword git commit -e -m x",
        "sh -c 'echo \"\\nfix: x\" | git commit -F -'",
    ]);
}

#[test]
fn r18_cw1_a_heredoc_in_a_substitution() {
    Repo::new().reads_as_git_does(&[
        "git add -A && git commit -m \"$(cat <<'END'\n§\n\n1) It's \"read\" (late.\nEND\n)\"",
        "git commit -m \"$(cat <<END\n§\nEND)\"",
        "git commit -m \"$(cat <<-END\n\t§\n\n\t\"$(date)\" \\$x\n\tEND\n)\"",
        "git commit -m \"$(cat <<'END'\r\n§\r\nEND\r\n)\"",
    ]);
}

#[test]
fn cw6_standard_input() {
    Repo::new().reads_as_git_does(&[
        "git commit -F - <<EOF; git status\n§\nEOF",
        "git commit -F - >/dev/null <<< '§'",
        "cat <<A <<B | git commit -F -\nfix: other\nA\n§\nB",
        "{ printf '%s\\n\\n' '§'; git diff --stat; } | git commit --file=-",
        "git commit -F <(echo -e '\\n§')",
    ]);
}

#[test]
fn cw7_files_that_the_command_writes() {
    Repo::new().reads_as_git_does(&[
        "cat <<EOF >.git/m && git commit -F .git/m\n§\nEOF",
        "f=$(mktemp); trap 'rm $f' EXIT; echo '§' | tee $f; git commit -m \"$(<$f)\"",
        "echo '§' >\"${TMPDIR:-/tmp}/m.$$\"; git commit -F \"$TMPDIR/m.$$\"",
        "rm -f new; echo '§' >>new; echo body >>new; git commit -F new",
        "mkdir -p a/b && echo '§' >a/b/m && cd a && git commit -F b/m",
    ]);
    Repo::new().reads(&[
        "echo '§' >m; npm test && git commit -F m",
        "echo '§' >a; mv a b; git commit -F b",
        "echo '§' >../m; git pull; git commit -F ../m",
    ]);
}

#[test]
fn cw7_files_on_disk_only_while_nothing_could_change_them() {
    let repo = Repo::new();
    for command in [
        "git add -A && git switch -c topic && git commit -F old.txt",
        "cd app && git commit -F ../old.txt",
        "pushd app; popd; git commit -F old.txt",
        "git -C app commit -m \"$(cat old.txt)\"",
    ] {
        repo.blocks(command, "Old text");
    }
    repo.allows(&[
        "git -C app commit -F old.txt",
        "cd \"$somewhere\" && git commit -F old.txt",
        "./describe; git commit -F old.txt",
        "echo draft >m; ./polish; git commit -F m",
        "git stash pop; git commit -F old.txt",
        "git log -1 --output=old.txt; git commit -F old.txt",
        "echo 'fix: x' >\"$file\"; git commit -F old.txt",
        "echo 'fix: x' >old.*; git commit -F old.txt",
        "{ echo 'fix: x' >&3; } 3>old.txt; git commit -F old.txt",
        "git commit -F /dev/zero",
    ]);
    repo.sandbox.write("说明 1.txt", "\u{feff}fix: saved on Windows\r\n\r\nbody\r\n");
    repo.allows(&["git commit -F '说明 1.txt'"]);
}

#[test]
fn the_first_or_last_lines_of_a_known_text() {
    let repo = Repo::new();
    repo.reads_as_git_does(&[
        "printf '§\\nmore' >m; git commit -m \"$(head -1 m)\"",
        "{ echo '§'; git log; } | head -n 5 | git commit -F -",
        "printf 'first\\n§\\nlast\\n' | tail -n2 | git commit -F -",
    ]);
    repo.allows(&[
        "{ git log -1; echo x; } | tail -2 | git commit -F -",
        "printf 'x\\nfix: y\\nz' | tail -n +2 | git commit -F -",
        "git commit -m \"$(echo fixture | head -c 3): x\"",
    ]);
}

#[test]
fn cw8_variables() {
    Repo::new().reads_as_git_does(&[
        "m='§'; m=other git commit -m \"$m\"",
        "m='§'; (m=other); echo other | read m; git commit -m \"${m}\"",
        "a=(-q); a+=(-m '§'); git commit \"${a[@]}\"",
        "a=('§'); for i in \"${!a[@]}\"; do git commit -m \"${a[$i]}\"; done",
        "m='a/§.txt'; m=${m##*/}; git commit -m \"${m%.txt}\"",
        "m=; git commit -m \"${m:-§}\"",
        "read -r -d '' m <<'EOF'\n§\n\nIt's the body\nEOF\ngit commit -m \"$m\"",
        "printf -v m '%b' '§\\n'; git commit -m \"$m\"",
        "while IFS='|' read -r o m; do git commit $o -m \"$m\"; done <<EOF\n-q|fix: a\n--amend|§\nEOF",
    ]);
}

#[test]
fn cw8_a_known_start_can_be_enough() {
    let repo = Repo::new();
    repo.blocks("git commit -m \"updated $n files\"", "updated …");
    repo.blocks("git commit -m \"feature($(date)): x\"", "feature(…");
    repo.blocks("git commit -m \"feat(): $x\"", "feat(): …");
    repo.blocks("for f in $(ls); do git commit -m \"Add $f\"; done", "Add …");
    for start in
        ["", "f", "fix", "fix(", "fix(a: b", "fix!", "fix:", "fix: ", "Merge ", "Revert \\\"", " "]
    {
        repo.allows(&[&format!("git commit -m \"{start}$rest\"")]);
    }
}

#[test]
fn comments_are_stripped_only_when_git_would() {
    let repo = Repo::new();
    repo.blocks("git commit -m '#12 done' -m 'fix: x'", "#12 done");
    repo.reads_as_git_does(&[
        "git commit --cleanup=strip -m '# note' -m '§'",
        "git commit -e -m '# note' -m '§'",
        "git -c commit.cleanup=strip -c core.commentChar=';' commit -m '; note' -m '§'",
    ]);
    repo.sandbox.git(&["config", "commit.cleanup", "strip"]);
    repo.reads_as_git_does(&["git commit -m '# note' -m '§'"]);
}
