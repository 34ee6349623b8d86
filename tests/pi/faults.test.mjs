// Whatever breaks: no edit is lost, nothing hangs, the person is told once, and the next call works.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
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
import { BINARY, folder, pi, printMode, prompt, repository, ROOT, say } from "../support/index.mjs";
import { appearanceOf, descendants, sidecarOf, survivors } from "../support/processes.mjs";

// GNU timeout leaves its process group, and only on Linux can it be followed there.
const SLEEPER = process.platform === "linux" ? "timeout 600 sleep 600" : "sleep 600";
// Its first run wrecks the file and hangs; later runs work.
const WRECKER = `if [ -e started ]; then ${UPPERCASE}; else printf half > "$1"; ${SLEEPER} & echo $$ > pid; mv pid started; wait; fi`;
const wrecking = (more) => ({ formatter: { formatters: { upper: scriptFormatter(WRECKER) }, ...more } });

/** Writes two files, and does `harm` while the first one's formatter runs. */
async function harmMidFormat(harm, settings) {
  const project = repository();
  let harmed;
  const strike = async (context) => {
    await appearanceOf(project.path("started"));
    const processes = descendants(context.pid);
    await harm({ ...context, formatter: Number(project.read("started")) });
    return processes;
  };
  const turns = [
    (context) => void (harmed = strike(context)),
    write("a.txt", "kept\n"),
    write("b.txt", "next\n"),
  ];
  const run = await pi({ cwd: project.dir, globalSettings: wrecking(settings), turns });
  assert.deepEqual(["a.txt", "b.txt"].map(project.read), ["kept\n", "NEXT\n"]);
  assert.deepEqual(await survivors(await harmed), []);
  return run;
}

