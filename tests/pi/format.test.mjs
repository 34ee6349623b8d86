// Formatting as the model meets it in Pi, with the real Prettier and Ruff.
import assert from "node:assert/strict";
import fs from "node:fs";
import { before, describe, test } from "node:test";
import { bash, edit, scriptFormatter, warnings, write } from "../support/fixtures.mjs";
import { devPackage, pi, repository, tool } from "../support/index.mjs";

/** The ` ` and `+` lines of a result's diff, as the model would quote them. */
function quote({ text }) {
  const lines = text.slice(text.indexOf("\n@@ ")).split("\n");
  return lines.flatMap((line) => (/^[ +]/.test(line) ? [line.slice(1)] : [])).join("\n");
}

/** An edit that takes its old text from the result before it, with no read between. */
const fromDiff =
  (path, change) =>
  ({ calls }) =>
    edit(path, quote(calls.at(-1)), change(quote(calls.at(-1))));

describe("formatting in Pi", () => {
  const LEGACY = "var  keep = {a:1}\n\nfunction f() { return 1 }\n\nconst limit = 10;\n";
  const CRLF = "const a = 1;\r\nconst b = [2];\r\n";
  const RAW = '{"a":1,"b":[1,2]}\n';
  const HELM = "replicas: {{ .Values.count }}\n";
  const LONG = Array.from({ length: 200 }, (_, n) => `var  v${n} = ${n}\n`).join("");
  let project, run;
  const results = (path) => run.calls.filter(({ args }) => args.path === path);
  const report = (path, index = 0) => results(path)[index].content[1]?.text;

  before(async () => {
    const files = {
      ".prettierrc": "{}",
      ".prettierignore": "fixtures/\n",
      "ruff.toml": "",
      "chart/Chart.yaml": "name: web\n",
      "crlf/.prettierrc": '{ "endOfLine": "crlf" }',
      "crlf/a.js": CRLF,
      "a.js": CRLF,
      "bom.js": "\uFEFFconst a = 1;\r\n",
      "src/old.js": LEGACY,
      "real/linked.js": "const a = 1;\n",
      "m.py": "x = 1\n",
      "long.js": LONG,
      "hard.js": "const a = 1;\n",
    };
    project = repository(files, { prettier: devPackage("prettier") });
    project.link(".venv/bin/ruff", tool("formatters/bin/ruff"));
    project.link("link.js", "real/linked.js");
    fs.linkSync(project.path("hard.js"), project.path("twin.js"));
    const formatters = {
      wiper: scriptFormatter(': > "$1"', ".cjs"),
      crasher: scriptFormatter('echo ha > "$1"; kill -KILL $$', ".txt"),
      absent: { ...scriptFormatter("", ".zig"), command: "no-such-formatter" },
    };
    run = await pi({
      cwd: project.dir,
      globalSettings: { formatter: { formatters } },
      turns: [
        edit("src/old.js", "const limit = 10;", "const limit=25"),
        write("fixtures/deep/raw.json", RAW),
        write("src/raw.json", RAW),
        write("n.cjs", "export const n = 1;\n"),
        write("chart/templates/web.yaml", HELM),
        edit("a.js", "[2]", "[2,3]"),
        edit("crlf/a.js", "[2]", "[2,3]"),
        edit("m.py", "x = 1", "import json\n\nx = 1"),
        edit("m.py", "x = 1", "x = json.dumps('a')"),
        fromDiff("m.py", (text) => text.replace('"a"', '"b"')),
        edit("bom.js", "1;", "[1,2]"),
        fromDiff("bom.js", (text) => text.replace("2", "3")),
        write("broken.js", "const a = (\n"),
        edit("link.js", "1;", "[1,2]"),
        edit("hard.js", "1;", "[1,2]"),
        edit("long.js", "v100 = 100", "v100=[1,2]"),
        edit("long.js", "v150 = 150", "v150 = = 1"),
        write("notes.txt", "half and half\n"),
        write("one.zig", "a"),
        write("two.zig", "a"),
        bash("echo 'a=1' > shell.js"),
      ],
    });
  });

  test("F25: every call succeeds, and a report is one more block after Pi's own", () => {
    assert.deepEqual(
      run.calls.filter(({ isError }) => isError),
      [],
    );
    const [own, added, ...rest] = results("src/old.js")[0].content;
    assert.match(own.text, /^Successfully/);
    assert.match(added.text, /^Formatted by prettier: line 5 changed\n@@ -2,4 \+2,4 @@\n/);
    assert.deepEqual(rest, []);
  });

  test("R1 FW1: a small edit changes one line of a file that was never formatted", () => {
    assert.equal(project.read("src/old.js"), LEGACY.replace("10", "25"));
    assert.equal(project.git("diff", "--numstat", "src/old.js"), "1\t1\tsrc/old.js\n");
  });

  test("R2: the ignore file at the root holds", () => {
    assert.equal(project.read("fixtures/deep/raw.json"), RAW);
    assert.equal(report("fixtures/deep/raw.json"), undefined);
    assert.equal(project.read("src/raw.json"), '{ "a": 1, "b": [1, 2] }\n');
  });

  test("R3 F34: an emptied file is restored, and a template is not touched", () => {
    assert.equal(project.read("n.cjs"), "export const n = 1;\n");
    assert.match(report("n.cjs"), /^toolrail: wiper failed for .* Its change was undone\.\n\n/);
    const [, skill] = report("n.cjs").match(/troubleshooting Skill at (.*)\.$/);
    assert.match(fs.readFileSync(skill, "utf8"), /name: toolrail/);
    assert.equal(project.read("chart/templates/web.yaml"), HELM);
  });

  test("R4: a CRLF file keeps its line endings", () => {
    for (const name of ["a.js", "crlf/a.js"]) assert.equal(project.read(name), CRLF.replace("[2]", "[2, 3]"));
  });

  test("R6 F29: an unused import stays, and the diff works as the next old text", () => {
    assert.match(report("m.py", 1), /\n\+x = json\.dumps\("a"\)$/);
    assert.equal(project.read("m.py"), 'import json\n\nx = json.dumps("b")\n');
  });

  test("the diff also works on the first line of a file with a BOM and CRLF", () => {
    assert.equal(project.read("bom.js"), "\uFEFFconst a = [1, 3];\r\n");
  });

  test("a syntax error is shown without the pointer, and the file is as written", () => {
    assert.match(report("broken.js"), /^toolrail: prettier failed for .*SyntaxError/s);
    assert.doesNotMatch(report("broken.js"), /Skill/);
    assert.equal(project.read("broken.js"), "const a = (\n");
  });

  test("in a long file, changes and syntax errors have the file's own line numbers", () => {
    assert.match(report("long.js"), /^Formatted by prettier: line 101 changed\n/);
    assert.match(report("long.js", 1), /SyntaxError: .*\(151:13\)/);
    const expected = LONG.replace(" v100 = 100", "v100 = [1, 2];").replace("= 150", "= = 1");
    assert.equal(project.read("long.js"), expected);
  });

  test("symbolic and hard links stay links", () => {
    assert.equal(project.read("twin.js"), "const a = [1, 2];\n");
    assert.ok(fs.lstatSync(project.path("link.js")).isSymbolicLink());
    assert.equal(project.read("real/linked.js"), "const a = [1, 2];\n");
  });

  test("FW2: a crash is undone", () => {
    assert.match(report("notes.txt"), /\(signal SIGKILL\)\. Its change was undone\./);
    assert.equal(project.read("notes.txt"), "half and half\n");
  });

  test("FW9: a missing program is told to the person once, and not to the model", () => {
    assert.deepEqual([report("one.zig"), report("two.zig")], [undefined, undefined]);
    assert.equal(warnings(run).filter((message) => message.includes("no-such-formatter")).length, 1);
  });

  test("FW20: a file that bash wrote is not formatted", () => {
    assert.equal(project.read("shell.js"), "a=1\n");
  });
});
