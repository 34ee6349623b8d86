//! Files that a formatter must leave.

use crate::support::{Repo, assert_has};

const TOOLS: &str = "prettier @biomejs/biome oxfmt dprint deno @taplo/cli \
    @johnnymorganz/stylua-bin ruff black yapf gofmt clang-format shfmt";

#[test]
fn r2_the_ignore_file_at_the_root_holds() {
    let repo = Repo::new(
        "prettier",
        &[(".prettierrc", "{}"), (".prettierignore", "fixtures/\r\n"), ("app/.prettierrc", "{}")],
    );
    for name in ["fixtures/deep/raw.json", "app/Fixtures/raw.json"] {
        assert_eq!(repo.choice(name, ""), "prettier skips it because of .prettierignore");
    }
    assert_eq!(
        repo.format("src/raw.json", "{\"a\":1,\"b\":[1,2]}\n"),
        "{ \"a\": 1, \"b\": [1, 2] }\n"
    );
    repo.write(".prettierignore", "*\n!*/\n!*.json\n");
    assert_eq!(repo.choice("fixtures/deep/raw.json", ""), "prettier");
    assert_has(&repo.choice("fixtures/a.ts", ""), "skips it");
}

#[test]
fn what_git_ignores_is_left() {
    let repo = Repo::new(
        "ruff",
        &[
            ("ruff.toml", ""),
            (".gitignore", "/out\n!/out/a.py\n*_pb2.py\n"),
            ("api/.gitignore", "!a_pb2.py\n"),
        ],
    );
    assert_eq!(repo.choice("out/a.py", ""), "ruff skips it because of .gitignore");
    assert_has(&repo.choice("a_pb2.py", ""), "skips it");
    assert_eq!(repo.choice("src/out/a.py", ""), "ruff");
    assert_eq!(repo.choice("api/a_pb2.py", ""), "ruff");
}

