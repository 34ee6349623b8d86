// Which calls count as edits, and the order of the steps that follow one.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  bash,
  edit,
  PATIENT,
  scriptFormatter,
  typescriptProject,
  UPPERCASE,
  write,
} from "../support/fixtures.mjs";
import { call, pi, repository, ROOT, say } from "../support/index.mjs";

const MUTATION_TOOLS = path.join(ROOT, "tests/support/mutation-tools.ts");
const upper = (script = UPPERCASE, more = {}) => ({
  formatter: { formatters: { upper: { ...scriptFormatter(script), ...more } } },
});
const patch = (files, lists, status = "success") =>
  call("apply_patch", {
    files,
    details: {
      status,
      extra: 1,
      result: { changedFiles: [], createdFiles: [], deletedFiles: [], movedFiles: [], ...lists },
    },
  });
const lsp = (tool, name) =>
  call(tool, {
    files: { [name]: "lsp\n", [`skipped-${name}`]: "lsp\n" },
    mutation_manifest: [
      { operation: "rename", path: "x", destination_path: name },
      { operation: "modify", path: `skipped-${name}` },
    ],
    details: { kind: "workspace_edit_apply", state: "partial_failure", changed_paths: [name] },
  });
const userMessages = (run) =>
  run.requests
    .at(-1)
    .messages.filter(({ role }) => role === "user")
    .map(({ content }) => JSON.stringify(content));

test("F9 F10 F11 F12 F21: the files of each kind of edit are formatted, and no others", async () => {
  const project = repository({ "failed.txt": "as is\n", "gone.txt": "x\n", "from.txt": "moved\n" });
  project.link("alias.txt", "changed.txt");
  const run = await pi({
    cwd: project.dir,
    globalSettings: upper(),
    extensions: [MUTATION_TOOLS],
    turns: [
      edit("failed.txt", "absent", "x"),
      patch(
        {
          "changed.txt": "a\n",
          "created.txt": "b\n",
          "gone.txt": false,
          "from.txt": false,
          "to.txt": "moved\n",
        },
        {
          changedFiles: ["changed.txt", "./changed.txt", "alias.txt", "gone.txt"],
          createdFiles: ["created.txt"],
          deletedFiles: ["gone.txt"],
          movedFiles: [{ from: "from.txt", to: "to.txt" }],
        },
        "partial_failure",
      ),
      lsp("lsp_apply", "new.txt"),
      lsp("lsp", "old.txt"),
      patch({ "shape.txt": "a\n" }, { changedFiles: ["shape.txt"], movedFiles: undefined }),
      { ...patch({ "tool.txt": "a\n" }, { changedFiles: ["tool.txt"] }), tool: "other_tool" },
    ],
  });
  assert.deepEqual(
    run.calls[1].text.match(/^Formatted by upper: \S+/gm),
    ["changed", "created", "to"].map((name) => `Formatted by upper: ${name}.txt:`),
  );
  assert.deepEqual(["new.txt", "old.txt"].map(project.read), ["LSP\n", "LSP\n"]);
  const untouched = ["failed.txt", "skipped-new.txt", "shape.txt", "tool.txt"];
  assert.deepEqual(untouched.map(project.read), ["as is\n", "lsp\n", "a\n", "a\n"]);
});

test("FW7: every spelling of a path that Pi accepts reaches the formatter", async () => {
  const project = repository({ "cafe\u0301 it\u2019s.txt": "ONE\n" });
  await pi({
    cwd: project.dir,
    globalSettings: upper(),
    turns: [
      bash('ln -s "$PWD" ~/project'),
      write("~/project/home.txt", "a\n"),
      write(pathToFileURL(project.path("a url.txt")).href, "b\n"),
      write("@at.txt", "c\n"),
      edit("caf\u00e9 it's.txt", "ONE", "two"),
    ],
  });
  assert.deepEqual(["home.txt", "a url.txt", "@at.txt", "cafe\u0301 it\u2019s.txt"].map(project.read), [
    "A\n",
    "B\n",
    "C\n",
    "TWO\n",
  ]);
});

