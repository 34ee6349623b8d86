//! Where package managers put a formatter's program.

use std::env::{self, consts};
use std::path::{Path, PathBuf};

use toolrail_project::{find_up, real_path};

use super::folder::Folder;
use super::row::{Npm, Row, Sign, Test, Weight};
use super::table::npm_dependency;

const VENV_PROGRAMS: &str = if cfg!(windows) { "Scripts" } else { "bin" };

/// What to start.
#[derive(Debug)]
pub(super) struct Program {
    pub path: PathBuf,
    /// The npm package, if `path` is its script and needs Node.
    pub package: Option<PathBuf>,
}

/// A program, with the path by which it was found.
pub(super) struct Found {
    pub entry: PathBuf,
    pub program: Program,
}

/// The manifest that depends on the formatter.
pub(super) fn naming_manifest(row: &Row, folders: &[Folder]) -> Option<PathBuf> {
    let on_npm = row.npm.as_ref().map(|npm| npm_dependency(Weight::Present, npm.package));
    let is_dependency = |sign: &&Sign| matches!(sign.test, Test::Dependency(_));
    let sign = on_npm.as_ref().or_else(|| row.signs.iter().find(is_dependency))?;
    folders.iter().find_map(|folder| Some(folder.path.join(sign.shown_in(row, folder)?)))
}

pub(super) fn installed_in(folder: &Folder, row: &Row) -> Option<Found> {
    let packaged = row.npm.as_ref().filter(|_| folder.has("node_modules")).and_then(|npm| {
        let entry = folder.path.join("node_modules").join(npm.package);
        Some(Found { program: in_package(&real_path(&entry), row.id, npm)?, entry })
    });
    let places = [("node_modules", ".bin"), (".venv", VENV_PROGRAMS), ("venv", VENV_PROGRAMS)];
    packaged.or_else(|| {
        let mut places = places.into_iter().filter(|(name, _)| folder.has(name));
        let entry =
            places.find_map(|(name, bin)| in_folder(&folder.path.join(name).join(bin), row.id))?;
        Some(past_launcher(entry, row))
    })
}

/// Poetry and conda keep a project's packages outside of it.
pub(super) fn in_active_environment(name: &str) -> Option<PathBuf> {
    let mut prefixes = ["VIRTUAL_ENV", "CONDA_PREFIX"].into_iter().filter_map(env::var_os);
    prefixes.find_map(|prefix| in_folder(&Path::new(&prefix).join(VENV_PROGRAMS), name))
}

fn in_folder(folder: &Path, name: &str) -> Option<PathBuf> {
    which::which(folder.join(name)).ok()
}

/// Where `entry` is a link into the formatter's npm package, what that package would start.
pub(super) fn past_launcher(entry: PathBuf, row: &Row) -> Found {
    let real = real_path(&entry);
    let packaged = row.npm.as_ref().and_then(|npm| {
        let tail = Path::new("node_modules").join(npm.package);
        in_package(real.ancestors().find(|dir| dir.ends_with(&tail))?, row.id, npm)
    });
    Found {
        program: packaged.unwrap_or_else(|| Program { path: entry.clone(), package: None }),
        entry,
    }
}

fn in_package(package: &Path, name: &str, npm: &Npm) -> Option<Program> {
    if !npm.natives.is_empty() {
        return Some(Program { path: native(package, npm)?, package: None });
    }
    let manifest = Folder::list(package);
    let script = manifest.string("package.json", "bin");
    let script = script.or_else(|| manifest.string("package.json", &format!("bin.{name}")));
    let path = package.join(script.unwrap_or_default());
    manifest.has("package.json").then(|| Program { path, package: Some(package.to_owned()) })
}

/// Looks as Node would from the package's real folder, which is how pnpm's layout works.
fn native(package: &Path, npm: &Npm) -> Option<PathBuf> {
    let os = consts::OS.replace("macos", "darwin").replace("windows", "win32");
    let arch = consts::ARCH.replace("x86_64", "x64").replace("aarch64", "arm64");
    let mut installed = npm.natives.iter().filter_map(|native| {
        let native = native.replace("$OS", &os).replace("$ARCH", &arch);
        find_up(package, format!("node_modules/{native}{}", consts::EXE_SUFFIX))
    });
    if !package.is_dir() {
        None
    } else if Path::new("/etc/alpine-release").exists() {
        installed.next_back()
    } else {
        installed.next()
    }
}
