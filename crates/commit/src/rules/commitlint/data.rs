//! A config that is plain data and extends nothing but `@commitlint/config-conventional`.

use serde_json::{Map, Value, json};

use crate::rules::header::agree;
use crate::rules::rule::{self, Rule};

const CONVENTIONAL: &str = "@commitlint/config-conventional";
/// Keys that do not change which subjects pass.
const BESIDE_THE_POINT: [&str; 4] = ["$schema", "formatter", "helpUrl", "prompt"];
/// How the subjects begin that commitlint passes by.
const IGNORED_STARTS: [&str; 14] = [
    "Merge pull request",
    "Merge branch ",
    "Merge tag ",
    "Merge remote-tracking branch",
    "Merged PR ",
    "Revert ",
    "revert ",
    "Reapply ",
    "reapply ",
    "amend!",
    "fixup!",
    "squash!",
    "Automatic merge",
    "Auto-merged ",
];

pub struct Data {
    /// Those for the subject line whose level is "error".
    pub rules: Vec<Rule>,
    pub knows_breaking: bool,
    pub default_ignores: bool,
}

impl Data {
    /// `None` if it takes commitlint to apply `config`.
    pub fn read(config: &Value) -> Option<Self> {
        let (mut extends, mut default_ignores) = (false, true);
        let mut own_rules = Map::new();
        for (key, value) in config.as_object()? {
            match key.as_str() {
                "extends" if *value == json!([]) => {}
                "extends" if *value == CONVENTIONAL || *value == json!([CONVENTIONAL]) => {
                    extends = true;
                }
                "rules" => own_rules = value.as_object()?.clone(),
                "defaultIgnores" => default_ignores = value.as_bool()?,
                key if BESIDE_THE_POINT.contains(&key) => {}
                _ => return None,
            }
        }
        let mut all = if extends { conventional_rules().as_object()?.clone() } else { Map::new() };
        all.extend(own_rules);
        let mut rules = Vec::new();
        for (name, setting) in all.iter().filter(|(name, _)| rule::field_of(name).is_some()) {
            if setting.get(0)?.as_u64()? == 2 {
                let when =
                    setting[1].as_str().filter(|when| matches!(*when, "always" | "never"))?;
                rules.push(Rule::new(name, when == "always", &setting[2])?);
            }
        }
        Some(Self { rules, knows_breaking: extends, default_ignores })
    }
}

fn conventional_rules() -> Value {
    let types = [
        "build", "chore", "ci", "docs", "feat", "fix", "perf", "refactor", "revert", "style",
        "test",
    ];
    json!({
        "header-max-length": [2, "always", 100],
        "header-trim": [2, "always"],
        "subject-case": [2, "never", ["sentence-case", "start-case", "pascal-case", "upper-case"]],
        "subject-empty": [2, "never"],
        "subject-full-stop": [2, "never", "."],
        "type-case": [2, "always", "lower-case"],
        "type-empty": [2, "never"],
        "type-enum": [2, "always", types],
    })
}

/// Whether commitlint passes `line` by, or may if it is not whole.
pub fn is_ignored(line: &str, is_whole: bool) -> bool {
    let starts = |start: &str| if is_whole { line.starts_with(start) } else { agree(line, start) };
    let is_merge = starts("Merge ") && (!is_whole || line.contains(" into "));
    let is_merged =
        starts("Merged ") && (!is_whole || line.contains("in ") || line.contains("into "));
    is_merge || is_merged || IGNORED_STARTS.into_iter().any(starts) || is_version(line, is_whole)
}

/// As in `v1.2.3` or `chore(release): 1.2.3 [skip ci]`.
fn is_version(line: &str, is_whole: bool) -> bool {
    let after_type = line.strip_prefix("chore").and_then(|rest| rest.split_once(':'));
    let text = after_type.map_or(line, |(_, rest)| rest).trim();
    let (version, rest) = text.split_once(' ').unwrap_or((text, ""));
    let numbers = version.trim_start_matches('v').split(['-', '+']).next().unwrap_or_default();
    let is_numeric = numbers.chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_complete = numbers.split('.').filter(|number| !number.is_empty()).count() == 3;
    is_numeric
        && (!is_whole || (is_complete && (rest.is_empty() || rest.to_lowercase().contains("skip"))))
}
