// How the extension and its Skill get into Pi.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { bash, scriptFormatter, UPPERCASE, warnings, write } from "../support/fixtures.mjs";
import {
  barePi,
  BINARY,
  folder,
  packageCopy,
  PI,
  pi,
  printMode,
  prompt,
  ROOT,
  say,
} from "../support/index.mjs";

const CACHE = "node_modules/.cache/jiti";

const support = (name) => path.join(ROOT, "tests/support", name);
const piWith = (copy, options) =>
  barePi({ ...options, packages: [copy.dir], env: { TOOLRAIL_BIN: BINARY, ...options.env } });

for (const [name, command] of [
  ["Pi's command", PI],
  ["another build of Pi", path.join(PI, "../../cli.js")],
]) {
  test(`in ${name}, a formatter waits in Pi's own file queue`, async () => {
    const project = folder();
    const run = await pi({
      pi: command,
      cwd: project.dir,
      extensions: [support("slow-append.ts")],
      globalSettings: { formatter: { formatters: { upper: scriptFormatter(UPPERCASE) } } },
      turns: [write("a.txt", "one\n")],
    });
    assert.deepEqual(warnings(run), []);
    assert.equal(project.read("a.txt"), "ONE\nTWO\n");
  });
}

test("what is compiled is kept with the package, not in the temp folder", async () => {
  const [copy, tmp] = [packageCopy(), folder()];
  const run = await piWith(copy, { env: { TMPDIR: tmp.dir }, turns: [bash("echo one")] });
  assert.match(run.calls[0].text, /^Exit code 0 /);
  assert.deepEqual(fs.readdirSync(tmp.path("jiti")), []);
  assert.match(fs.readdirSync(copy.path(CACHE)).join(), /session/);
});

test("a package that cannot be written to works", async () => {
  const copy = packageCopy();
  copy.write("node_modules", "");
  const run = await piWith(copy, { turns: [bash("echo one")] });
  assert.match(run.calls[0].text, /^Exit code 0 /);
  assert.deepEqual(warnings(run), []);
});

test("it loads where nothing that is compiled can be saved", async () => {
  const [copy, tmp] = [packageCopy(), folder({ jiti: "" })];
  const start = () => piWith(copy, { env: { TMPDIR: tmp.dir }, turns: [bash("echo one")] });
  await start();
  // Unlike permissions, a folder in a file's place also stops root.
  for (const name of fs.readdirSync(copy.path(CACHE))) {
    fs.rmSync(copy.path(`${CACHE}/${name}`));
    fs.mkdirSync(copy.path(`${CACHE}/${name}`));
  }
  const run = await start();
  assert.match(run.calls[0].text, /^Exit code 0 /);
  assert.deepEqual(warnings(run), []);
});

test("a damaged package is named once, Pi works, and /reload takes the mended one", async () => {
  const copy = packageCopy();
  const session = copy.read("extension/session.ts");
  copy.write("extension/session.ts", "export {");
  const mend = () => copy.write("extension/session.ts", session);
  const run = await piWith(copy, {
    extensions: [support("reload.ts")],
    turns: [bash("echo one"), say(), mend, prompt("/reload-now"), bash("echo two")],
  });
  assert.equal(run.calls[0].text, "one\n");
  assert.match(run.calls[1].text, /^Exit code 0 /);
  assert.equal(warnings(run).length, 1);
  assert.match(warnings(run)[0], /could not load.*session\.ts/s);
});

test("/reload takes all of an updated package", async () => {
  const copy = packageCopy();
  const rename = (file, from, to) =>
    copy.write(`extension/${file}`, copy.read(`extension/${file}`).replaceAll(from, to));
  const update = () => {
    rename("command.ts", "Usage:", "Use:");
    for (const file of ["toolrail.mjs", "parts.ts", "command.ts"]) rename(file, "runCommand", "run");
    rename("load.cjs", "parts.ts", "pieces.ts");
    fs.renameSync(copy.path("extension/parts.ts"), copy.path("extension/pieces.ts"));
  };
  const usage = prompt("/toolrail off");
  const run = await piWith(copy, {
    extensions: [support("reload.ts")],
    turns: [usage, update, prompt("/reload-now"), usage],
  });
  assert.deepEqual(
    warnings(run).map((text) => text.split(":")[0]),
    ["Usage", "Use"],
  );
});

test("the Skill is in the menu, is sent as Pi sends any, and costs the system prompt nothing", async () => {
  const sent = (run) => run.requests[0].messages.at(-1);
  for (const asked of ["/skill:toolrail", "/skill:toolrail why is $1\nslow?"]) {
    const byPi = await barePi({
      args: ["--skill", path.join(ROOT, "skills")],
      turns: [prompt(asked), say()],
    });
    assert.match(JSON.stringify(sent(byPi)), /Troubleshooting toolrail/);

    let menu;
    const list = async ({ send }) => void (menu = await send({ type: "get_commands" }));
    const run = await pi({ turns: [list, prompt(asked), say()] });
    assert.ok(menu.commands.some(({ name }) => name === "skill:toolrail"));
    assert.deepEqual(sent(run), sent(byPi));
    assert.doesNotMatch(run.systemPrompt, /toolrail/);

    const printed = await pi({ turns: [say()], host: (dirs) => printMode(dirs, asked) });
    assert.deepEqual(sent(printed), sent(byPi));
  }
});
