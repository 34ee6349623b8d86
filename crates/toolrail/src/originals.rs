//! The five extensions that toolrail replaces. While one is installed, its job stands down.

use std::fmt;
use std::path::{Path, PathBuf};

use serde_json::Value;
use toolrail_project::read_file;
use toolrail_settings::{Files, Scope};

use crate::job::Job;
use crate::settings::expand_home;

/// Each original's npm name and its repository's name.
const ORIGINALS: [(Job, &str, &str); 5] = [
    (Job::Format, "@ian-pascoe/pi-formatter", "pi-formatter"),
    (Job::Typecheck, "pi-ts-prelint", "pi-ts-prelint"),
    (Job::Commit, "@zhuxixi/pi-commit-lint", "pi-commit-lint"),
    (Job::Shell, "@better-fs-tools/shell", "better-fs-tools"),
    (Job::Output, "pi-output-limits", "pi-output-limits"),
];
/// A git package that holds pi-formatter among other extensions.
const FORMATTER_COLLECTION: &str = "ian-pascoe/pi-extensions";

/// An original that Pi still loads.
#[derive(Debug, PartialEq, Eq)]
pub struct Original {
    pub job: Job,
    name: &'static str,
    remedy: String,
}

impl fmt::Display for Original {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { job, name, remedy } = self;
        write!(
            formatter,
            "{name} is still installed, so the {job} job stands down. To hand it over, {remedy}"
        )
    }
}

pub fn installed(files: &Files) -> Vec<Original> {
    let packages = files.raw("packages").flat_map(|(scope, dir, list)| {
        list.as_array()
            .into_iter()
            .flatten()
            .filter_map(move |entry| listed_package(scope, dir, entry))
    });
    packages.chain(files.folders().flat_map(cloned_extensions)).collect()
}

/// An entry of `packages` is its source, or an object that also filters what it loads.
fn listed_package(scope: Scope, dir: &Path, entry: &Value) -> Option<Original> {
    let source = entry.as_str().or_else(|| entry["source"].as_str())?;
    let filters: Option<Vec<&str>> =
        entry["extensions"].as_array().map(|list| list.iter().filter_map(Value::as_str).collect());
    if filters.as_ref().is_some_and(Vec::is_empty) {
        return None;
    }
    if source.contains(FORMATTER_COLLECTION) {
        let (job, name, folder) = ORIGINALS[0];
        let remedy = format!("run `pi config` and turn {folder} off");
        return loads(folder, &filters.unwrap_or_default()).then_some(Original {
            job,
            name,
            remedy,
        });
    }
    let local = local_folder(dir, source);
    let name =
        local.as_deref().and_then(package_name).unwrap_or_else(|| source_name(source).to_owned());
    let from_npm = source.starts_with("npm:");
    let &(job, name, _) = ORIGINALS
        .iter()
        .find(|&&(_, npm, repository)| name == npm || (!from_npm && name == repository))?;
    let flag = if scope == Scope::Project { "-l " } else { "" };
    let source = local.map_or_else(|| source.to_owned(), |folder| folder.display().to_string());
    let quote = if source.contains(char::is_whitespace) { "\"" } else { "" };
    Some(Original { job, name, remedy: format!("run: pi remove {flag}{quote}{source}{quote}") })
}

/// Whether a package's filters leave the extension in `folder` on.
fn loads(folder: &str, filters: &[&str]) -> bool {
    let (excluded, included): (Vec<&str>, Vec<&str>) =
        filters.iter().partition(|filter| filter.starts_with(['!', '-']));
    let names_it = |filters: &[&str]| filters.iter().any(|filter| filter.contains(folder));
    !names_it(&excluded) && (included.is_empty() || names_it(&included))
}

/// `npm:@scope/name@1.2` gives `@scope/name`, and `git:host/owner/name.git@main` gives `name`.
fn source_name(source: &str) -> &str {
    let (name, start) = match source.strip_prefix("npm:") {
        Some(spec) => (spec, 1),
        None => (source, source.find('/').unwrap_or(0)),
    };
    let version = name.char_indices().find(|&(at, letter)| at >= start && letter == '@');
    let name = version.map_or(name, |(at, _)| &name[..at]);
    if source.starts_with("npm:") {
        return name;
    }
    name.trim_end_matches('/').trim_end_matches(".git").rsplit(['/', '\\']).next().unwrap_or(name)
}

fn local_folder(dir: &Path, source: &str) -> Option<PathBuf> {
    dunce::canonicalize(dir.join(expand_home(source.as_ref()))).ok()
}

/// Originals cloned straight into Pi's `extensions` folder.
fn cloned_extensions(dir: &Path) -> impl Iterator<Item = Original> {
    ORIGINALS.iter().filter_map(move |&(job, name, repository)| {
        let folder = dir.join("extensions").join(repository);
        let remedy = format!("remove the extension in {}", folder.display());
        (package_name(&folder)? == name).then_some(Original { job, name, remedy })
    })
}

fn package_name(folder: &Path) -> Option<String> {
    let manifest: Value =
        serde_json::from_slice(&read_file(&folder.join("package.json")).ok()?).ok()?;
    Some(manifest["name"].as_str()?.to_owned())
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use toolrail_testkit::Sandbox;

    use super::*;

    fn jobs_for(entry: &Value) -> Vec<Job> {
        let home = Sandbox::with(&[
            ("settings.json", &json!({ "packages": [entry] }).to_string()),
            ("my clone/package.json", r#"{"name": "pi-ts-prelint"}"#),
            ("extensions/pi-ts-prelint/config.json", "{}"),
        ]);
        installed(&Files::read(home.root(), None)).iter().map(|original| original.job).collect()
    }

    #[test]
    fn every_spelling_of_a_source_is_recognised() {
        for (entry, job) in [
            (json!("npm:@ian-pascoe/pi-formatter@1.2.0"), Job::Format),
            (json!("git:github.com/ian-pascoe/pi-extensions"), Job::Format),
            (json!({ "source": "npm:@zhuxixi/pi-commit-lint" }), Job::Commit),
            (json!("git:git@example.invalid:a/pi-output-limits.git@fix/x"), Job::Output),
            (json!("https://example.invalid/a/pi-output-limits/"), Job::Output),
            (json!("./my clone"), Job::Typecheck),
        ] {
            assert_eq!(jobs_for(&entry), [job], "{entry}");
        }
    }

    #[test]
    fn look_alikes_and_filtered_packages_are_not_originals() {
        for entry in [
            json!("npm:pi-formatter"),
            json!("npm:pi-output-limits-plus"),
            json!({ "source": "npm:pi-ts-prelint", "extensions": [] }),
            json!({ "source": "git:github.com/ian-pascoe/pi-extensions", "extensions": ["-packages/pi-formatter/src/index.ts"] }),
            json!(7),
        ] {
            assert_eq!(jobs_for(&entry), [], "{entry}");
        }
    }
}
