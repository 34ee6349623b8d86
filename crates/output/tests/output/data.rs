//! Data is cut at its ends, and a log is never taken for data.

use toolrail_output::{Cutter, Keep, Options};

use crate::support::{cut, numbered, shell};

/// Whether `evidence` keeps just what `ends` would: one gap, and a full cap.
fn is_cut_as_data(command: Option<&str>, exit_code: i32, output: &str) -> bool {
    let command = command.map(str::to_owned);
    let mut cutter = Cutter::new(Options { command, ..shell(Keep::Evidence, 20_000, 9000) });
    cutter.push(output.as_bytes());
    cutter.set_exit_code(Some(exit_code));
    let (cut, text) = cutter.finish();
    cut.gaps().count() == 1 && text.len() > 19_500
}

fn around(noise: &str, middle: &str) -> String {
    let noise = numbered(noise, 1..=3000);
    format!("{noise}{middle}\n{noise}")
}

#[test]
fn the_command_tells_data_from_a_log() {
    let output = around("some prose, line #.\nand more", "Error: the heading of a chapter");
    let data = [
        "cat docs/errors.md",
        "cd app && LC_ALL=C grep -rnE 'error|fail;' . | sort",
        "git -C app log -p",
        "sed -n '1,9000p' \"my notes.md\"; echo done",
    ];
    for command in data {
        assert!(is_cut_as_data(Some(command), 0, &output), "{command}");
    }
    let logs = [
        "make | cat",
        "cat build.log",
        "tail -n 9000 server.log.1",
        "cat a.c && make",
        "git push",
        "git commit -m log",
        "find . -name '*.sh' -exec sh {} +",
        "find . -name '*.py' | xargs pylint",
        "cat setup.sql | psql",
        "",
    ];
    for command in logs {
        assert!(!is_cut_as_data(Some(command), 0, &output), "{command}");
    }
}

#[test]
fn r14_the_text_tells_data_from_a_log() {
    let data = [
        format!("id,state,note\n{}", around("#,open,none", "0,FAILED,error: no stock")),
        format!("[\n{}]\n", around("  {\"id\": #},", "  {\"error\": \"no stock\"},")),
        format!("diff a b\n@@ -1 +1 @@\n{}", around("+line #", "-error: no stock")),
        format!(
            " a | 2 +-\ndiff --git a b\n@@ -1 +1 @@\n{}",
            around("+line #", "-error: no stock")
        ),
        format!("| id | state |\n{}", around("| # | open |", "| 0 | error: no stock |")),
        format!("orders:\n{}", around("- id: #\n  state: open", "  error: no stock")),
        format!(
            "# Errors\n{}",
            around("@ Part #\n\nSome prose", "- Error: no stock").replace('@', "##")
        ),
        around("fn f#() {\n    run();\n}", "// error: no stock"),
        around("app/a.py:#:    total = 1", "app/b.py:1:    raise ValueError(total)"),
    ];
    for output in data {
        assert!(is_cut_as_data(None, 0, &output), "{}", &output[..40]);
    }
}

#[test]
fn a_failure_among_data_makes_it_a_log() {
    for noise in ["#,open,none", "  total = #;", "{\"id\": #}"] {
        let output = around(noise, "fatal: lost the connection");
        let (_, text) = cut(shell(Keep::Evidence, 4096, 2000), &output);
        assert!(text.contains("fatal: lost the connection"), "{noise}");
    }
    let logs = [
        ("2026-01-02 10:00:00,# INFO saved", "2026-01-02 10:00:01,5 ERROR lost it"),
        ("ok\tapp/part#\t0.1s", "FAIL\tapp/cart\t0.2s"),
        ("/srv/app/file-#", "cp: cannot stat 'a.yml'"),
        (r#"{"level":"info","msg":"saved"}"#, r#"{"level":"error","msg":"lost it"}"#),
        ("  INFO: saved #", "  ERROR: lost it"),
        ("  saved: #", "  ✗ saves a cart"),
        ("web-1 | saved #", "web-1 | lost it"),
        ("total = #;", "cp: cannot stat 'a.yml'"),
    ];
    for (noise, failure) in logs {
        assert!(!is_cut_as_data(None, 0, &around(noise, failure)), "{noise}");
    }
    let steps = format!("# Deploy\n{}", around("@ Step #", "fatal: lost it")).replace('@', "##");
    assert!(!is_cut_as_data(None, 0, &steps));
    let events = around("{\"level\":\"info\",\"id\":#}", "{\"level\":\"error\",\"id\":0}");
    assert!(!is_cut_as_data(None, 1, &events));
}
