//! A parsed `tsconfig.json`, in the shape that all of the compilers give it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use path_clean::PathClean;
use regex::Regex;
use serde::Deserialize;
use serde_json::Value;
use toolrail_project::{find_up, real_path};

use super::outline::pattern;
use super::{PACKAGES, read};
use crate::impact::hash;
use crate::language::Config;

static EXTENDS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#""extends"\s*:\s*(\[[^\]]*\]|"[^"]*")"#));

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Parsed {
    #[serde(alias = "files")]
    pub file_names: Option<Vec<PathBuf>>,
    #[serde(alias = "compilerOptions")]
    pub options: Options,
    #[serde(alias = "references")]
    pub project_references: Option<Vec<Reference>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    pub composite: bool,
    pub declaration: bool,
    pub strip_internal: bool,
    base_url: Option<PathBuf>,
    paths: BTreeMap<String, Option<Vec<String>>>,
    paths_base_path: Option<PathBuf>,
    root_dirs: Vec<PathBuf>,
    lib: Value,
    target: Value,
    pub types: Value,
}

#[derive(Debug, Deserialize)]
pub struct Reference {
    path: PathBuf,
}

impl Parsed {
    pub fn into_config(self, path: &Path) -> Config {
        let absolute = |relative: &Path| path.with_file_name("").join(relative).clean();
        let Options { base_url, paths, paths_base_path, root_dirs, lib, target, types, .. } =
            self.options;
        let globals = hash((lib, target, types, find_up(path, Path::new(PACKAGES).join("@types"))));
        let base_url = base_url.as_deref().map(absolute);
        let base = base_url.as_ref().or(paths_base_path.as_ref());
        let mut aliases: Vec<(String, Vec<PathBuf>)> = paths
            .into_iter()
            .map(|(pattern, targets)| {
                let targets =
                    targets.iter().flatten().filter_map(|target| Some(base?.join(target)));
                (pattern, targets.collect())
            })
            .collect();
        aliases.extend(base_url.map(|base| ("*".to_owned(), vec![base.join("*")])));
        let references = self.project_references.iter().flatten().map(|reference| {
            let path = absolute(&reference.path);
            if path.extension().is_some_and(|it| it == "json") {
                path
            } else {
                path.join("tsconfig.json")
            }
        });
        let roots = self.file_names.iter().flatten().map(|file| absolute(file)).collect();
        let merged_folders = root_dirs.iter().map(|folder| absolute(folder)).collect();
        Config { roots, references: references.collect(), aliases, merged_folders, globals }
    }
}

/// No compiler is asked, so that an edit of some other JSON file starts none.
pub fn bases(config: &Path) -> Vec<PathBuf> {
    let (mut found, mut waiting) = (Vec::new(), vec![config.to_owned()]);
    while let Some(config) = waiting.pop() {
        let text = read(&config);
        let lists = EXTENDS.captures_iter(&text).map(|it| it.extract::<1>().1[0]);
        for name in lists.flat_map(|list| list.split('"').skip(1).step_by(2)) {
            let packages = config.ancestors().skip(1).map(|folder| folder.join(PACKAGES));
            let places = [config.with_file_name("")].into_iter().chain(packages);
            let mut files = places.map(|place| place.join(name)).flat_map(|path| {
                [path.clone(), path.with_added_extension("json"), path.join("tsconfig.json")]
            });
            let base = files.find(|file| file.is_file()).map(|file| real_path(&file));
            if let Some(base) = base.filter(|base| !found.contains(base)) {
                found.push(base.clone());
                waiting.push(base);
            }
        }
    }
    found
}
