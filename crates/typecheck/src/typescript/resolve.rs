//! Where an import may lead. The answer may be wider than the compiler's, never narrower.

use std::path::{Path, PathBuf};

use path_clean::PathClean;
use serde_json::Value;
use toolrail_project::{find_up, real_path};

use super::{MANIFEST, PACKAGES, TypeScript, parse_json, read};
use crate::impact::Target;
use crate::language::{Config, Diagnostic, Language, Role};

/// The path without any extension, so that `a.js`, `a.ts`, `a.d.ts` and `a.ios.ts` share it.
fn stem(path: &Path) -> PathBuf {
    path.with_file_name(path.file_prefix().unwrap_or_default())
}

pub fn stems(file: &Path) -> Vec<PathBuf> {
    let own = stem(file);
    let folder = file.parent().filter(|_| own.ends_with("index")).map(stem);
    [own].into_iter().chain(folder).collect()
}

pub fn resolve(
    importer: &Path,
    specifier: &str,
    configs: &[&Config],
    is_known: &dyn Fn(&Path) -> bool,
) -> Target {
    let folder = importer.parent().unwrap_or(importer);
    let places = places(folder, specifier, configs);
    let stems: Vec<PathBuf> = places.iter().flatten().map(|place| stem(place)).collect();
    let is_package = |place: &PathBuf| place.extension().is_none() && place.join(MANIFEST).exists();
    if let Some(package) = places.iter().flatten().find(|place| is_package(place)) {
        return Target::Below(package.clone());
    }
    // A style sheet or an image has types only through a file with its stem, or a global.
    let is_asset = |place: &PathBuf| !TypeScript.reads(place) && place.is_file();
    if stems.iter().any(|stem| is_known(stem)) || places.iter().flatten().any(is_asset) {
        return Target::Stems(stems);
    }
    if is_relative(specifier) {
        // A link or another project's output folder may stand in between.
        return Target::ANYWHERE;
    }
    let name_parts = if specifier.starts_with('@') { 2 } else { 1 };
    let name: Vec<&str> = specifier.split('/').take(name_parts).collect();
    match find_up(folder, Path::new(PACKAGES).join(name.join("/"))).map(|it| real_path(&it)) {
        Some(package) if !TypeScript.is_installed(&package) => Target::Below(package),
        Some(_) if places.as_ref().is_none_or(|places| !places.is_empty()) => Target::NOWHERE,
        _ if places.is_some() || configs.is_empty() => Target::ANYWHERE,
        _ if specifier.starts_with("node:") => Target::NOWHERE,
        // A package can import itself by its name, and anything through `#` entries.
        _ => find_up(folder, MANIFEST).map_or(Target::NOWHERE, |manifest| {
            if specifier.starts_with('#')
                && names_a_package(&parse_json(&read(&manifest))["imports"])
            {
                return Target::ANYWHERE;
            }
            Target::Below(manifest.with_file_name(""))
        }),
    }
}

fn names_a_package(imports: &Value) -> bool {
    match imports {
        Value::String(target) => !is_relative(target),
        Value::Array(targets) => targets.iter().any(names_a_package),
        Value::Object(targets) => targets.values().any(names_a_package),
        _ => false,
    }
}

/// Whether `error` says that a component which exists cannot be found, or that a stand-in for all
/// of them, such as `declare module "*.vue"`, lacks an export.
pub fn is_about_component(error: &Diagnostic, config: &Config) -> bool {
    let stand_in = error.message.strip_prefix("Module '\"*").and_then(|it| it.split('"').next());
    if stand_in.is_some_and(|ending| super::role(Path::new(ending)) == Some(Role::Asset)) {
        return true;
    }
    let folder = error.file.parent().unwrap_or(&error.file);
    let specifier = unresolved(error).unwrap_or("");
    super::role(Path::new(specifier)) == Some(Role::Asset)
        && (places(folder, specifier, &[config]).iter().flatten().any(|place| place.is_file())
            || find_up(folder, Path::new(PACKAGES).join(specifier)).is_some())
}

/// Whether `error` says that a module cannot be found, by a name that `file` may answer to.
pub fn may_miss(error: &Diagnostic, file: &Path) -> bool {
    unresolved(error).is_some_and(|specifier| TypeScript.may_name(specifier, file))
}

fn unresolved(error: &Diagnostic) -> Option<&str> {
    let is_unresolved = ["TS2307", "TS2882"].contains(&error.code.as_str());
    error.message.split('\'').nth(1).filter(|_| is_unresolved)
}

fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("." | ".." | ""))
}

/// The paths that a relative or aliased specifier spells. `None` for any other.
fn places(folder: &Path, specifier: &str, configs: &[&Config]) -> Option<Vec<PathBuf>> {
    if is_relative(specifier) {
        let mut places = vec![folder.join(specifier).clean()];
        let merged = || configs.iter().flat_map(|config| &config.merged_folders);
        for below in merged().filter_map(|root| folder.strip_prefix(root).ok()) {
            places.extend(merged().map(|root| root.join(below).join(specifier).clean()));
        }
        return Some(places);
    }
    let mut places: Option<Vec<PathBuf>> = None;
    for (pattern, targets) in configs.iter().flat_map(|config| &config.aliases) {
        let wild = match pattern.split_once('*') {
            Some((start, end)) => specifier.strip_prefix(start).and_then(|it| it.strip_suffix(end)),
            None => (pattern == specifier).then_some(""),
        };
        if let Some(wild) = wild {
            let fill = |target: &PathBuf| {
                Path::new(&target.to_string_lossy().replacen('*', wild, 1)).clean()
            };
            places.get_or_insert_default().extend(targets.iter().map(fill));
        }
    }
    places
}
