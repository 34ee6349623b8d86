//! Formatters for Rust, Go and the C family.

use crate::detect::folder::Folder;
use crate::detect::row::Complaint::{Declined, Lacks, SyntaxError};
use crate::detect::row::Test::Exists;
use crate::detect::row::Weight::Formats;
use crate::detect::row::{Exclusion, Language, Quirk, Row, Sign, Syntax};

const CARGO: &str = "Cargo.toml";
const RUSTFMT_CONFIGS: &str = ".rustfmt.toml rustfmt.toml";

/// Given a path it would also rewrite the file's child modules; on stdin it sees none.
pub const RUSTFMT: Row = Row {
    id: "rustfmt",
    command: "rustfmt|cargo fmt|cargo-fmt",
    languages: &[Language::always(".rs")],
    signs: &[Sign::new(Formats, RUSTFMT_CONFIGS, Exists), Sign::new(Formats, CARGO, Exists)],
    exclusions: &[Exclusion::Keys {
        files: RUSTFMT_CONFIGS,
        keys: "ignore",
        syntax: Syntax::Gitignore,
    }],
    loads_code: names_own_toolchain,
    args: &["--color", "never"],
    project_args: edition,
    environment: &[("RUSTUP_AUTO_INSTALL", "0")],
    runs_beside_file: true,
    complaints: &[
        ("^error: .* is not installed", Lacks("it is not installed for this project's toolchain")),
        (r"^error(\[E\d+\])?: .*\n *--> <stdin>", SyntaxError),
    ],
    ..Row::PLAIN
};

/// rustup, which starts rustfmt, lets a project give the path of its toolchain.
fn names_own_toolchain(folders: &[Folder]) -> bool {
    let names_path = |folder: &Folder, file| {
        let channel = match folder.value(file, "toolchain") {
            Some(_) => folder.string(file, "toolchain.channel"),
            None => folder.text(file).as_deref().map(str::to_owned),
        };
        folder.value(file, "toolchain.path").is_some()
            || channel.is_some_and(|it| it.contains(['/', '\\']))
    };
    folders
        .iter()
        .any(|it| names_path(it, "rust-toolchain") || names_path(it, "rust-toolchain.toml"))
}

/// rustfmt never reads `Cargo.toml`, so it is told the crate's edition, as `cargo fmt` tells it.
fn edition(folders: &[Folder]) -> Vec<String> {
    let inherited = |folder: &Folder| folder.string(CARGO, "workspace.package.edition");
    let edition = match folders.iter().find(|folder| folder.value(CARGO, "package").is_some()) {
        Some(package) if package.value(CARGO, "package.edition").is_none() => Some("2015".into()),
        Some(package) => package.string(CARGO, "package.edition").or_else(|| {
            match package.string(CARGO, "package.workspace") {
                Some(workspace) => inherited(&Folder::list(&package.path.join(workspace))),
                None => package.path.ancestors().find_map(|dir| inherited(&Folder::list(dir))),
            }
        }),
        None => folders.iter().find_map(inherited),
    };
    edition.map(|edition| format!("--edition={edition}")).into_iter().collect()
}

pub const GOFMT: Row = Row {
    id: "gofmt",
    command: "gofmt|go-fmt",
    languages: &[Language::always(".go")],
    signs: &[Sign::new(Formats, "go.mod go.work", Exists)],
    exclusions: &[Exclusion::Folders("testdata vendor")],
    complaints: &[(r"^<standard input>:\d+", SyntaxError)],
    ..Row::PLAIN
};

/// It has no syntax errors: it formats whatever it is given.
pub const CLANG_FORMAT: Row = Row {
    id: "clang-format",
    command: "clang-format",
    style: "config=style",
    languages: &[
        Language::always(".c .h .cc .cpp .cxx .c++ .hh .hpp .hxx .inl .ipp .cppm .cu .cuh .m .mm"),
        Language::always(".java").with(r"Language: *Java\b"),
        Language::always(".cs").with("Language: *CSharp"),
        Language::always(".proto").with("Language: *Proto"),
    ],
    signs: &[Sign::new(Formats, ".clang-format _clang-format", Exists)],
    exclusions: &[Exclusion::File(".clang-format-ignore", Syntax::Anchored)],
    args: &["--assume-filename=$FILE"],
    complaints: &[(r"do\(es\) not support", Declined)],
    quirk: Some(Quirk::SilentWhenIgnoring),
    ..Row::PLAIN
};
