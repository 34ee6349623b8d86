//! A parsed `tsconfig.json`, in the shape that all of the compilers give it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use path_clean::PathClean;
use serde::Deserialize;

use crate::language::Config;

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
}

#[derive(Debug, Deserialize)]
pub struct Reference {
    path: PathBuf,
}

impl Parsed {
    pub fn into_config(self, path: &Path) -> Config {
        let absolute = |relative: &Path| path.with_file_name("").join(relative).clean();
        let Options { base_url, paths, paths_base_path, .. } = self.options;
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
        Config { roots, references: references.collect(), aliases }
    }
}
