// A project's programs run only with the person's consent, and names and messages stay data.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  bash,
  PATIENT,
  scriptFormatter,
  TSCONFIG,
  typescriptProject,
  UPPERCASE,
  write,
} from "../support/fixtures.mjs";
import { call, folder, pi, prompt, repository, say } from "../support/index.mjs";

/** A project in which everything that could run leaves a mark in `marks`. */
function trappedProject(marks) {
  const js = (name) =>
    `require("node:fs").writeFileSync(${JSON.stringify(marks.path(name.replace("/", " ")))}, "");\n`;
  const sh = (name) => `#!/bin/sh\n: > '${marks.path(name)}'\n`;
  const tool = (name, version) => ({
    [`node_modules/${name}/package.json`]: JSON.stringify({ name, version, main: "index.cjs" }),
    [`node_modules/${name}/index.cjs`]: js(name),
    [`node_modules/${name}/lib/${name}.js`]: js(name),
  });
  const project = repository({
    "package.json": '{"devDependencies": {"prettier": "3", "typescript": "5"}}',
    "tsconfig.json": TSCONFIG,
    "prettier.config.cjs": js("prettier config"),
    "commitlint.config.cjs": js("commitlint config"),
    "layout.cjs": js("shell formatter"),
    "ruff.toml": "",
    ...tool("prettier", "3.10.3"),
    ...tool("typescript", "5.9.3"),
    ...tool("@commitlint/load", "20.0.0"),
  });
  project.write("node_modules/.bin/tidy", sh("project bin"), 0o755);
  project.write(".venv/bin/ruff", sh("ruff"), 0o755);
  return project;
}

const GLOBAL = {
  ...PATIENT,
  formatter: {
    formatters: {
      tidy: { command: "tidy", args: ["$FILE"], files: { extensions: [".ini"] } },
      upper: scriptFormatter(UPPERCASE),
    },
  },
};
const WORK = [
  ...["a.ts", "a.py", "a.ini", "a.cfg", "a.txt"].map((file) => write(file, "x=1\n")),
  bash("git commit -m wip"),
  bash("echo hi"),
  say(),
  prompt("/toolrail a.ts"),
];
const projectSettings = (marks) => ({
  formatter: { formatters: { own: scriptFormatter(`: > '${marks.path("project formatter")}'`, ".cfg") } },
  shellFormat: { formatter: "./layout.cjs" },
});

test("F1 TW25: an untrusted project's settings and programs never run", async () => {
  const marks = folder();
  const project = trappedProject(marks);
  await pi({
    cwd: project.dir,
    trust: false,
    globalSettings: GLOBAL,
    projectSettings: projectSettings(marks),
    turns: WORK,
  });
  assert.deepEqual(fs.readdirSync(marks.dir), []);
  assert.equal(project.read("a.txt"), "X=1\n");
});

test("where Pi had nothing to ask, tools that came with the repository do not run", async () => {
  const marks = folder();
  const project = trappedProject(marks);
  project.git("add", "-f", "node_modules", ".venv");
  await pi({ cwd: project.dir, trust: null, globalSettings: GLOBAL, turns: WORK });
  assert.deepEqual(fs.readdirSync(marks.dir), []);
});

test("a trusted project's programs run, but not before the agent edits or commits", async () => {
  const marks = folder();
  const project = trappedProject(marks);
  const { formatter } = projectSettings(marks);
  let early;
  const looking = [call("read", { path: "package.json" }), bash("ls"), say(), prompt("/toolrail")];
  const turns = [...looking, () => void (early = fs.readdirSync(marks.dir)), ...WORK];
  await pi({ cwd: project.dir, globalSettings: GLOBAL, projectSettings: { formatter }, turns });
  assert.deepEqual(early, []);
  for (const mark of ["prettier", "typescript", "ruff", "project bin", "project formatter"])
    assert.ok(fs.existsSync(marks.path(mark)), mark);
});

test("file names and commit text with quotes, $, newlines or a leading dash stay data", async () => {
  const project = typescriptProject();
  const names = ['it\'s "q"', "$(touch mark) `touch mark` $HOME $&", "two\nlines", "--write", "данные 数据"];
  const run = await pi({
    cwd: project.dir,
    globalSettings: GLOBAL,
    turns: [
      ...names.flatMap((name) => [
        write(`${name}.ts`, "export const a:string=1"),
        write(`${name}.txt`, "a\n"),
      ]),
      bash(`git commit -m '-n "$(touch mark)" \`touch mark\`\nsecond line'`),
      bash('git commit -m "wip $(touch mark)"'),
    ],
  });
  for (const [index, name] of names.entries()) {
    assert.deepEqual(
      [`${name}.ts`, `${name}.txt`].map(project.read),
      ["export const a: string = 1;\n", "A\n"],
      name,
    );
    assert.match(run.calls[2 * index].text, /\.ts\(1,14\): error TS2322/, name);
  }
  assert.deepEqual(
    run.calls.slice(-2).map(({ isError }) => isError),
    [true, true],
  );
  assert.ok(!fs.existsSync(project.path("mark")));
});