describe("faults", { concurrency: 2 }, () => {
  for (const [signal, said] of [
    ["SIGKILL", /stopped unexpectedly \(SIGKILL\)/],
    ["SIGSTOP", /stopped answering/],
  ]) {
    test(`${signal} to the sidecar mid-format`, async () => {
      const run = await harmMidFormat(({ pid }) => process.kill(sidecarOf(pid).pid, signal));
      assert.equal(run.calls[0].text, "Successfully wrote to a.txt");
      assert.equal(warnings(run).length, 1);
      assert.match(warnings(run)[0], said);
    });

    test(`${signal} to a formatter`, async () => {
      const run = await harmMidFormat(({ formatter }) => process.kill(formatter, signal), {
        timeoutMs: 4000,
      });
      assert.equal(run.calls[0].isError, false);
      assert.match(
        run.calls[0].text,
        signal === "SIGKILL" ? /\(signal SIGKILL\)/ : /\(timeout after 4000ms\)/,
      );
      assert.equal(warnings(run).length, 1);
    });
  }

  test("what a command wrote beside a lost sidecar is saved before the edit is put back", async () => {
    const project = repository();
    const waiter = { formatters: { waiter: scriptFormatter("touch started; sleep 600") } };
    const kill = async ({ pid }) => {
      await appearanceOf(project.path("appended"));
      process.kill(sidecarOf(pid).pid, "SIGKILL");
    };
    const append = bash("until [ -e started ]; do sleep 0.1; done; echo mine >> a.txt; touch appended");
    const run = await pi({
      cwd: project.dir,
      env: { TMPDIR: folder().dir },
      globalSettings: { formatter: waiter },
      turns: [(context) => void kill(context), [write("a.txt", "kept\n"), append]],
    });
    const [, copy] = /What it held is in (.*)\.$/m.exec(warnings(run).join("\n"));
    assert.deepEqual([project.read("a.txt"), fs.readFileSync(copy, "utf8")], ["kept\n", "kept\nmine\n"]);
  });

  test("FW15: an abort mid-format", async () => {
    const run = await harmMidFormat(({ send }) => send({ type: "abort" }));
    assert.deepEqual(warnings(run), []);
  });

  test("Pi is killed mid-format", async () => {
    const project = repository();
    let processes;
    const kill = async ({ pid }) => {
      await appearanceOf(project.path("started"));
      processes = descendants(pid);
      process.kill(pid, "SIGKILL");
    };
    const turns = [(context) => void kill(context), write("a.txt", "kept\n")];
    await assert.rejects(pi({ cwd: project.dir, globalSettings: wrecking(), turns }), /exited early/);
    assert.deepEqual(await survivors(processes), []);
    assert.equal(project.read("a.txt"), "kept\n");
  });

  test("R11: warm tools end when Pi reloads, and when it is killed", async () => {
    const project = typescriptProject();
    const warm = [];
    const note = ({ pid }) => void warm.push(descendants(pid));
    const kill = async ({ pid }) => {
      assert.deepEqual(await survivors(warm[0]), []);
      process.kill(pid, "SIGKILL");
    };
    const { message, result } = await pi({
      cwd: project.dir,
      globalSettings: PATIENT,
      extensions: [path.join(ROOT, "tests/support/reload.ts")],
      turns: [
        write("a.ts", "export const a=1"),
        note,
        say(),
        prompt("/reload-now"),
        write("b.ts", "export const b:string=1"),
        note,
        kill,
      ],
    }).catch((error) => error);
    assert.match(message, /exited early/);
    assert.match(result.calls[1].text, /Formatted by prettier[^]*error TS2322/);
    assert.deepEqual(
      warm.map((processes) => processes.length),
      [3, 3],
    );
    assert.deepEqual(await survivors(warm[1]), []);
  });

  test("a frozen sidecar does not hold up a command or Pi's exit", async () => {
    const frozen = [];
    const freeze = ({ pid }) => {
      frozen.push(sidecarOf(pid));
      process.kill(frozen.at(-1).pid, "SIGSTOP");
    };
    const run = await pi({
      turns: [
        bash("echo one"),
        freeze,
        bash("echo two"),
        bash("echo three"),
        say(),
        prompt("/toolrail"),
        freeze,
      ],
    });
    assert.match(run.calls[1].text, /two/);
    assert.match(run.calls[2].text, /^Exit code 0 · .*\nthree$/);
    assert.equal(warnings(run).length, 1);
    assert.deepEqual(await survivors(frozen), []);
  });

  for (const [name, script] of [
    ["crashes at once", "echo 'bad build' >&2; exit 101"],
    ["is another program", "echo hello; exec cat > /dev/null"],
  ]) {
    test(`a binary that ${name} is given up on, with one warning`, async () => {
      const bin = folder();
      bin.write("toolrail", `#!/bin/sh\n${script}\n`, 0o755);
      const run = await pi({
        env: { TOOLRAIL_BIN: bin.path("toolrail") },
        turns: [bash("echo one"), write("a.txt", "a"), bash("cat a.txt")],
      });
      assert.deepEqual(
        run.calls.map(({ text }) => text),
        ["one\n", "Successfully wrote to a.txt", "a"],
      );
      assert.equal(warnings(run).length, 1);
      assert.match(warnings(run)[0], /Pi works without toolrail/);
    });
  }

  for (const [name, setUp] of [
    // Unlike permissions, both also bind root.
    ["cannot be written to", 'export TMPDIR="$0/not-a-folder"'],
    ["is full", "trap '' XFSZ; ulimit -f 4"],
  ]) {
    test(`a temp folder that ${name}`, async () => {
      const project = typescriptProject();
      const bin = folder();
      bin.write("toolrail", `#!/bin/sh\n${setUp}\nexec "$REAL" "$@"\n`, 0o755);
      const long = bash("seq 1500; exit 1");
      const run = await pi({
        cwd: project.dir,
        env: { TOOLRAIL_BIN: bin.path("toolrail"), REAL: BINARY },
        globalSettings: { ...PATIENT, outputLimits: { maxLines: 100 } },
        turns: [long, long, write("a.ts", "export const a:string=1")],
      });
      assert.match(run.calls[0].text, /^Exit code 1 [^]*\n1500\b/);
      assert.match(run.calls[0].text, /not saved|unavailable/);
      assert.doesNotMatch(run.calls[0].text, /Full output: /);
      assert.match(run.calls[2].text, /Formatted by prettier[^]*error TS2322/);
      assert.equal(warnings(run).filter((text) => !/type error/.test(text)).length, 1);
    });
  }

  test("two Pi processes in one repository keep their own edits and errors", async () => {
    const names = ["a", "b"];
    const project = typescriptProject(
      Object.fromEntries(names.map((name) => [`${name}.ts`, `export const ${name}: number = 0;\n`])),
    );
    const steps = [1, 2, 3, 4, '"5"'];
    const env = { TMPDIR: folder().dir };
    const work = (name) =>
      steps.map((value, index) => edit(`${name}.ts`, ` = ${steps[index - 1] ?? 0};`, `=${value}`));
    const runs = await Promise.all(
      names.map((name) => pi({ cwd: project.dir, env, globalSettings: PATIENT, turns: work(name) })),
    );
    for (const [index, name] of names.entries()) {
      assert.equal(project.read(`${name}.ts`), `export const ${name}: number = "5";\n`);
      const told = runs[index].calls.map(({ text }) => text).join("\n");
      assert.deepEqual(told.match(/^\w\.ts\(.*?TS\d+/gm), [`${name}.ts(1,14): error TS2322`]);
    }
  });

  test("pi -p exits by itself with warm tools running, and warns on stderr", async () => {
    const project = typescriptProject();
    let printed;
    const host = async (dirs) => (printed = await printMode(dirs, "go"));
    const turns = [write("a.ts", "export const a=1"), say("all done")];
    await pi({ cwd: project.dir, globalSettings: { ...PATIENT, commitLint: { mood: 1 } }, turns, host });
    assert.equal(printed.stdout, "all done\n");
    assert.match(printed.stderr, /commitLint\.mood: unknown field/);
    assert.equal(project.read("a.ts"), "export const a = 1;\n");
  });
});
