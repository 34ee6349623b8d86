//! Formatters for Python, the shell, Lua and TOML.

use super::{COMMAND_FILES, RUNS, npm_dependency};
use crate::detect::row::Complaint::{Config, SyntaxError};
use crate::detect::row::Test::{self, Command, Exists, Key, Text};
use crate::detect::row::Weight::{Against, Configured, Dependency, Formats, Present};
use crate::detect::row::{Exclusion, Language, Npm, Row, Sign, Syntax};

const PYTHON: &[Language] = &[Language::always(".py .pyi")];
const PYPROJECT: &str = "pyproject.toml";
const PYTHON_MANIFESTS: &str = "pyproject.toml Pipfile requirements.txt requirements-dev.txt \
    requirements_dev.txt dev-requirements.txt";
const RUFF_CONFIGS: &str = ".ruff.toml ruff.toml";

pub const RUFF: Row = Row {
    id: "ruff",
    command: "ruff format|ruff-format",
    style: "config line-length preview",
    languages: PYTHON,
    signs: &[
        Sign::new(Formats, RUFF_CONFIGS, Key("format")),
        Sign::new(Formats, PYPROJECT, Key("tool.ruff.format")),
        RUNS,
        // Beside a formatter that has no row here, Ruff only lints.
        Sign::new(Against, PYPROJECT, Key("tool.autopep8")),
        Sign::new(Against, PYPROJECT, Key("tool.pyink")),
        Sign::new(Against, COMMAND_FILES, Command("autopep8|pyink")),
        Sign::new(Present, RUFF_CONFIGS, Key("lint")),
        Sign::new(Present, PYPROJECT, Key("tool.ruff.lint")),
        Sign::new(Present, RUFF_CONFIGS, Key("select")),
        Sign::new(Present, PYPROJECT, Key("tool.ruff.select")),
        Sign::new(Configured, RUFF_CONFIGS, Exists),
        Sign::new(Configured, PYPROJECT, Key("tool.ruff")),
        Sign::new(Present, PYTHON_MANIFESTS, Test::Dependency("ruff")),
    ],
    exclusions: &[
        Exclusion::Keys {
            files: RUFF_CONFIGS,
            keys: "exclude extend-exclude format.exclude",
            syntax: Syntax::Gitignore,
        },
        Exclusion::Keys {
            files: PYPROJECT,
            keys: "tool.ruff.exclude tool.ruff.extend-exclude tool.ruff.format.exclude",
            syntax: Syntax::Gitignore,
        },
        Exclusion::Options("exclude extend-exclude", Syntax::Gitignore),
    ],
    args: &["format", "--force-exclude", "--no-cache", "--stdin-filename", "$FILE", "-"],
    complaints: &[("^error: Failed to parse ", SyntaxError)],
    ..Row::PLAIN
};

pub const BLACK: Row = Row {
    id: "black",
    command: "black|black-jupyter",
    style: "config line-length=l skip-string-normalization=S skip-magic-trailing-comma=C preview \
        skip-source-first-line=x unstable",
    languages: PYTHON,
    signs: &[
        Sign::new(Formats, PYPROJECT, Key("tool.black")),
        RUNS,
        Sign::new(Dependency, PYTHON_MANIFESTS, Test::Dependency("black")),
    ],
    exclusions: &[
        Exclusion::Keys {
            files: PYPROJECT,
            keys: "tool.black.exclude tool.black.extend-exclude tool.black.force-exclude \
            tool.black.extend_exclude tool.black.force_exclude",
            syntax: Syntax::Regex,
        },
        Exclusion::Options("exclude extend-exclude force-exclude", Syntax::Regex),
    ],
    args: &["--quiet", "--stdin-filename", "$FILE", "-"],
    complaints: &[("(?i)cannot parse", SyntaxError)],
    ..Row::PLAIN
};

