//! TypeScript: its conventions, and a way to talk to each generation of its compiler.

mod api;
mod config;
mod declarations;
mod defaults;
mod install;
mod links;
mod lsp;
mod outline;
mod resolve;
mod surface;
mod worker;

use std::path::{Path, PathBuf};

use serde_json::Value;
use toolrail_project::Project;

use crate::change::{Change, read};
use crate::impact::{Outline, Target};
use crate::language::{Compiler, Config, Diagnostic, Install, Language, Result, Role};

const MANIFEST: &str = "package.json";
const PACKAGES: &str = "node_modules";
const RESOLUTION_FIELDS: [&str; 8] =
    ["name", "type", "main", "types", "typings", "typesVersions", "exports", "imports"];
const DEPENDENCY_FIELDS: [&str; 4] =
    ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
/// What `--noEmit` settles: an output that overwrites another file, and imports that end in `.ts`.
const OUTPUT_PROBLEMS: [&str; 3] = ["TS5055", "TS5056", "TS5096"];
/// A module, an export, a name or a property that is not found.
const NOT_FOUND: [&str; 18] = [
    "TS2307", "TS2306", "TS7016", "TS2305", "TS2724", "TS2614", "TS2613", "TS2459", "TS1192",
    "TS2304", "TS2552", "TS2503", "TS2694", "TS2580", "TS2591", "TS2593", "TS2339", "TS2551",
];
/// What an `any` leads to: implicit ones, `unknown`, untyped calls and an unused `@ts-expect-error`.
const AFTER_ANY: [&str; 8] =
    ["TS7006", "TS7019", "TS7031", "TS7053", "TS18046", "TS2571", "TS2347", "TS2578"];

pub struct TypeScript;

fn role(file: &Path) -> Option<Role> {
    let name = file.file_name()?.to_str()?.to_ascii_lowercase();
    match name.rsplit_once('.')?.1 {
        "ts" | "tsx" | "mts" | "cts" => Some(Role::Source),
        "json" if name == MANIFEST => Some(Role::Manifest),
        "json" if name.starts_with("tsconfig") || name == "jsconfig.json" => Some(Role::Config),
        "js" | "jsx" | "mjs" | "cjs" | "json" => Some(Role::Optional),
        "vue" | "svelte" | "astro" => Some(Role::Asset),
        _ => None,
    }
}

fn parse_json(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_default()
}

impl Language for TypeScript {
    fn name(&self) -> &'static str {
        "TypeScript"
    }

    fn role(&self, file: &Path) -> Option<Role> {
        role(file)
    }

    fn config_names(&self) -> &'static [&'static str] {
        &["tsconfig.json", "jsconfig.json"]
    }

    fn manifest_name(&self) -> &'static str {
        MANIFEST
    }

    fn packages_folder(&self) -> &'static str {
        PACKAGES
    }

    fn install_marks(&self) -> &'static [&'static str] {
        &["@types/", ".package-lock.json", ".modules.yaml", ".yarn-state.yml", ".yarn-integrity"]
    }

    fn default_config(&self, file: &Path) -> Option<(PathBuf, String)> {
        defaults::config(file)
    }

    fn might_hold(&self, config: &Path, file: &Path, sources: &[PathBuf]) -> bool {
        let is_json = file.extension().is_some_and(|extension| extension == "json");
        if is_json || role(file) == Some(Role::Source) {
            let stem = resolve::stems(file).pop().unwrap_or_default();
            let name = if is_json { file } else { &stem }
                .file_name()
                .unwrap_or_default()
                .to_string_lossy();
            let names_it = |file: &Path| read(file).contains(&*name);
            return names_it(config) || sources.iter().any(|source| names_it(source));
        }
        let text = read(config);
        config.ends_with("jsconfig.json")
            || ["allowJs", "checkJs", "extends", "references"].iter().any(|key| text.contains(key))
    }

    fn bases(&self, config: &Path) -> Vec<PathBuf> {
        config::bases(config)
    }

    fn manifest_matters(&self, change: &Change) -> bool {
        let (before, after) = change.texts();
        let (before, after) = (parse_json(before), parse_json(after));
        RESOLUTION_FIELDS.iter().any(|field| before[field] != after[field])
    }

    fn package(&self, manifest: &Path) -> (Option<String>, Vec<String>) {
        let manifest = parse_json(&read(manifest));
        let lists = DEPENDENCY_FIELDS.iter().filter_map(|field| manifest[field].as_object());
        let used = lists.flat_map(|list| list.keys().cloned()).collect();
        (manifest["name"].as_str().map(str::to_owned), used)
    }

    fn outline(&self, file: &Path, text: &str) -> Outline {
        outline::outline(file, text)
    }

    fn specifiers(&self, text: &str) -> Vec<String> {
        outline::specifiers(text)
    }

    fn stems(&self, file: &Path) -> Vec<PathBuf> {
        resolve::stems(file)
    }

    fn resolve(
        &self,
        importer: &Path,
        specifier: &str,
        configs: &[&Config],
        is_known: &dyn Fn(&Path) -> bool,
    ) -> Target {
        resolve::resolve(importer, specifier, configs, is_known)
    }

    fn excuse(&self, error: &Diagnostic, config: &Config) -> Option<&'static str> {
        resolve::is_about_component(error, config).then_some(
            "Vue, Svelte and Astro components are not type-checked, and neither is their use.",
        )
    }

    fn loses_type(&self, error: &Diagnostic) -> bool {
        NOT_FOUND.contains(&error.code.as_str())
    }

    fn may_follow_from_lost_type(&self, error: &Diagnostic) -> bool {
        AFTER_ANY.contains(&error.code.as_str())
    }

    fn is_about_output(&self, problem: &Diagnostic) -> bool {
        OUTPUT_PROBLEMS.contains(&problem.code.as_str())
    }

    fn locate(&self, folder: &Path) -> Option<Install> {
        install::locate(folder)
    }

    fn start(&self, install: &Install, project: &Project) -> Result<Box<dyn Compiler>> {
        install::start(install, project)
    }
}
