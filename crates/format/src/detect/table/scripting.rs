//! Formatters for Python, the shell, Lua and TOML.

use super::{npm_dependency, runs, runs_with};
use crate::detect::row::Complaint::{Config, SyntaxError};
use crate::detect::row::Test::{self, Exists, Key, Runs, Text};
use crate::detect::row::Weight::{Against, Configured, Dependency, Formats, Present};
use crate::detect::row::{Exclusion, Language, Npm, Row, Sign, Syntax};

const PYTHON: &[Language] = &[Language::always(".py .pyi")];
const PYPROJECT: &str = "pyproject.toml";
const PYTHON_MANIFESTS: &str = "pyproject.toml Pipfile requirements.txt requirements-dev.txt \
    requirements_dev.txt dev-requirements.txt";
const RUFF_CONFIGS: &str = ".ruff.toml ruff.toml";

pub const RUFF: Row = Row {
    id: "ruff",
    languages: PYTHON,
    signs: &[
        Sign::new(Formats, RUFF_CONFIGS, Key("format")),
        Sign::new(Formats, PYPROJECT, Key("tool.ruff.format")),
        runs_with("ruff[ -]format", "--(config|line-length|preview)"),
        runs("ruff[ -]format"),
        // Beside a formatter that has no row here, Ruff only lints.
        Sign::new(Against, PYPROJECT, Key("tool.autopep8")),
        Sign::new(Against, PYPROJECT, Key("tool.pyink")),
        Sign::new(Against, super::COMMAND_FILES, Runs { command: "autopep8|pyink", options: "" }),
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
    ],
    args: &["format", "--force-exclude", "--no-cache", "--stdin-filename", "$FILE", "-"],
    complaints: &[("^error: Failed to parse ", SyntaxError)],
    ..Row::PLAIN
};

pub const BLACK: Row = Row {
    id: "black",
    languages: PYTHON,
    signs: &[
        Sign::new(Formats, PYPROJECT, Key("tool.black")),
        runs_with("black(-jupyter)?", r#"--(config|line-length|skip-|preview)|[\s\["']-[lSC]"#),
        runs("black(-jupyter)?"),
        Sign::new(Dependency, PYTHON_MANIFESTS, Test::Dependency("black")),
    ],
    exclusions: &[Exclusion::Keys {
        files: PYPROJECT,
        keys: "tool.black.exclude tool.black.extend-exclude tool.black.force-exclude \
            tool.black.extend_exclude tool.black.force_exclude",
        syntax: Syntax::Regex,
    }],
    args: &["--quiet", "--stdin-filename", "$FILE", "-"],
    complaints: &[("(?i)cannot parse", SyntaxError)],
    ..Row::PLAIN
};

pub const YAPF: Row = Row {
    id: "yapf",
    languages: PYTHON,
    signs: &[
        Sign::new(Formats, ".style.yapf", Exists),
        Sign::new(Formats, "setup.cfg", Text(r"^\[yapf\]")),
        Sign::new(Formats, PYPROJECT, Key("tool.yapf")),
        runs_with("yapf", "--style"),
        runs("yapf"),
        Sign::new(Dependency, PYTHON_MANIFESTS, Test::Dependency("yapf")),
    ],
    exclusions: &[
        Exclusion::File(".yapfignore", Syntax::Gitignore),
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
    languages: &[Language::always(".sh .bash .bats .mksh")],
    signs: &[
        Sign::new(Formats, ".editorconfig", Text(SHFMT_SETTINGS)),
        runs_with(
            "shfmt",
            r#"[\s\["']--?(i|indent|ci|case-indent|bn|binary-next-line|sr|space-redirects|kp|keep-padding|fn|func-next-line)\b"#,
        ),
        runs("shfmt"),
    ],
    exclusions: &[Exclusion::File(".editorconfig", Syntax::EditorConfig)],
    args: &["--filename", "$FILE"],
    complaints: &[(r":\d+:\d+: ", SyntaxError)],
    ..Row::PLAIN
};

pub const STYLUA: Row = Row {
    id: "stylua",
    languages: &[Language::always(".lua .luau")],
    signs: &[
        Sign::new(Formats, "stylua.toml .stylua.toml", Exists),
        runs_with("stylua(-github|-system)?", "--(config-path|indent-|column-width|quote-style)"),
        runs("stylua(-github|-system)?"),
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
    languages: &[Language::always(".toml")],
    signs: &[
        Sign::new(Formats, TAPLO_CONFIGS, Text("formatting")),
        runs_with("taplo[ -](fmt|format)", r#"--(option|config)|[\s\["']-[oc]\b"#),
        runs("taplo[ -](fmt|format)"),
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