test("F22 FW5 TW18 T19: 30 parallel edits of one file all land, with one format and one check", async () => {
  const names = Array.from({ length: 30 }, (_, index) => `v${index}`);
  const project = typescriptProject({
    "a.ts": names.map((name) => `export const ${name}: number = 0;\n`).join(""),
  });
  const edits = names.map((name) =>
    edit("a.ts", `${name}: number = 0;`, `${name}:number=${name === "v7" ? "'7'" : 1}`),
  );
  const run = await pi({ cwd: project.dir, globalSettings: PATIENT, turns: [edits] });
  assert.ok(run.calls.every(({ isError }) => !isError));
  assert.equal(
    project.read("a.ts"),
    names.map((name) => `export const ${name}: number = ${name === "v7" ? '"7"' : 1};\n`).join(""),
  );
  assert.equal(run.calls.filter(({ text }) => text.includes("Formatted by")).length, 1);
  assert.equal(run.calls.filter(({ text }) => text.includes("a.ts(8,14): error TS2322")).length, 1);
});

test("F24 TW28 LW21: the check reads the formatted text, and no limit cuts either report", async () => {
  const project = typescriptProject();
  const run = await pi({
    cwd: project.dir,
    globalSettings: { ...PATIENT, outputLimits: { maxLines: 3 } },
    turns: [write("a.ts", "export const a = 1; export const b = 2; export const c: string = 3\n")],
  });
  assert.match(
    run.calls[0].text,
    /Formatted by prettier[^]*\+export const c: string = 3;\n[^]*a\.ts\(3,14\): error TS2322/,
  );
});

test("a batch does not wait for a command, and a failed sibling loses nothing", async () => {
  const project = typescriptProject({ "a.ts": "export const a: number = 1;\n" });
  const run = await pi({
    cwd: project.dir,
    globalSettings: PATIENT,
    turns: [
      [write("b.ts", "export const b=1"), bash("until grep -qs 'b = 1;' b.ts; do sleep 0.05; done", 60)],
      [edit("a.ts", "1", "'1'"), edit("a.ts", "absent", "x")],
    ],
  });
  assert.equal(run.calls[1].isError, false);
  assert.equal(project.read("a.ts"), 'export const a: number = "1";\n');
  assert.doesNotMatch(run.calls[3].text, /Formatted|TS2322/);
  const told = [run.calls[2].text, ...userMessages(run)].join("\n");
  assert.equal(told.match(/Formatted by prettier/g).length, 1);
  assert.equal(told.match(/error TS2322/g).length, 1);
});

test("F20: an edit that arrives while a formatter runs waits for it, and a commit verdict does not", async () => {
  const project = repository();
  const slow = `text=$(tr a-z A-Z < "$1"); : > started; until [ -e go ]; do sleep 0.02; done; printf "%s\\n" "$text" > "$1"`;
  const code = `
    const first = tools.write({ path: "a.txt", content: "one\\n" });
    await tools.bash({ command: "until [ -e started ]; do sleep 0.02; done" });
    const second = tools.write({ path: "a.txt", content: "two\\n" });
    const verdict = await tools.bash({ command: "git commit -m wip" }).catch(() => "blocked");
    await tools.bash({ command: ": > go" });
    await Promise.all([first, second]);
    return verdict;`;
  const turns = [call("codemode", { code })];
  const run = await pi({
    cwd: project.dir,
    globalSettings: upper(slow),
    tools: ["codemode", "bash", "write"],
    turns,
  });
  assert.match(run.calls[0].text, /blocked/);
  assert.equal(project.read("a.txt"), "TWO\n");
});

test("a nested call keeps its data, and its reports go on its parent's result", async () => {
  const project = typescriptProject();
  const code = `
    const wrote = await tools.write({ path: "a.ts", content: "export const a:string=1" });
    const { exit_code, output } = await tools.bash({ command: "seq 5000; exit 3" });
    return JSON.stringify([wrote, exit_code, output.split("\\n").length]);`;
  const turns = [call("codemode", { code })];
  const run = await pi({
    cwd: project.dir,
    globalSettings: PATIENT,
    tools: ["codemode", "bash", "write"],
    turns,
  });
  assert.ok(run.calls[0].text.includes('["Successfully wrote to a.ts",3,5001]'), run.calls[0].text);
  assert.match(run.calls[0].text, /a\.ts:\nFormatted by prettier[^]*a\.ts\(1,14\): error TS2322/);
});

test("FW4: a deferred fixer runs when the agent stops, and the next prompt hears of it", async () => {
  const project = repository();
  let beforeStop;
  const run = await pi({
    cwd: project.dir,
    globalSettings: upper(UPPERCASE, { when: "stop" }),
    turns: [write("a.txt", "one\n"), () => void (beforeStop = project.read("a.txt")), say(), bash("true")],
  });
  assert.deepEqual([beforeStop, project.read("a.txt")], ["one\n", "ONE\n"]);
  assert.match(userMessages(run).join("\n"), /Formatted by upper: a\.txt/);
});
