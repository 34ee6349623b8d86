//! Finding a formatter's program, and whether it may run.

use std::collections::HashMap;
use std::env::{self, consts};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use parking_lot::Mutex;
use toolrail_project::{Project, Trust, find_up, real_path};

use super::folder::{Folder, top};
use super::row::{Npm, Row, Sign, Test, Weight};
use super::table::npm_dependency;

const VENV_PROGRAMS: &str = if cfg!(windows) { "Scripts" } else { "bin" };
const MAX_VERDICTS: usize = 64;

/// What to start.
#[derive(Clone, Debug)]
pub(super) struct Program {
    pub path: PathBuf,
    /// The npm package, if `path` is its script and needs Node.
    pub package: Option<PathBuf>,
}

/// Remembers which of the project's tools may run, since finding out takes a call to git.
#[derive(Debug, Default)]
pub(super) struct Programs {
    verdicts: Mutex<HashMap<(PathBuf, Option<SystemTime>), bool>>,
}

/// A program, with the path by which it was found.
struct Found {
    entry: PathBuf,
    program: Program,
}

impl Programs {
    /// The project's own copy, or else the person's. The error says why there is none to run.
    pub fn find(
        &self,
        row: &Row,
        folders: &[Folder],
        project: &Project,
    ) -> Result<Program, String> {
        let id = row.id;
        let manifest = naming_manifest(row, folders);
        let own = folders.iter().find_map(|folder| installed_in(folder, row));
        let refused = own.as_ref().map(|found| untrusted(&found.entry, project));
        if let Some(found) = own.filter(|found| self.may_run(found, project)) {
            return Ok(found.program);
        }
        let outside = match &manifest {
            Some(_) => in_active_environment(id),
            None => which::which_global(id).ok(),
        };
        let Some(entry) = outside.and_then(|path| std::path::absolute(path).ok()) else {
            return Err(refused.unwrap_or_else(|| match manifest {
                Some(manifest) => {
                    format!(
                        "{} names it, but it is not installed there",
                        project.display(&manifest)
                    )
                }
                None => "it is neither installed in the project nor on PATH".into(),
            }));
        };

        let found = past_launcher(entry, row);
        let root = &top(project);
        let is_projects =
            [&found.entry, &real_path(&found.entry)].iter().any(|it| is_part_of(it, root));
        if is_projects && !self.may_run(&found, project) {
            Err(untrusted(&found.entry, project))
        } else if !is_projects && project.trust != Trust::Granted && is_steered(row, folders) {
            Err(refused.unwrap_or_else(|| {
                "its config can run the project's code, and the project is not trusted".into()
            }))
        } else {
            Ok(found.program)
        }
    }

    fn may_run(&self, found: &Found, project: &Project) -> bool {
        if project.trust != Trust::Unasked {
            return project.may_run(&found.entry);
        }
        let program = &found.program.path;
        let written = program.metadata().and_then(|metadata| metadata.modified()).ok();
        let key = (found.entry.clone(), written);
        if let Some(verdict) = self.verdicts.lock().get(&key) {
            return *verdict;
        }
        let verdict = project.may_run(&found.entry)
            && (program.starts_with(real_path(&found.entry)) || project.may_run(program));
        let mut verdicts = self.verdicts.lock();
        if verdicts.len() >= MAX_VERDICTS {
            verdicts.clear();
        }
        verdicts.insert(key, verdict);
        verdict
    }
}

fn untrusted(entry: &Path, project: &Project) -> String {
    let why = match project.trust {
        Trust::Denied => "the project is not trusted",
        _ => "it came with the project, which you have not said that you trust",
    };
    format!("{} may not run: {why}", project.display(entry))
}

/// A session in the home folder does not make the person's own tools the project's.
fn is_part_of(path: &Path, root: &Path) -> bool {
    path.starts_with(root) && !env::home_dir().is_some_and(|home| home.starts_with(root))
}

/// Whether the project can make the person's own copy run code. rustup, which starts rustfmt,
/// takes the path of a toolchain from the project.
fn is_steered(row: &Row, folders: &[Folder]) -> bool {
    let names_toolchain = |folder: &Folder| {
        ["rust-toolchain", "rust-toolchain.toml"].into_iter().any(|name| {
            folder.value(name, "toolchain.path").is_some()
                || folder.text(name).is_some_and(|text| Path::new(text.trim()).is_absolute())
                || folder
                    .string(name, "toolchain.channel")
                    .is_some_and(|it| it.contains(['/', '\\']))
        })
    };
    row.loads_code || (row.id == "rustfmt" && folders.iter().any(names_toolchain))
}

fn naming_manifest(row: &Row, folders: &[Folder]) -> Option<PathBuf> {
    let on_npm = row.npm.as_ref().map(|npm| npm_dependency(Weight::Present, npm.package));
    let is_dependency = |sign: &&Sign| matches!(sign.test, Test::Dependency(_));
    let sign = on_npm.as_ref().or_else(|| row.signs.iter().find(is_dependency))?;
    folders.iter().find_map(|folder| Some(folder.path.join(sign.shown_in(folder)?)))
}

fn installed_in(folder: &Folder, row: &Row) -> Option<Found> {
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
fn in_active_environment(name: &str) -> Option<PathBuf> {
    let mut prefixes = ["VIRTUAL_ENV", "CONDA_PREFIX"].into_iter().filter_map(env::var_os);
    prefixes.find_map(|prefix| in_folder(&Path::new(&prefix).join(VENV_PROGRAMS), name))
}

fn in_folder(folder: &Path, name: &str) -> Option<PathBuf> {
    which::which(folder.join(name)).ok()
}

/// Where `entry` is a link into the formatter's npm package, what that package would start.
fn past_launcher(entry: PathBuf, row: &Row) -> Found {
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
    let script = script.or_else(|| manifest.string("package.json", &format!("bin.{name}")))?;
    Some(Program { path: package.join(script), package: Some(package.to_owned()) })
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
