//! What the model is told of a blocked commit.

use crate::Language;
use crate::rules::{Fault, Field, Problem, Rules};

const MAX_SHOWN_CHARS: usize = 160;
const MAX_LIST_CHARS: usize = 600;

/// The simple command that makes the commit.
pub struct Segment<'a> {
    pub text: &'a str,
    pub number: usize,
    pub of: usize,
}

pub struct Hint<'a> {
    /// `None` for a message that came from git.
    pub segment: Option<Segment<'a>>,
    pub subject: &'a str,
    pub faults: &'a [Fault],
    pub suggestion: Option<&'a str>,
    pub rules: &'a Rules<'a>,
}

impl Hint<'_> {
    pub fn write(&self, language: Language) -> String {
        let lines = match language {
            Language::English => self.english(),
            Language::Chinese => self.chinese(),
        };
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn english(&self) -> Vec<Option<String>> {
        let cut = "… (cut)";
        let rules = match self.rules.config_name() {
            Some(file) => format!("breaks the rules in {file}"),
            None => "does not follow Conventional Commits".to_owned(),
        };
        let blocker = if self.segment.is_some() { "toolrail (not a git hook)" } else { "toolrail" };
        let mut lines = vec![
            Some(format!("{blocker} blocked this commit: its subject {rules}.")),
            self.segment.as_ref().map(|segment| format!("Segment {}", segment.show(cut))),
            Some(format!("Subject: {}", quote(self.subject, cut))),
        ];
        lines.extend(self.faults.iter().map(|fault| {
            Some(format!(
                "Problem: {} [{}]",
                shorten(&english(&fault.problem), MAX_LIST_CHARS, cut),
                fault.rule
            ))
        }));
        lines.extend([
            self.suggestion.map(|subject| format!("Try: {}", quote(subject, cut))),
            self.types(", ", cut).map(|types| {
                let form = self.form(
                    "Form: type(scope): description. The scope is optional. ",
                    "Form: type(scope): description. ",
                );
                format!("{form}Types: {types}")
            }),
            self.segment.as_ref().map(|_| {
                "No part of the command ran. Run all of it again with a corrected subject.".into()
            }),
        ]);
        lines
    }

    fn chinese(&self) -> Vec<Option<String>> {
        let cut = "…（已截断）";
        let rules = self.rules.config_name().unwrap_or("Conventional Commits");
        let is_command = self.segment.is_some();
        let mut lines = vec![
            Some(format!("🚫 commit message 不符合 {rules}，已阻止提交。\n")),
            is_command.then(|| {
                "来源: pi 扩展 toolrail（不是仓库的 git hook，也不在 core.hooksPath 里）".into()
            }),
            (!is_command).then(|| "来源: toolrail".into()),
            self.segment.as_ref().map(|segment| format!("检测到的命令片段 {}", segment.show(cut))),
            Some(format!("当前 subject: {}", quote(self.subject, cut))),
        ];
        lines.extend(self.faults.iter().map(|fault| {
            Some(format!(
                "问题: {} [{}]",
                shorten(&chinese(&fault.problem), MAX_LIST_CHARS, cut),
                fault.rule
            ))
        }));
        let examples = "\n示例:\n  feat(scan): 新增整页 OCR\n  fix(qa): 修复离散采样越界\n  docs: 更新设计文档 (#5)";
        lines.extend([
            self.suggestion.map(|subject| format!("建议改为: {}", quote(subject, cut))),
            self.types(" / ", cut).map(|types| {
                let form =
                    self.form("要求格式: type(scope)?: 描述\n", "要求格式: type(scope): 描述\n");
                format!("{form}合法 type: {types}")
            }),
            // Under other rules, they might be wrong themselves.
            self.rules.are_default().then(|| examples.into()),
            is_command.then(|| "\n提示: 整条命令都没有执行，请重新运行完整的命令。".into()),
            Some("\n请改成规范格式后重新提交。".into()),
        ]);
        lines
    }

    /// The wording that is true under these rules, if either is.
    fn form<'a>(&self, with_optional_scope: &'a str, plain: &'a str) -> &'a str {
        match (self.rules.has_usual_form(), self.rules.rules_on_scope()) {
            (true, false) => with_optional_scope,
            (true, true) => plain,
            (false, _) => "",
        }
    }

    fn types(&self, separator: &str, cut: &str) -> Option<String> {
        let types = self.rules.types();
        (!types.is_empty()).then(|| shorten(&types.join(separator), MAX_LIST_CHARS, cut))
    }
}

