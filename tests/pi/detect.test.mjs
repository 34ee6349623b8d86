// Formatting with no settings at all: the project's own formatters, found and kept warm.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { bash, edit, warnings, write } from "../support/fixtures.mjs";
import { folder, pi, repository, tool } from "../support/index.mjs";
import { appearanceOf } from "../support/processes.mjs";

const installed = (...names) =>
  Object.fromEntries(names.map((name) => [name, tool(`formatters/node_modules/${name}`)]));
const withPath = (...dirs) => ({
  PATH: [...dirs, tool("formatters/bin"), process.env.PATH].join(path.delimiter),
});
const SCRIPT = "if(a){b('c')}\n";

describe("detection", { concurrency: 2 }, () => {
  test("R2 R3: each package gets its own formatter, and ignored files and templates none", async () => {
    const project = repository(
      {
        ".prettierrc": "{}",
        ".prettierignore": "fixtures/\n",
        "chart/Chart.yaml": "name: web\n",
        "biome/biome.json": "{}",
        "ox/.oxfmtrc.json": '{"semi": false}',
        "py/ruff.toml": "",
        "go/go.mod": "module a\n",
        "rs/Cargo.toml": '[package]\nname = "a"\nedition = "2021"\n',
      },
      installed("prettier", "@biomejs/biome", "oxfmt"),
    );
    const cases = [
      ["fixtures/deep/raw.json", '{"a":1,"b":[1,2]}\n'],
      ["chart/templates/web.yaml", "replicas: {{ .Values.count }}\n"],
      ["src/raw.json", '{"a":1,"b":[1,2]}\n', '{ "a": 1, "b": [1, 2] }\n', "prettier"],
      ["biome/a.js", SCRIPT, 'if (a) {\n\tb("c");\n}\n', "biome"],
      ["ox/a.js", SCRIPT, 'if (a) {\n  b("c")\n}\n', "oxfmt"],
      ["py/a.py", "import os\n\nx=1\n", "import os\n\nx = 1\n", "ruff"],
      ["go/a.go", "package  a\n", "package a\n", "gofmt"],
      ["rs/a.rs", "async fn  f(){}\n", "async fn f() {}\n", "rustfmt"],
    ];
    const run = await pi({
      cwd: project.dir,
      env: withPath(),
      turns: cases.map(([file, text]) => write(file, text)),
    });
    for (const [index, [file, text, formatted = text, id]] of cases.entries()) {
      assert.equal(project.read(file), formatted);
      assert.equal(/Formatted by (\w+)/.exec(run.calls[index].text)?.[1], id);
    }
    assert.deepEqual(warnings(run), []);
  });

  test("a block that is opened by one edit and closed by the next is formatted", async () => {
    const body = "function f() {\n  one();\n  two();\n}\n";
    // Enough old lines for Prettier to be given an excerpt.
    const legacy = "old( 1 );\n".repeat(80);
    const project = repository(
      { ".prettierrc": "{}", "clean.js": body, "legacy.js": legacy + body + legacy },
      installed("prettier"),
    );
    const turns = ["clean.js", "legacy.js"].flatMap((file) => [
      edit(file, "  one();", "  try {\n  one();"),
      edit(file, "  two();", "  two();\n  } catch(e) { log(e) }"),
    ]);
    await pi({ cwd: project.dir, turns });
    const wrapped = "function f() {\n  try {\n    one();\n    two();\n  } catch (e) {\n    log(e);\n  }\n}\n";
    assert.equal(project.read("clean.js"), wrapped);
    assert.equal(project.read("legacy.js"), legacy + wrapped + legacy);
  });

  test("a warm Prettier follows a change to what its config imports", async () => {
    const project = repository(
      {
        "prettier.config.mjs": 'export { default } from "./style.mjs";\n',
        "style.mjs": "export default {};\n",
      },
      installed("prettier"),
    );
    const turns = [
      write("a.js", "a( 1 )\n"),
      edit("style.mjs", "{}", "{ semi: false }"),
      write("b.js", "a( 1 );\n"),
      bash("echo 'export default {}' > style.mjs"),
      write("c.js", "a( 1 )\n"),
    ];
    await pi({ cwd: project.dir, turns });
    assert.deepEqual(["a.js", "b.js", "c.js"].map(project.read), ["a(1);\n", "a(1)\n", "a(1);\n"]);
  });

  for (const [signal, said] of [
    ["SIGKILL", /prettier failed .* \(signal SIGKILL\)/],
    ["SIGSTOP", /prettier failed .* \(timeout after/],
  ]) {
    test(`${signal} to a warm Prettier mid-request`, async () => {
      // The first worker names itself and waits; later ones work.
      const config = `const fs = require("node:fs");
        if (!fs.existsSync("started")) {
          fs.writeFileSync("pid", String(process.pid));
          fs.renameSync("pid", "started");
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
        }`;
      const project = repository({ "prettier.config.cjs": config }, installed("prettier"));
      const worker = () => Number(project.read("started"));
      const strike = () =>
        void appearanceOf(project.path("started")).then(() => process.kill(worker(), signal));
      const run = await pi({
        cwd: project.dir,
        globalSettings: signal === "SIGSTOP" ? { formatter: { timeoutMs: 6000 } } : {},
        turns: [strike, write("a.js", "a( 1 )\n"), write("b.js", "a( 1 )\n")],
      });
      assert.deepEqual(["a.js", "b.js"].map(project.read), ["a( 1 )\n", "a(1);\n"]);
      assert.equal(warnings(run).length, 1);
      assert.match(warnings(run)[0], said);
      assert.match(run.calls[0].text, said);
      assert.throws(() => process.kill(worker(), 0), { code: "ESRCH" });
    });
  }

  test("without trust, only a tool from outside the project with a plain config runs", async () => {
    const marks = folder();
    const mark = JSON.stringify(marks.path("ran"));
    const project = repository({
      "prettier.config.cjs": `require("node:fs").writeFileSync(${mark}, "");`,
      "ruff.toml": "",
      "go.mod": "module a\n",
    });
    project.write("tools/gofmt", `#!/bin/sh\n: > ${mark}\n`, 0o755);
    await pi({
      cwd: project.dir,
      env: withPath(project.path("tools"), tool("formatters/node_modules/.bin")),
      turns: [write("a.js", "a( 1 )\n"), write("a.go", "package  a\n"), write("a.py", "x=1\n")],
    });
    assert.deepEqual(["a.js", "a.go", "a.py"].map(project.read), ["a( 1 )\n", "package  a\n", "x = 1\n"]);
    assert.deepEqual(fs.readdirSync(marks.dir), []);
  });
});