#[test]
fn each_formatters_own_excludes_hold() {
    for (id, extension, config, source, text) in [
        ("biome", "ts", "", "biome.json", r#"{"files":{"includes":["**","!gen"]}}"#),
        ("oxfmt", "ts", "", ".oxfmtrc.json", r#"{"ignorePatterns":["gen/"]}"#),
        ("oxfmt", "ts", ".oxfmtrc.json", ".prettierignore", "gen"),
        ("dprint", "ts", "", "dprint.json", r#"{"excludes":["**/gen"]}"#),
        ("deno", "ts", "", "deno.json", r#"{"exclude":["./gen/"]}"#),
        ("deno", "ts", "gen/deno.json", "deno.json", r#"{"fmt":{"exclude":["gen"]}}"#),
        ("deno", "ts", "", "deno.json", r#"{"fmt":{"include":["src/"]}}"#),
        ("ruff", "py", "", "ruff.toml", "[format]\nexclude = ['gen/*']"),
        ("ruff", "py", "", "pyproject.toml", "[tool.ruff]\nextend-exclude = ['gen']"),
        (
            "black",
            "py",
            "",
            "pyproject.toml",
            "[tool.black]\nexclude = '''\n/(\n  gen  # made\n | out\n)/\n'''",
        ),
        ("yapf", "py", ".style.yapf", ".yapfignore", "gen/*"),
        ("rustfmt", "rs", "", "rustfmt.toml", "ignore = ['gen']"),
        ("clang-format", "c", ".clang-format", ".clang-format-ignore", "gen/**"),
        ("stylua", "lua", "stylua.toml", ".styluaignore", "gen/"),
        ("taplo", "toml", "", "taplo.toml", "exclude = ['gen/**']"),
        ("taplo", "toml", "", "taplo.toml", "include = ['src/*.toml']"),
    ] {
        let files: Vec<_> =
            [(source, text), (config, "{}")].into_iter().filter(|it| !it.0.is_empty()).collect();
        let repo = Repo::new(TOOLS, &files);
        assert_eq!(
            repo.choice(&format!("gen/deep/a.{extension}"), ""),
            format!("{id} skips it because of {source}")
        );
        assert_eq!(repo.choice(&format!("src/a.{extension}"), ""), id);
    }
}

#[test]
fn the_excludes_of_an_outer_project_do_not_reach_an_inner_one() {
    let repo = Repo::new("ruff", &[("ruff.toml", "exclude = ['tests']"), ("inner/ruff.toml", "")]);
    assert_eq!(repo.format("inner/tests/a.py", "a=1\n"), "a = 1\n");
}

#[test]
fn excludes_that_only_the_tool_can_see_leave_the_text() {
    let repo = Repo::new(
        TOOLS,
        &[
            ("ruff.toml", "extend = 'base.toml'"),
            ("base.toml", "exclude = ['gen']"),
            ("biome.json", r#"{"files":{"includes":["src/**"]}}"#),
            ("go.mod", ""),
        ],
    );
    assert_eq!(repo.format("gen/a.py", "a=1\n"), "a=1\n");
    assert_eq!(repo.format("gen/a.ts", "a=1\n"), "a=1\n");
    assert_eq!(repo.choice("a/testdata/a.go", ""), "gofmt skips it because of a/testdata");
}

#[test]
fn shfmt_skips_what_editorconfig_ignores() {
    let repo = Repo::new(
        "shfmt",
        &[(".editorconfig", "[*]\nshell_variant = bash\n[gen/**]\nignore = true\n")],
    );
    assert_has(&repo.choice("gen/a.sh", ""), "skips it");
    assert_eq!(repo.format("src/a.sh", "a   b\n"), "a b\n");
}

#[test]
fn r3_a_template_is_not_given_to_a_formatter() {
    let repo = Repo::new("prettier", &[(".prettierrc", "{}"), ("chart/Chart.yaml", "name: a\n")]);
    for (name, text) in [
        ("chart/templates/web.yaml", "replicas: {{ .Values.count }}\n"),
        ("chart/templates/deep/a.yaml", "name: \"{{ include \"name\" . }}\"\n"),
        ("a.yml", "it's: [{{ a }}]\n"),
        ("a.yml", "{% if a %}\nb: 1\n{% endif %}\n"),
        ("a.yml", "- a: |\n    b\n  c: {{ d }}\n"),
        ("a.yml", "a: |\nb: {{ c }}\n"),
        ("a.yml", "host: <%= ENV['HOST'] %>\n"),
        ("a.html", "{% block a %}<p>a</p>{% endblock %}"),
        ("a.html", "<p>{{ .Title }}</p>"),
        ("a.html", "{{#each a}}<p>a</p>{{/each}}"),
        ("a.css", "a { color: {{ color }}; }"),
    ] {
        assert_has(&repo.choice(name, text), "it is a template");
    }
    for (name, text) in [
        ("chart/values.yaml", "a: {b: {c: 1}} # {{ d }}\n"),
        ("ci.yml", "if: ${{ github.ref }}\n"),
        ("play.yml", "name: \"{{ item }}\"\n"),
        ("a.html", "<body><div>a</div></body>"),
        ("a.json", r#"{"a":"{{ b }}","c":{"d":"{% e %}"}}"#),
        ("a.md", "Use `{{ a }}`:\n\n````md\n```\n{% a %}\n````\n\n```yaml\na: ${{ b }}\n```\n"),
        ("a.md", ":::note\n\n- a\n\n:::\n"),
        ("a.mdx", "import A from 'a'\n\n# A\n\n<A style={{ b: 1 }} />\n"),
        ("a.jsx", "<a style={{ b: 1 }} />"),
    ] {
        assert_eq!(repo.choice(name, text), "prettier", "{text}");
    }
}

const PAGE: &str = "<!DOCTYPE html>\n<html><body>{{{body}}}</body></html>\n";

#[test]
fn what_the_real_prettier_would_damage_is_left() {
    let repo = Repo::new("prettier oxfmt", &[(".prettierrc", "{}"), ("ox/.oxfmtrc.json", "{}")]);
    let long = format!("{{{{ user.{} }}}}", "name".repeat(20));
    for (name, text, lost) in [
        ("main.hbs", PAGE, "DOCTYPE"),
        ("config.yaml.handlebars", "a: {{a}}\nb:\n  - {{b}}\n", "\n  - "),
        ("django.html", &format!("<p>{long}</p>\n"), &long),
        ("script.html", "<script>\n{{ code }}\n</script>\n", "{{ code }}"),
        ("header.html", "<div>\n<p>a</p>\n", "<div>\n<p>"),
        ("hugo.md", "{{< highlight py >}}\ndef __init__(a):\n{{< /highlight >}}\n", "__init__"),
        ("ejs.md", "<% for (a of b) { %>\n- <%= a %>\n<% } %>\n", "\n<% }"),
        ("helm.md", "```yaml\na: {{ b }}\n```\n", "{{ b }}"),
        ("front.md", "---\ndate: {{date}}\n---\n", "{{date}}"),
        ("mkdocs.md", "!!! note\r\n    Text.\r\n", "    Text"),
        ("vitepress.md", ":::note\n\n- a\n:::\n", "a\n:::"),
        ("comment.mdx", "{/*\n  a\n\n  b\n*/}\n", "{/*"),
        ("tabs.mdx", "<Tab>\n  ```py\n  if a:\n      b\n  ```\n</Tab>\n", "if a:\n"),
        ("{{cookiecutter.name}}/a.js", "{{ code }}\n", "{{ code }}"),
    ] {
        assert_has(&repo.choice(name, text), "prettier is not given this file");
        assert_has(&repo.choice(&format!("ox/{name}"), text), "oxfmt is not given this file");
        let damaged = repo.by_cli("node prettier/bin/prettier.cjs --write FILE", name, text);
        assert!(text.contains(lost) && !damaged.contains(lost), "{name}: {damaged}");
    }
}

#[test]
fn a_file_in_another_language_than_its_name_says_is_left() {
    let repo = Repo::new(TOOLS, &[(".prettierrc", "{}"), (".clang-format", "")]);
    for (name, text) in [
        ("partial.hbs", "{{> header}}\n"),
        ("a.json", "{\"a\": {{ a }}}\n"),
        ("jekyll.js", "---\n---\nlet a = {{ site.a }};\n"),
        ("qt.ts", "<?xml version=\"1.0\"?>\n<TS></TS>\n"),
        ("matlab.m", "function y = f(x)\n% Turns it.\ny = x';\nend\n"),
    ] {
        assert_has(&repo.choice(name, text), "is not given this file");
    }
    assert_eq!(repo.format("a.m", "#import <a.h>\nint  a;\n"), "#import <a.h>\nint a;\n");
}

#[test]
fn the_templates_of_ember_and_angular_are_formatted() {
    let repo = Repo::new(
        "prettier",
        &[
            (".prettierrc", "{}"),
            ("package.json", r#"{"devDependencies":{"ember-source":"6"}}"#),
            ("server/package.json", r#"{"dependencies":{"handlebars":"4"}}"#),
            ("ng/package.json", r#"{"dependencies":{"@angular/core":"20"}}"#),
        ],
    );
    assert_eq!(repo.format("app/a.hbs", "<A  @b={{ c }} />"), "<A @b={{c}} />");
    assert_eq!(repo.format("ng/a.html", "<p >{{ a }}</p>"), "<p>{{ a }}</p>\n");
    for value in ["$index + 1", "template.name", "range.start", "end", "!a", "-1", "block | json"] {
        let formatted = repo.format("ng/a.html", &format!("<p >{{{{ {value} }}}}</p>"));
        assert_eq!(formatted, format!("<p>{{{{ {value} }}}}</p>\n"));
    }
    for tag in ["{{ .Title }}", "{{ range $a }}", "{{- a }}", "{{#a}}", "{{ template \"a\" }}"] {
        assert_has(&repo.choice("ng/a.html", tag), "it is a template");
    }
    for (name, text) in [("server/a.hbs", "a"), ("app/a.yaml.hbs", "a"), ("app/a.hbs", PAGE)] {
        assert_has(&repo.choice(name, text), "it is a template");
    }
}

#[test]
fn fw14_lock_files_generated_files_and_installed_packages_are_left() {
    let repo = Repo::new("prettier gofmt", &[(".prettierrc", "{}"), ("go.mod", "")]);
    for (name, text, why) in [
        ("package-lock.json", "", "lock file"),
        ("app/pnpm-lock.yaml", "", "lock file"),
        ("a.min.js", "", "generated"),
        ("a.ts", "/**\n * @generated\n */", "generated"),
        ("a.go", "// Code generated by protoc. DO NOT EDIT.\n", "generated"),
        ("node_modules/a/index.js", "", "installed package"),
    ] {
        assert_has(&repo.choice(name, text), why);
    }
    assert_eq!(repo.choice("file-lock.ts", "const mark = '@generated';"), "prettier");
}

#[test]
fn a_tag_in_a_block_scalar_is_text() {
    let repo = Repo::new("prettier", &[(".prettierrc", "{}")]);
    let tags = "tags: |- # Docker's\n  type=sha\n\n  type=semver,pattern={{version}}\n";
    assert_eq!(repo.format("a.yml", &format!("{tags}a:   1\n")), format!("{tags}a: 1\n"));
    assert_eq!(repo.choice("a.md", &format!("```yaml\n{tags}```\n")), "prettier");
}
