//! Formatters for JavaScript, TypeScript and the languages around them.

use super::{COMMAND_FILES, RUNS, npm_dependency};
use crate::detect::row::Complaint::{Config, Declined, Lacks, SyntaxError};
use crate::detect::row::Test::{Command, Exists, Flag, Key, Text};
use crate::detect::row::Weight::{Against, Configured, Dependency, Formats, Present};
use crate::detect::row::{Exclusion, Language, Npm, Quirk, Row, Sign, Syntax, Warm};

const SCRIPTS: &str = ".js .jsx .mjs .cjs .ts .tsx .mts .cts";
const JSON: &str = ".json .jsonc";
const STYLES: &str = ".css .scss .less";
const YAML: &str = ".yaml .yml";
const GRAPHQL: &str = ".graphql .gql .graphqls";
const PRETTIER_OTHERS: &str = ".json5 .webmanifest .geojson .jsonld .code-workspace .prettierrc \
    .babelrc .eslintrc .swcrc .lintstagedrc .releaserc .pcss .postcss .md .markdown .mdx .html .htm .vue \
    .hbs .handlebars .mjml CITATION.cff";

const PRETTIER_CONFIGS: &str = ".prettierrc .prettierrc.json .prettierrc.yml .prettierrc.yaml \
    .prettierrc.json5 .prettierrc.toml .prettierrc.js .prettierrc.mjs .prettierrc.cjs \
    .prettierrc.ts .prettierrc.mts .prettierrc.cts prettier.config.js prettier.config.mjs \
    prettier.config.cjs prettier.config.ts prettier.config.mts prettier.config.cts";
const ESLINT_CONFIGS: &str = "eslint.config.js eslint.config.mjs eslint.config.cjs \
    eslint.config.ts eslint.config.mts eslint.config.cts .eslintrc .eslintrc.js .eslintrc.cjs \
    .eslintrc.json .eslintrc.yml .eslintrc.yaml package.json";
/// Plugins, a parser override, or a shared config that may hold either.
const PRETTIER_EXTENDED: &str = r#"prettier[-/]plugin|(^|[\s{,])["']?(plugins|parser)["']?\s*[:=]|prettier[-/]config|config[-/]prettier"#;

pub const PRETTIER: Row = Row {
    id: "prettier",
    command: "prettier|pretty-quick",
    style: "config single-quote semi tab-width use-tabs print-width trailing-comma \
        jsx-single-quote quote-props bracket-spacing bracket-same-line arrow-parens prose-wrap \
        object-wrap single-attribute-per-line vue-indent-script-and-style",
    eslint_configs: ESLINT_CONFIGS,
    languages: &[
        Language::always(SCRIPTS),
        Language::always(JSON),
        Language::always(STYLES),
        Language::always(YAML),
        Language::always(GRAPHQL),
        Language::always(PRETTIER_OTHERS),
        Language::always(".svelte").with("plugin-svelte"),
        Language::always(".astro").with("plugin-astro"),
        Language::always(".toml").with("plugin-toml"),
        Language::always(".sh .bash").with("plugin-sh"),
        Language::perhaps("*").with(PRETTIER_EXTENDED),
    ],
    signs: &[
        Sign::new(Formats, PRETTIER_CONFIGS, Exists),
        Sign::new(Formats, "package.json", Key("prettier")),
        Sign::new(Formats, "package.yaml", Text("^prettier:")),
        RUNS,
        npm_dependency(Dependency, "prettier"),
    ],
    exclusions: &[
        Exclusion::File(".prettierignore", Syntax::Caseless),
        Exclusion::NamedFile("ignore-path", Syntax::Caseless),
        Exclusion::Options("!", Syntax::Anchored),
    ],
    npm: Some(Npm { package: "prettier", natives: &[] }),
    loads_code: |_| true,
    args: &["--stdin-filepath", "$FILE"],
    warm: Some(Warm::PrettierWorker),
    complaints: &[
        ("No parser could be inferred", Declined),
        ("Invalid configuration", Config),
        (r"SyntaxError|\(\d+:\d+\)$", SyntaxError),
    ],
    ..Row::PLAIN
};

