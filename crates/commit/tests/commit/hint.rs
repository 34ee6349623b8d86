//! What the model is told.

use serde_json::json;

use crate::support::Repo;

const COMMAND: &str = "git add -A && git  commit -m \"Fix: the crash\" 2>&1";

#[test]
fn cw20_cw22_cw23_the_english_hint() {
    assert_eq!(
        Repo::new().verdict(COMMAND).unwrap().hint,
        "toolrail (not a git hook) blocked this commit: its subject does not follow Conventional Commits.\n\
         Segment (2/2): git commit -m \"Fix: the crash\" 2>&1\n\
         Subject: \"Fix: the crash\"\n\
         Problem: the type \"Fix\" is not allowed [type-enum]\n\
         Try: \"fix: the crash\"\n\
         Form: type(scope): description. The scope is optional. Types: feat, fix, docs, style, refactor, perf, test, build, ci, chore, revert, merge\n\
         No part of the command ran. Run all of it again with a corrected subject."
    );
}

#[test]
fn c22_c23_c24_c25_c26_c27_the_chinese_hint() {
    assert_eq!(
        Repo::new().set(json!({ "language": "zh" })).verdict(COMMAND).unwrap().hint,
        "🚫 commit message 不符合 Conventional Commits，已阻止提交。\n\n\
         来源: pi 扩展 toolrail（不是仓库的 git hook，也不在 core.hooksPath 里）\n\
         检测到的命令片段 (2/2): git commit -m \"Fix: the crash\" 2>&1\n\
         当前 subject: \"Fix: the crash\"\n\
         问题: type \"Fix\" 不合法 [type-enum]\n\
         建议改为: \"fix: the crash\"\n\
         要求格式: type(scope)?: 描述\n\
         合法 type: feat / fix / docs / style / refactor / perf / test / build / ci / chore / revert / merge\n\n\
         示例:\n  feat(scan): 新增整页 OCR\n  fix(qa): 修复离散采样越界\n  docs: 更新设计文档 (#5)\n\n\
         提示: 整条命令都没有执行，请重新运行完整的命令。\n\n\
         请改成规范格式后重新提交。"
    );
}

#[test]
fn c24_a_long_segment_is_cut() {
    let hint =
        Repo::new().set(json!({ "language": "zh" })).subject(&"长".repeat(5000)).unwrap().hint;
    assert!(
        hint.contains(&format!("(1/1): git commit -m '{}…（已截断）\n", "长".repeat(145))),
        "{hint}"
    );
    assert!(hint.len() < 2000);
}

#[test]
fn r18_the_hint_quotes_the_subject_and_not_the_shell_syntax() {
    let command =
        "git add -A && git commit -m \"$(cat <<'END'\nkept the flag\n\n1) It's read.\nEND\n)\"";
    let hint = Repo::new().verdict(command).unwrap().hint;
    assert!(
        hint.contains("Segment (2/2): git commit -m \"…\"\nSubject: \"kept the flag\""),
        "{hint}"
    );
}

#[test]
fn cw21_names_the_fault_and_offers_a_correction() {
    let repo = Repo::new();
    for (subject, problem, suggestion) in [
        ("feature(ui): x", "\"feature\" is not allowed", Some("feat(ui): x")),
        ("fix:x", "one plain space", Some("fix: x")),
        ("fix (a) : x", "no space may follow", Some("fix(a): x")),
        ("feat!(a): x", "before any `!`", Some("feat(a)!: x")),
        ("feat(): x", "one pair of parentheses", Some("feat: x")),
        ("fix：修复", "start with a type", Some("fix: 修复")),
        ("✨ feat: x", "start with a type", Some("feat: x")),
        ("[docs] x", "start with a type", Some("docs: x")),
        ("Fixed the crash", "start with a type", Some("fix: the crash")),
        ("Add tests", "start with a type", None),
        ("wip: x", "\"wip\" is not allowed", None),
        ("fix:", "description must not be empty", None),
    ] {
        let objection = repo.subject(subject).unwrap();
        assert!(objection.hint.contains(problem), "{}", objection.hint);
        assert_eq!(objection.suggestion.as_deref(), suggestion);
    }
}
