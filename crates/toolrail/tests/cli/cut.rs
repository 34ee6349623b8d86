//! `toolrail cut`.

use std::fs::{self, File};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use toolrail_testkit::Sandbox;

use crate::support::{Ran, command, finish};

fn cut(home: &Sandbox, args: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    finish(command(home, home, &["cut"]).args(args), stdin)
}

fn steps(numbers: RangeInclusive<usize>) -> String {
    numbers.map(|number| format!("step {number} done\n")).collect()
}

fn full_copy(ran: &Ran) -> PathBuf {
    ran.stdout.lines().find_map(|line| line.split_once("] Full output: ")).unwrap().1.into()
}

#[test]
fn r12_the_error_is_kept_and_the_markers_lead_to_the_rest() {
    let home = Sandbox::with(&[]);
    let error = "ledger.c:88:5: error: 'total' undeclared\n";
    let log = steps(1..=3000) + error + &steps(3001..=6000);
    let ran = cut(&home, &["--max-bytes", "4096", "--exit", "2", "--command", "make"], &log);
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
    assert!(ran.stdout.len() <= 4096 && ran.stdout.contains(error));
    assert!(ran.stdout.ends_with("step 6000 done\n"));

    let copy = fs::read_to_string(full_copy(&ran)).unwrap();
    let lines: Vec<_> = copy.split_inclusive('\n').collect();
    let restore = |line: &str| match line.split_once("not shown: lines ") {
        None => line.to_owned(),
        Some((_, range)) => {
            let ends: Vec<usize> = range.split(['-', ']']).take(2).flat_map(str::parse).collect();
            lines[ends[0] - 1..ends[1]].concat()
        }
    };
    assert_eq!(ran.stdout.split_inclusive('\n').map(restore).collect::<String>(), log);
}

#[test]
fn r13_a_failure_is_kept_whatever_the_summary_and_the_exit_code_say() {
    let passes =
        |numbers: RangeInclusive<u32>| numbers.map(|n| format!("ok {n}\n")).collect::<String>();
    let failure = "FAIL tests/load.test.js\nCannot find module './db'\n";
    let log = passes(1..=900) + failure + &passes(901..=5000) + "5000 passed, 0 failed\n";
    for code in ["0", "1", "-1"] {
        let text = cut(&Sandbox::with(&[]), &["--exit", code], &log).stdout;
        assert!(text.contains(failure) && text.ends_with("5000 passed, 0 failed\n"));
    }
}

#[test]
fn r14_short_output_passes_byte_for_byte() {
    let home = Sandbox::with(&[]);
    for output in ["", "no newline", "{\"owner\":null}\r\nsame  row\nsame  row\n"] {
        assert_eq!(cut(&home, &[], output).stdout, output);
    }
    assert_eq!(fs::read_dir(home.root()).unwrap().count(), 0);
}

#[test]
fn r15_one_huge_line_shows_its_end() {
    let home = Sandbox::with(&[]);
    for end in ["THE-END\n", "THE-END"] {
        let line = "z".repeat(200_000) + end;
        let ran = cut(&home, &[], &line);
        assert!(ran.stdout.len() <= 51_200 && ran.stdout.ends_with(end));
        assert!(ran.stdout.contains(" KB of line 1 not shown]"));
        assert_eq!(fs::read_to_string(full_copy(&ran)).unwrap(), line);
    }
}

#[test]
fn r16_binary_output_becomes_text_and_is_saved_as_it_came() {
    let home = Sandbox::with(&[]);
    let output = [b"begin\n", &[0; 100_000][..], b"\xff\xfe\nfinish\n"].concat();
    let ran = cut(&home, &[], &output);
    assert!(
        ran.stdout.starts_with("begin\n\u{fffd}\u{fffd}\nfinish\n[… 100000 NUL bytes not shown]")
    );
    assert_eq!(fs::read(full_copy(&ran)).unwrap(), output);
}