const BIOME_CONFIGS: &str = "biome.json biome.jsonc .biome.json .biome.jsonc";

pub const BIOME: Row = Row {
    id: "biome",
    command: "biome format|biome check|biome ci|biome-format|biome-check|biome-ci",
    style: "indent-style indent-width line-width quote-style semicolons trailing-commas",
    languages: &[
        Language::always(SCRIPTS),
        Language::always(JSON),
        Language::always(".css"),
        Language::always(GRAPHQL),
        Language::perhaps(".vue .svelte .astro .html .scss .md .yaml .yml .grit"),
    ],
    signs: &[
        Sign::new(Formats, BIOME_CONFIGS, Flag("javascript.formatter.enabled", true)),
        Sign::new(Against, BIOME_CONFIGS, Flag("formatter.enabled", false)),
        Sign::new(Formats, BIOME_CONFIGS, Key("formatter")),
        Sign::new(Formats, BIOME_CONFIGS, Key("javascript.formatter")),
        Sign::new(Formats, COMMAND_FILES, Command("biome format")),
        Sign::new(Present, BIOME_CONFIGS, Key("linter")),
        Sign::new(Configured, BIOME_CONFIGS, Exists),
        npm_dependency(Present, "@biomejs/biome"),
    ],
    exclusions: &[
        Exclusion::Keys {
            files: BIOME_CONFIGS,
            keys: "files.includes formatter.includes",
            syntax: Syntax::Negated,
        },
        Exclusion::Keys {
            files: BIOME_CONFIGS,
            keys: "files.ignore formatter.ignore",
            syntax: Syntax::Gitignore,
        },
    ],
    npm: Some(Npm {
        package: "@biomejs/biome",
        natives: &["@biomejs/cli-$OS-$ARCH/biome", "@biomejs/cli-$OS-$ARCH-musl/biome"],
    }),
    args: &["format", "--stdin-file-path=$FILE"],
    complaints: &[
        ("The content was not formatted", Declined),
        (r"biome\.jsonc?:\d+:\d+ |^configuration ", Config),
        (r":\d+:\d+ parse |due to parsing errors", SyntaxError),
    ],
    quirk: Some(Quirk::ReplacesSymbols),
    ..Row::PLAIN
};

const OXFMT_CONFIGS: &str = ".oxfmtrc.json .oxfmtrc.jsonc";

pub const OXFMT: Row = Row {
    id: "oxfmt",
    command: "oxfmt",
    style: "config=c",
    languages: &[
        Language::always(SCRIPTS),
        Language::always(JSON),
        Language::always(STYLES),
        Language::always(YAML),
        Language::always(GRAPHQL),
        Language::always(".json5 .md .markdown .mdx .html .htm .vue .hbs .handlebars"),
        Language::always(".svelte").with("svelte"),
        Language::always(".astro").with("astro"),
        Language::perhaps(".toml"),
    ],
    signs: &[
        Sign::new(Formats, OXFMT_CONFIGS, Exists),
        Sign::new(Formats, "oxfmt.config.ts oxfmt.config.mts", Exists),
        RUNS,
        npm_dependency(Dependency, "oxfmt"),
    ],
    exclusions: &[
        Exclusion::File(".prettierignore", Syntax::Gitignore),
        Exclusion::NamedFile("ignore-path", Syntax::Gitignore),
        Exclusion::Options("!", Syntax::Anchored),
        Exclusion::Keys { files: OXFMT_CONFIGS, keys: "ignorePatterns", syntax: Syntax::Gitignore },
    ],
    npm: Some(Npm { package: "oxfmt", natives: &[] }),
    loads_code: |_| true,
    args: &["--stdin-filepath=$FILE"],
    warm: Some(Warm::LanguageServer),
    complaints: &[
        ("^Unsupported file type", Declined),
        ("^Failed to (load|parse) configuration", Config),
        ("^ *(x|×) |SyntaxError|^(Unexpected|Expected|Unterminated) ", SyntaxError),
    ],
    ..Row::PLAIN
};

