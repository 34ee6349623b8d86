//! The config for a file that has none.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use toolrail_project::find_up;

use super::{PACKAGES, outline};
use crate::change::read;

const DENO_CONFIGS: [&str; 2] = ["deno.json", "deno.jsonc"];
const DENO_SCHEMES: [&str; 3] = ["npm:", "jsr:", "https:"];

pub fn config(file: &Path) -> Option<(PathBuf, String)> {
    let folder = file.parent().filter(|folder| !is_for_deno(file, folder))?;
    let options = json!({
        "target": "esnext", "module": "esnext", "moduleResolution": "bundler",
        "jsx": "preserve", "allowImportingTsExtensions": true, "resolveJsonModule": true,
        "noEmit": true, "skipLibCheck": true, "types": installed_types(folder),
    });
    let config = json!({ "compilerOptions": options, "files": [file] });
    Some((file.with_added_extension("defaults.json"), config.to_string()))
}

/// `tsc` knows neither Deno's globals nor its imports.
fn is_for_deno(file: &Path, folder: &Path) -> bool {
    let text = read(file);
    let has_scheme = |specifier: &String| DENO_SCHEMES.iter().any(|it| specifier.starts_with(it));
    DENO_CONFIGS.iter().any(|name| find_up(folder, name).is_some())
        || text.split("Deno.").skip(1).any(|rest| rest.starts_with(char::is_alphabetic))
        || outline::specifiers(&text).iter().any(has_scheme)
}

/// From 6.0 on, none is loaded unless it is named.
fn installed_types(folder: &Path) -> BTreeSet<String> {
    let roots = folder.ancestors().flat_map(|it| fs::read_dir(it.join(PACKAGES).join("@types")));
    let packages = roots.flatten().flatten().filter(|it| it.path().join("index.d.ts").exists());
    packages.filter_map(|package| package.file_name().into_string().ok()).collect()
}