#[test]
fn r17_old_copies_are_removed_and_other_files_are_not() {
    let home = Sandbox::with(&[]);
    let save = || full_copy(&cut(&home, &[], steps(1..=5000)));
    let (recent, old) = (save(), [save(), save(), save()]);
    let mine = recent.with_file_name("mine.txt");
    for path in old.iter().chain([&mine]) {
        let long_ago = SystemTime::now() - Duration::from_secs(60 * 24 * 60 * 60);
        File::create(path).unwrap().set_modified(long_ago).unwrap();
    }
    assert!(save().exists() && recent.exists() && mine.exists());
    assert!(!old.iter().any(|path| path.exists()));
}

#[track_caller]
#[cfg(unix)]
fn assert_cut_without_a_copy(ran: &Ran) {
    assert_eq!((ran.code, ran.stderr.lines().count()), (0, 1), "{}", ran.stderr);
    assert!(ran.stderr.contains("there is no full copy: cannot save in "));
    assert!(ran.stdout.contains("] Full output unavailable (temp file write failed).\n"));
    assert!(ran.stdout.contains("error: kept\n"));
}

#[test]
#[cfg(unix)]
fn l17_a_temp_folder_that_is_unwritable_or_fills_up_costs_only_the_copy() {
    let home = Sandbox::with(&[("file", "")]);
    let log = steps(1..=50_000) + "error: kept\n" + &steps(1..=50_000);
    let mut unwritable = command(&home, &home, &["cut"]);
    assert_cut_without_a_copy(&finish(unwritable.env("TMPDIR", home.path("file")), &log));

    // A limit on file size fails a write half-way, as a full disk does.
    let mut full = std::process::Command::new("sh");
    full.args([
        "-c",
        "trap '' XFSZ; ulimit -f 100; exec \"$0\" cut",
        env!("CARGO_BIN_EXE_toolrail"),
    ]);
    full.current_dir(home.root()).env("PI_CODING_AGENT_DIR", home.root());
    assert_cut_without_a_copy(&finish(full.env("TMPDIR", home.path("temp")), &log));
    let store = fs::read_dir(home.path("temp")).unwrap().next().unwrap().unwrap();
    assert_eq!(fs::read_dir(store.path()).unwrap().count(), 0, "half a copy is left");
}

#[test]
fn the_default_limits_are_those_of_bash_and_flags_win() {
    let limits = json!({ "maxLines": 50, "tools": { "bash": { "maxLines": 5 } } });
    let home = Sandbox::with(&[("settings.json", &json!({ "outputLimits": limits }).to_string())]);
    assert!(
        cut(&home, &["--keep", "head"], steps(1..=100))
            .stdout
            .starts_with(&(steps(1..=4) + "[… 96 lines"))
    );
    let ran = cut(&home, &["--keep", "tail", "--max-lines", "3"], steps(1..=100));
    assert!(ran.stdout.starts_with("[… 98 lines") && ran.stdout.ends_with(&steps(99..=100)));
}

#[test]
fn json_has_the_text_and_the_pieces() {
    let home = Sandbox::with(&[]);
    let ran = cut(&home, &["--json", "--keep", "head", "--max-lines", "3"], steps(1..=100));
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let kept = json!({ "kind": "kept", "firstLine": 1, "lastLine": 2, "text": steps(1..=2) });
    assert_eq!((&report["pieces"][0], &report["pieces"][1]["lines"]), (&kept, &json!(98)));
    let copy = report["fullCopy"]["saved"].as_str().unwrap();
    assert!(report["text"].as_str().unwrap().contains(copy));
}

#[test]
fn a_cap_too_small_for_the_path_still_holds_and_the_path_goes_to_stderr() {
    let ran = cut(&Sandbox::with(&[]), &["--max-bytes", "40"], steps(1..=100));
    assert_eq!(ran.stdout, "[… 100 lines (1.3 KB) not shown]\n");
    assert!(ran.stderr.contains("no room to name the full copy"));
}

#[test]
fn bad_flags_are_refused_by_name() {
    let home = Sandbox::with(&[]);
    for (flag, value, cause) in
        [("--max-bytes", "0", "positive integer"), ("--keep", "mid", "ends")]
    {
        let ran = cut(&home, &[flag, value], "");
        assert!(
            ran.code == 2 && ran.stderr.contains(flag) && ran.stderr.contains(cause),
            "{ran:?}"
        );
    }
}
