//! Finding and starting the project's own compiler. Nothing is ever downloaded.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use toolrail_project::{Project, find_up, real_path};
use toolrail_rpc::Connection;

use super::{MANIFEST, PACKAGES, api::Api, lsp::Lsp, parse_json, read, worker::Worker};
use crate::language::{Compiler, Failure, Install, Result};
use crate::platform::has_trusted_owner;

pub fn locate(folder: &Path) -> Option<Install> {
    let manifest = find_up(folder, Path::new(PACKAGES).join("typescript").join(MANIFEST))?;
    let version = parse_json(&read(&manifest))["version"].as_str().unwrap_or("").to_owned();
    Some(Install { folder: real_path(manifest.parent()?), manifest, version })
}

pub fn start(install: &Install, project: &Project) -> Result<Box<dyn Compiler>> {
    let Install { manifest, folder, version } = install;
    let refuse = |reason: &str| {
        let place = project.display(manifest.parent().unwrap_or(manifest));
        Failure::Unavailable(format!("TypeScript {version} in {place} {reason}"))
    };
    let trusted = |file: PathBuf| {
        let reason = "was not run, because the project is not trusted";
        project.may_run(&file).then_some(file).ok_or_else(|| refuse(reason))
    };
    let started = |connection: io::Result<Connection>| {
        let connection = connection.map_err(|error| refuse(&format!("cannot start: {error}")))?;
        connection.tree().lower_priority();
        Ok::<_, Failure>(connection)
    };
    trusted(manifest.clone())?;
    let mut numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
    let generation: (u32, u32) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
    if generation < (5, 0) {
        return Err(refuse("is not supported: 5.0 or newer is needed"));
    }
    if generation < (7, 0) {
        let library = trusted(folder.join("lib").join("typescript.js"))?;
        let connection = started(Worker::spawn(&project.node, folder))?;
        return Ok(Box::new(Worker::new(connection, &library)?));
    }
    let program = trusted(native_program(folder).map_err(refuse)?)?;
    let spawn = |args: &[&str]| {
        started(Connection::spawn(Command::new(&program).args(args).current_dir(&project.cwd)))
    };
    Ok(match generation {
        (7, 0) => Box::new(Lsp::new(spawn(&["--lsp", "--stdio"])?, &program, &project.cwd)),
        _ => Box::new(Api::new(spawn(&["--api", "--async"])?, &program)),
    })
}

fn native_program(typescript: &Path) -> std::result::Result<PathBuf, &'static str> {
    let system = match OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    };
    let processor = match ARCH {
        "x86_64" => "x64",
        "aarch64" => "arm64",
        other => other,
    };
    let relative =
        format!("{PACKAGES}/@typescript/typescript-{system}-{processor}/lib/tsc{EXE_SUFFIX}");
    let program = find_up(typescript, relative).ok_or("lacks its package for this platform")?;
    // As in TypeScript's own launcher: another user could have planted it in a folder above.
    let is_ours = [program.clone(), real_path(&program)].iter().all(|path| {
        let mut steps = path.ancestors().take_while(|step| !typescript.starts_with(step));
        steps.all(|step| has_trusted_owner(step, typescript))
    });
    is_ours.then_some(program).ok_or("has a platform package that belongs to another user")
}
