// Settings, the five originals, and the /toolrail command.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import {
  bash,
  edit,
  PATIENT,
  scriptFormatter,
  typescriptProject,
  UPPERCASE,
  warnings,
  write,
} from "../support/fixtures.mjs";
import { folder, pi, prompt, repository, ROOT, say } from "../support/index.mjs";

const RELOAD = path.join(ROOT, "tests/support/reload.ts");

test("F6: bad settings give the person one warning, the model nothing, and the rest works", async () => {
  const project = repository();
  const run = await pi({
    cwd: project.dir,
    globalSettings: {
      formatter: { timeoutMs: "soon", formatters: { upper: scriptFormatter(UPPERCASE) } },
      shellFormat: [],
    },
    projectSettings: { commitLint: { mood: "always" } },
    turns: [write("a.txt", "one\n"), bash("git commit -m wip"), bash("echo hi")],
  });
  assert.equal(warnings(run).length, 1);
  const [heading, ...lines] = warnings(run)[0].split("\n");
  assert.equal(heading, "toolrail: settings:");
  assert.match(
    lines[0],
    /^- global formatter\.timeoutMs: expected a positive integer .*agent.settings\.json/,
  );
  assert.match(lines[1], /^- project commitLint\.mood: unknown field .*\.pi.settings\.json/);
  assert.match(lines[2], /^- global shellFormat: expected an object/);
  assert.deepEqual(lines.slice(3), ["Run /skill:toolrail to diagnose."]);
  assert.equal(project.read("a.txt"), "ONE\n");
  assert.equal(run.calls[1].isError, true);
  assert.match(run.calls[2].text, /^Exit code 0 · .*\nhi$/);
  assert.doesNotMatch(JSON.stringify(run.requests), /timeoutMs|mood/);
});

test("with every job disabled, results are Pi's own", async () => {
  const project = typescriptProject();
  const blocks = ["formatter", "typeCheck", "commitLint", "shellFormat", "outputLimits"];
  const run = await pi({
    cwd: project.dir,
    globalSettings: Object.fromEntries(blocks.map((block) => [block, { enabled: false }])),
    turns: [
      write("a.ts", "const a:string=1"),
      bash("git commit -q --allow-empty -m wip; echo ran"),
      bash("seq 3000"),
    ],
  });
  assert.deepEqual(
    run.calls.slice(0, 2).map(({ text }) => text),
    ["Successfully wrote to a.ts", "ran\n"],
  );
  assert.match(run.calls[2].text, /^1001\n[^]*\[Showing lines 1001-3000 of 3000/);
  assert.deepEqual(run.notifications, []);
});

test("a job stands down while its original is installed, and the person learns how to remove it", async () => {
  const original = folder({
    "package.json": '{"name": "@zhuxixi/pi-commit-lint", "pi": {"extensions": []}}',
  });
  const run = await pi({
    cwd: repository().dir,
    packages: [original.dir],
    turns: [bash("git commit -q --allow-empty -m wip")],
  });
  assert.match(run.calls[0].text, /^Exit code 0/);
  assert.equal(warnings(run).length, 1);
  assert.ok(warnings(run)[0].endsWith(`pi remove ${original.dir}`), warnings(run)[0]);
});

test("/toolrail shows what was done, and its switches outlast a reload", async () => {
  const project = typescriptProject({ "a.ts": "export const a: number = 1;\n" });
  const commit = bash("git commit -q --allow-empty -m wip");
  const turns = [
    [commit, edit("a.ts", "1", "'1'"), say(), prompt("/toolrail")],
    [prompt("/toolrail off commit"), prompt("/reload-now"), commit, say()],
    [prompt("/toolrail on commit"), commit, say(), prompt("/toolrail off everything")],
  ].flat();
  const run = await pi({ cwd: project.dir, extensions: [RELOAD], globalSettings: PATIENT, turns });
  assert.deepEqual(
    run.calls.map(({ isError }) => isError),
    [true, false, false, true],
  );
  const view = run.notifications.find(({ message }) => message.includes("so far")).message;
  for (const line of [
    /1 file formatted/,
    /1 new error reported/,
    /1 commit blocked/,
    /typeCheck\.waitMs = 60000 \(/,
  ])
    assert.match(view, line);
  assert.ok(warnings(run).includes("toolrail: 1 type error from the agent's changes remains."));
  assert.match(warnings(run).at(-1), /^Usage: \/toolrail off format\|/);
  const statuses = run.statuses.map(({ text }) => text);
  for (const status of ["toolrail", "toolrail · 1 type error", "toolrail · commit off"])
    assert.ok(statuses.includes(status), status);
});