pub const YAPF: Row = Row {
    id: "yapf",
    command: "yapf",
    style: "config=style",
    languages: PYTHON,
    signs: &[
        Sign::new(Formats, ".style.yapf", Exists),
        Sign::new(Formats, "setup.cfg", Text(r"^\[yapf\]")),
        Sign::new(Formats, PYPROJECT, Key("tool.yapf")),
        RUNS,
        Sign::new(Dependency, PYTHON_MANIFESTS, Test::Dependency("yapf")),
    ],
    exclusions: &[
        Exclusion::File(".yapfignore", Syntax::Gitignore),
        Exclusion::Options("exclude", Syntax::Gitignore),
        Exclusion::Keys {
            files: PYPROJECT,
            keys: "tool.yapfignore.ignore_patterns",
            syntax: Syntax::Gitignore,
        },
    ],
    complaints: &[(r"<stdin>:\d+", SyntaxError)],
    ..Row::PLAIN
};

/// An `.editorconfig` is evidence only with something in it that shfmt alone reads.
const SHFMT_SETTINGS: &str = r"^\s*((shell_variant|binary_next_line|switch_case_indent|space_redirects|keep_padding|function_next_line)\s*=|\[\[(shell|bash)\]\])";

pub const SHFMT: Row = Row {
    id: "shfmt",
    command: "shfmt|shfmt-src|shfmt-docker",
    style: "indent_size=i=indent switch_case_indent=ci=case-indent binary_next_line=bn \
        space_redirects=sr keep_padding=kp function_next_line=fn=func-next-line",
    languages: &[Language::always(".sh .bash .bats .mksh")],
    signs: &[Sign::new(Formats, ".editorconfig", Text(SHFMT_SETTINGS)), RUNS],
    exclusions: &[Exclusion::File(".editorconfig", Syntax::EditorConfig)],
    args: &["--filename", "$FILE"],
    complaints: &[(r":\d+:\d+: ", SyntaxError)],
    ..Row::PLAIN
};

pub const STYLUA: Row = Row {
    id: "stylua",
    command: "stylua|stylua-github|stylua-system",
    style: "config=config-path indent-type indent-width column-width quote-style",
    languages: &[Language::always(".lua .luau")],
    signs: &[
        Sign::new(Formats, "stylua.toml .stylua.toml", Exists),
        RUNS,
        npm_dependency(Dependency, "@johnnymorganz/stylua-bin"),
    ],
    exclusions: &[Exclusion::File(".styluaignore", Syntax::Gitignore)],
    npm: Some(Npm {
        package: "@johnnymorganz/stylua-bin",
        natives: &["@johnnymorganz/stylua-bin-$OS-$ARCH/stylua"],
    }),
    args: &["--stdin-filepath", "$FILE", "-"],
    complaints: &[("error parsing", SyntaxError)],
    ..Row::PLAIN
};

const TAPLO_CONFIGS: &str = ".taplo.toml taplo.toml";

pub const TAPLO: Row = Row {
    id: "taplo",
    command: "taplo fmt|taplo format|taplo-fmt|taplo-format",
    style: "config=c option=o",
    languages: &[Language::always(".toml")],
    signs: &[
        Sign::new(Formats, TAPLO_CONFIGS, Text("formatting")),
        RUNS,
        Sign::new(Configured, TAPLO_CONFIGS, Exists),
        npm_dependency(Present, "@taplo/cli"),
    ],
    exclusions: &[
        Exclusion::Keys { files: TAPLO_CONFIGS, keys: "exclude", syntax: Syntax::Anchored },
        Exclusion::Keys { files: TAPLO_CONFIGS, keys: "include", syntax: Syntax::Includes },
    ],
    npm: Some(Npm { package: "@taplo/cli", natives: &[] }),
    args: &["fmt", "--colors", "never", "--stdin-filepath", "$FILE", "-"],
    environment: &[("RUST_LOG", "warn")],
    complaints: &[("invalid configuration", Config), ("invalid TOML", SyntaxError)],
    ..Row::PLAIN
};