const DPRINT_CONFIGS: &str = "dprint.json dprint.jsonc .dprint.json .dprint.jsonc";
/// No such proxy scheme exists, so a download fails before it opens a connection.
const NO_NETWORK: &str = "offline://127.0.0.1:0";

pub const DPRINT: Row = Row {
    id: "dprint",
    command: "dprint",
    languages: &[
        Language::always(SCRIPTS).with("[/-](typescript|biome|oxc|prettier)[-/@\"]"),
        Language::always(JSON).with("[/-](json|biome|prettier)[-/@\"]"),
        Language::always(".md .markdown").with("[/-](markdown|prettier)[-/@\"]"),
        Language::always(".toml").with("[/-]toml[-/@\"]"),
        Language::always(STYLES).with("malva"),
        Language::always(YAML).with("pretty.yaml"),
        Language::always(".html .vue .svelte .astro").with("markup"),
        Language::always(".py .pyi").with("[/-]ruff[-/@\"]"),
        Language::perhaps("*"),
    ],
    signs: &[Sign::new(Formats, DPRINT_CONFIGS, Exists)],
    exclusions: &[Exclusion::Keys {
        files: DPRINT_CONFIGS,
        keys: "excludes",
        syntax: Syntax::Gitignore,
    }],
    npm: Some(Npm {
        package: "dprint",
        natives: &[
            "@dprint/$OS-$ARCH/dprint",
            "@dprint/$OS-$ARCH-glibc/dprint",
            "@dprint/$OS-$ARCH-musl/dprint",
        ],
    }),
    loads_code: |_| true,
    args: &["fmt", "--stdin", "$FILE"],
    environment: &[
        ("HTTPS_PROXY", NO_NETWORK),
        ("https_proxy", NO_NETWORK),
        ("HTTP_PROXY", NO_NETWORK),
        ("http_proxy", NO_NETWORK),
        ("NO_PROXY", ""),
        ("no_proxy", ""),
    ],
    complaints: &[
        (
            "(?i)(invalid|malformed) proxy",
            Lacks("it needs a download first: run `dprint check` once"),
        ),
        (r"Error (resolving|deserializing|initializing)|dprint\.jsonc?", Config),
        (r"(?i)line \d+, column \d+|:\d+:\d+$|syntax error", SyntaxError),
    ],
    ..Row::PLAIN
};

const DENO_CONFIGS: &str = "deno.json deno.jsonc";

pub const DENO: Row = Row {
    id: "deno",
    command: "deno fmt|deno-fmt",
    style: "config=c use-tabs=options-use-tabs line-width=options-line-width \
        prose-wrap=options-prose-wrap indent-width=options-indent-width \
        single-quote=options-single-quote semicolons",
    languages: &[
        Language::always(SCRIPTS),
        Language::always(JSON),
        Language::always(".md"),
        Language::always(STYLES),
        Language::always(YAML),
        Language::always(".html"),
    ],
    signs: &[
        Sign::new(Formats, DENO_CONFIGS, Key("fmt")),
        RUNS,
        Sign::new(Configured, DENO_CONFIGS, Exists),
    ],
    exclusions: &[
        Exclusion::Keys {
            files: DENO_CONFIGS,
            keys: "exclude fmt.exclude",
            syntax: Syntax::Anchored,
        },
        Exclusion::Options("ignore", Syntax::Anchored),
        Exclusion::Keys { files: DENO_CONFIGS, keys: "fmt.include", syntax: Syntax::Includes },
    ],
    inherits_exclusions: true,
    npm: Some(Npm {
        package: "deno",
        natives: &["@deno/$OS-$ARCH/deno", "@deno/$OS-$ARCH-glibc/deno"],
    }),
    args: &["fmt", "--ext", "$EXTENSION", "-"],
    environment: &[("DENO_NO_UPDATE_CHECK", "1")],
    runs_beside_file: true,
    complaints: &[
        ("invalid value '.*' for '--ext", Declined),
        (r"^error: .*(config|deno\.jsonc?)", Config),
        (r"(?i)syntax ?error|line \d+, column \d+|^\s*[~^]+$", SyntaxError),
    ],
    ..Row::PLAIN
};