impl Segment<'_> {
    fn show(&self, cut: &str) -> String {
        // A heredoc's syntax would only hide the subject, which has a line of its own.
        let around_heredoc = (self.text.split_once("<<")).and_then(|(before, after)| {
            Some((before.rsplit_once("$(")?.0, after.rsplit_once(')')?.1))
        });
        let text = around_heredoc
            .map_or(self.text.to_owned(), |(before, after)| format!("{before}…{after}"));
        let words: Vec<&str> = text.split_whitespace().filter(|word| *word != "\\").collect();
        format!(
            "({}/{}): {}",
            self.number,
            self.of,
            shorten(&words.join(" "), MAX_SHOWN_CHARS, cut)
        )
    }
}

fn shorten(text: &str, most: usize, mark: &str) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => [&text[..end], mark].concat(),
        None => text.to_owned(),
    }
}

fn quote(text: &str, cut: &str) -> String {
    serde_json::Value::from(shorten(text, MAX_SHOWN_CHARS, cut)).to_string()
}

fn english(problem: &Problem) -> String {
    let name = |field: &Field| match field {
        Field::Header => "the subject line",
        Field::Type => "the type",
        Field::Scope => "the scope",
        Field::Description => "the description",
    };
    let must = |wanted: &bool| if *wanted { "must" } else { "must not" };
    match problem {
        Problem::NoType => "it must start with a type, a colon and a space".into(),
        Problem::Padded => "it must not start or end with white space".into(),
        Problem::SpaceAfterType => "no space may follow the type or the scope".into(),
        Problem::NoSpaceAfterColon => "exactly one plain space must follow the colon".into(),
        Problem::BadScope => {
            "the scope must be text in one pair of parentheses, before any `!`".into()
        }
        Problem::Empty { field, wanted } => format!("{} {} be empty", name(field), must(wanted)),
        Problem::Listed { field, found, wanted: true, list } if *field == Field::Scope => {
            format!("{} {found:?} is not one of: {}", name(field), list.join(", "))
        }
        Problem::Listed { field, found, .. } => format!("{} {found:?} is not allowed", name(field)),
        Problem::Case { field, wanted, cases } => {
            format!("{} {} be in {}", name(field), must(wanted), cases.join(" or "))
        }
        Problem::TooLong { field, length, most } => {
            format!("{} has {length} characters, and may have at most {most}", name(field))
        }
        Problem::TooShort { field, length, least } => {
            format!("{} has {length} characters, and needs at least {least}", name(field))
        }
        Problem::Ending { wanted, mark } => format!("it {} end with {mark:?}", must(wanted)),
        Problem::Exclamation { wanted } => format!("it {} have `!` before the colon", must(wanted)),
        Problem::Said(message) => message.clone(),
    }
}

fn chinese(problem: &Problem) -> String {
    let name = |field: &Field| match field {
        Field::Header => "subject ",
        Field::Type => "type ",
        Field::Scope => "scope ",
        Field::Description => "描述",
    };
    let must = |wanted: &bool| if *wanted { "必须" } else { "不能" };
    match problem {
        Problem::NoType => "必须以 type、半角冒号和一个空格开头".into(),
        Problem::Padded => "开头和结尾不能有空白".into(),
        Problem::SpaceAfterType => "type 和 scope 后面不能有空格".into(),
        Problem::NoSpaceAfterColon => "冒号后必须恰好有一个半角空格".into(),
        Problem::BadScope => "scope 必须是一对括号里的文字，并写在 `!` 之前".into(),
        Problem::Empty { field, wanted } => format!("{}{}为空", name(field), must(wanted)),
        Problem::Listed { field, found, wanted: true, list } if *field == Field::Scope => {
            format!("{}{found:?} 不在允许范围内: {}", name(field), list.join(" / "))
        }
        Problem::Listed { field, found, .. } => format!("{}{found:?} 不合法", name(field)),
        Problem::Case { field, wanted, cases } => {
            format!("{}{}是 {}", name(field), must(wanted), cases.join(" / "))
        }
        Problem::TooLong { field, length, most } => {
            format!("{}有 {length} 个字符，最多允许 {most} 个", name(field))
        }
        Problem::TooShort { field, length, least } => {
            format!("{}有 {length} 个字符，至少需要 {least} 个", name(field))
        }
        Problem::Ending { wanted, mark } => format!("{}以 {mark:?} 结尾", must(wanted)),
        Problem::Exclamation { wanted } => format!("冒号前{}有 `!`", must(wanted)),
        Problem::Said(message) => message.clone(),
    }
}
