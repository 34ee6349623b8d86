//! Style options that stand in a command or an ESLint rule, where a formatter does not see them.

use std::path::Path;

use toolrail_project::{Project, real_path};

use super::commands::{Place, Reach, Run};
use super::evidence::config_depth;
use super::folder::Folder;
use super::pattern::regex;
use super::row::{Row, Test};

/// Options, and the extensions of files that they cannot change. Markdown and HTML hold scripts.
const NO_EFFECT: [(&str, &str); 2] = [
    (
        "prose-wrap vue-indent-script-and-style",
        "js jsx mjs cjs ts tsx mts cts json jsonc css scss less",
    ),
    (
        "semi semicolons arrow-parens jsx-single-quote bracket-same-line single-attribute-per-line",
        "json jsonc css scss less yaml yml",
    ),
];

/// Stands for options that cannot be read, and holds if there is any config.
const IN_VARIABLE: &str = "--config=file";

/// One of a row's `style` options, as a command gives it.
#[derive(Debug)]
struct Given<'a> {
    word: &'a str,
    key: &'static str,
    /// A lone option is either a flag or takes the next word.
    values: Vec<&'a str>,
}

impl Given<'_> {
    fn can_change(&self, file: &Path) -> bool {
        !NO_EFFECT.iter().any(|(keys, extensions)| {
            keys.split(' ').any(|key| key == self.key)
                && extensions.split(' ').any(|it| file.extension() == Some(it.as_ref()))
        })
    }
}

/// The style options among the words of `run`.
fn options<'a>(row: &Row, run: &'a Run) -> impl Iterator<Item = Given<'a>> {
    let style = row.style;
    run.words.iter().enumerate().filter_map(move |(at, word)| {
        let option = word.strip_prefix('-')?;
        let (name, value) = match option.split_once(['=', ' ']) {
            Some((name, value)) => (name, vec![value]),
            None => (
                option,
                run.words[at + 1..].iter().take(1).map(|it| &**it).chain(["true"]).collect(),
            ),
        };
        let (name, value) =
            name.strip_prefix("-no-").map_or((name, value), |it| (it, vec!["false"]));
        let spellings = || {
            let entries = style.split_whitespace();
            entries
                .flat_map(|it| it.split('=').filter_map(|name| Some((it.split('=').next()?, name))))
        };
        let whole = spellings()
            .find(|(_, it)| if it.len() == 1 { *it == name } else { plain(it) == plain(name) });
        // A letter may have its value joined to it, as in `-l100`.
        let (key, values) = whole.map(|(key, _)| (key, value)).or_else(|| {
            let (key, _) = spellings().find(|(_, it)| it.len() == 1 && option.starts_with(it))?;
            Some((key, vec![&option[1..]]))
        })?;
        Some(Given { word, key, values })
    })
}

/// Where the project styles `file` (or any file) otherwise than its config says, for the person.
pub(super) fn beyond_config(
    row: &Row,
    file: Option<&Path>,
    folders: &[Folder],
    runs: &[Place],
    project: &Project,
) -> Option<String> {
    let objection = |folder: &Folder, name: &str, how: &str, run: &Run| {
        let Given { word, .. } = options(row, run)
            .filter(|it| file.is_none_or(|file| it.can_change(file)))
            .find(|it| !is_held(it, row, folder, folders))?;
        // Without a config, these options are all that is known of the project's style.
        let applies = file.is_none_or(|file| run.reaches(folder, file))
            || config_depth(row, folders).is_none();
        let word = if word == IN_VARIABLE { "in a variable" } else { word };
        applies.then(|| {
            let place = project.display(&folder.path.join(name));
            format!("{place} {how} with options that no config file holds ({word})")
        })
    };
    folders.iter().find_map(|folder| {
        let by_eslint = row.eslint_configs.split_whitespace().find_map(|name| {
            let rules = eslint_rules(&folder.text(name)?);
            rules.iter().find_map(|run| objection(folder, name, "has ESLint run it", run))
        });
        let mut here = runs.iter().filter(|(home, ..)| home.path == folder.path);
        by_eslint
            .or_else(|| here.find_map(|(_, name, run)| objection(folder, name, "runs it", run)))
    })
}

/// Whether the formatter's config says the same as an option that is given in `folder`.
fn is_held(given: &Given, row: &Row, folder: &Folder, folders: &[Folder]) -> bool {
    if given.key == "config" {
        let is_found_anyway = |path: &Path| {
            row.config_files().any(|name| folders.iter().any(|it| it.path.join(name) == path))
        };
        // `file` is how clang-format is told to look for its config, and `file:` where it is.
        let value = given.values[0].trim_start_matches("file:");
        return match value {
            "file" => config_depth(row, folders).is_some(),
            _ => is_found_anyway(&real_path(&folder.path.join(value))),
        };
    }
    let Some(home) = config_depth(row, folders).map(|depth| &folders[depth]) else { return false };
    let mut configs = row.signs.iter().filter(|sign| sign.is_config()).filter_map(|sign| {
        let name = sign.shown_in(row, home)?;
        match sign.test {
            Test::Key(key) => Some(home.value(name, key)?.to_string()),
            _ => Some(home.text(name)?.to_string()),
        }
    });
    let is_same = |(key, value): (&str, &str)| {
        plain(key) == plain(given.key) && given.values.contains(&value)
    };
    configs.any(|text| pairs(&text).any(is_same))
}

/// The `prettier/prettier` rules in an ESLint config, each as the command that it amounts to.
fn eslint_rules(config: &str) -> Vec<Run> {
    let run = |text: &str| {
        let word = |pair: (&str, &str)| match pair {
            ("usePrettierrc", "false") => "--no-config".into(),
            (key, value) => format!("--{key}={value}"),
        };
        let mut words: Vec<String> = pairs(text).map(word).collect();
        // Options in a variable are as a rule the config's own, if there is one.
        if regex(r"\A[\w$.]+(\(|[\s,]*\z)|\.\.\.").is_match(text.as_bytes()) {
            words.push(IN_VARIABLE.into());
        }
        Run { words, reach: Reach::Extensions("js jsx mjs cjs ts tsx mts cts vue svelte astro") }
    };
    let options = |(at, name): (usize, &str)| {
        rule_options(config[..at].rsplit('\n').next()?, &config[at + name.len()..])
    };
    config.match_indices("prettier/prettier").filter_map(options).map(run).collect()
}

/// The options of a rule that is on. Its name stands between `lead`, on its line, and `rest`.
fn rule_options<'a>(lead: &str, rest: &'a str) -> Option<&'a str> {
    const IS_ON: &str =
        r#"\A["']?\s*:\s*(?:(\[)|-)(?:\s|//.*|/\*.*?\*/)*["']?(?:error|warn|1|2)["']?\s*[,-]\s*"#;
    let is_comment = ["//", "/*", "#"].iter().any(|it| lead.trim_start().starts_with(it));
    let found = regex(IS_ON).captures(rest.as_bytes()).filter(|_| !is_comment)?;
    let rest = &rest[found[0].len()..];
    if found.get(1).is_some() {
        let mut depth = 1;
        let is_end = |character| {
            depth += i32::from(character == '[') - i32::from(character == ']');
            depth == 0
        };
        return rest.split(is_end).next();
    }
    // A YAML list ends at the next key that is indented no further than the rule's name.
    let goes_on = |line: &str| line.get(lead.len()..).is_some_and(|it| it.starts_with([' ', '-']));
    let end = rest.match_indices('\n').find(|(at, _)| !goes_on(&rest[at + 1..]));
    Some(end.map_or(rest, |(at, _)| &rest[..at]))
}

/// The plain `key: value` and `key = value` pairs in a config of any syntax.
fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let pair = regex(r#"^\s*(?:#|//).*|([\w-]+)["']?[ \t]*[:=][ \t]*["']?([\w-]+)"#);
    let found = pair.captures_iter(text.as_bytes());
    let pairs = found.filter_map(|it| Some((&text[it.get(1)?.range()], &text[it.get(2)?.range()])));
    pairs.collect::<Vec<_>>().into_iter()
}

/// `--tab-width`, `tab_width` and `tabWidth` are one name.
fn plain(name: &str) -> String {
    name.replace(['-', '_'], "").to_ascii_lowercase()
}
