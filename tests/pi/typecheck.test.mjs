// The type check through the real Pi. Its exactness is tested in its own crate.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { bash, edit, warnings, write } from "../support/fixtures.mjs";
import { barePi, BINARY, call, pi, prompt, repository, ROOT, say, tool } from "../support/index.mjs";
import { descendants, sidecarOf, survivors } from "../support/processes.mjs";

const GOOD = "export const n: number = 1;\n";
const PATIENT = { waitMs: 100_000, timeoutMs: 100_000 };
const MISMATCH = "error TS2322: Type 'string' is not assignable to type 'number'.";

function project(version, files = {}) {
  const config = JSON.stringify({ compilerOptions: { strict: true, lib: ["es5"], types: [] } });
  const typescript = tool(`compilers/node_modules/typescript-${version}`);
  return repository({ "tsconfig.json": config, "a.ts": GOOD, "b.ts": GOOD, ...files }, { typescript });
}

const configure = (folder, typeCheck) => folder.write(".pi/settings.json", JSON.stringify({ typeCheck }));
const compilerOf = (piPid) =>
  descendants(sidecarOf(piPid).pid).find(({ command }) => /--api|--lsp|semi-space/.test(command));
const added = ({ content }) => content.slice(1).map(({ text }) => text.trim());

describe("typecheck", { concurrency: 2 }, () => {
  test("T5 T6 T8 T12 T20 T21 T22 T25 TW16: what the model and the person are told", async () => {
    const folder = project("7.1", { "user.ts": 'import { n } from "./b";\nexport const m = n * 2;\n' });
    const run = await barePi({
      cwd: folder.dir,
      env: { TOOLRAIL_BIN: BINARY },
      projectSettings: { packages: [ROOT], typeCheck: PATIENT },
      turns: [
        edit("a.ts", "1", "2"),
        call("edit", { path: "a.ts", oldText: "2", newText: '"2"' }),
        edit("a.ts", "no such text", ""),
        edit("missing.ts", "a", "b"),
        bash(`echo 'export const n = "";' > b.ts`),
        [write("b.ts", GOOD), edit("a.ts", '"2"', "2")],
        () => configure(folder, { ...PATIENT, changeComplexity: { minAbsoluteLines: 5 } }),
        edit("a.ts", "2", '"3"'),
      ],
    });
    const [clean, wrong, failed, missing, command, first, second, small] = run.calls;
    assert.deepEqual([clean, failed, missing, small].flatMap(added), []);
    assert.deepEqual(added(wrong), [`1 new type error:\na.ts(1,14): ${MISMATCH}`]);
    assert.equal(wrong.isError, false);
    assert.match(command.text, /1 new type error appeared after that command:\nuser\.ts\(2,18\)/);
    assert.deepEqual([first, second].flatMap(added), ["2 type errors fixed, none still open."]);
    assert.equal(folder.read("a.ts"), 'export const n: number = "3";\n');
    assert.match(JSON.stringify([run.notifications, run.events]), /1 new type error in a\.ts/);
  });

  test("errors that came too late are handed over once, before the agent stops", async () => {
    const run = await pi({
      cwd: project("7.1").dir,
      globalSettings: { typeCheck: { waitMs: 0 } },
      turns: [edit("a.ts", "1", '""'), say("done"), say("still done")],
    });
    assert.deepEqual(added(run.calls[0]), ["The type check has not finished; any new errors will follow."]);
    assert.equal(JSON.stringify(run.requests.at(-1)).split(MISMATCH).length, 2);
    assert.match(warnings(run).at(-1), /1 type error .* remains/);
  });

  test("the person hears what remains after each run that edited", async () => {
    const breaking = (from, to) => [edit("a.ts", from, to), say()];
    const run = await pi({
      cwd: project("7.1").dir,
      globalSettings: { typeCheck: PATIENT },
      turns: [...breaking("1", '"x"'), prompt("more"), ...breaking('"x"', "true"), prompt("why?"), say()],
    });
    assert.equal(warnings(run).filter((text) => /1 type error .* remains/.test(text)).length, 2);
  });

  for (const version of ["5.9", "7.0", "7.1"]) {
    test(`TypeScript ${version} is killed mid-request, then frozen`, async () => {
      const folder = project(version);
      let frozen;
      const freeze = ({ pid }) => void process.kill((frozen = compilerOf(pid)).pid, "SIGSTOP");
      const run = await pi({
        cwd: folder.dir,
        projectSettings: { typeCheck: PATIENT },
        turns: [
          edit("a.ts", "1", "2"),
          freeze,
          () => void setTimeout(() => process.kill(frozen.pid, "SIGKILL"), 500),
          edit("a.ts", "2", '""'),
          freeze,
          () => configure(folder, { ...PATIENT, timeoutMs: 1 }),
          edit("b.ts", "1", '""'),
          () => configure(folder, PATIENT),
          write("c.ts", GOOD),
        ],
      });
      const [, killed, hung, next] = run.calls;
      assert.deepEqual(added(killed), [`1 new type error:\na.ts(1,14): ${MISMATCH}`]);
      assert.match(added(hung)[0], /^Types were not checked: the compiler did not answer in time/);
      assert.match(next.text, /1 new type error:\nb\.ts\(1,14\)/);
      const told = warnings(run).filter((text) => !/type errors? (in|from)/.test(text));
      assert.equal(told.length, 2, told.join("\n"));
      assert.deepEqual(await survivors([frozen]), []);
    });
  }

  test("no more than three compilers run at once", async () => {
    const versions = ["5.0", "5.9", "6.0", "7.0", "7.1"];
    const folder = repository();
    for (const version of versions) {
      folder.write(`${version}/tsconfig.json`, '{ "compilerOptions": { "lib": ["es5"], "types": [] } }');
      folder.link(`${version}/node_modules/typescript`, tool(`compilers/node_modules/typescript-${version}`));
    }
    let running;
    const run = await pi({
      cwd: folder.dir,
      globalSettings: { typeCheck: PATIENT },
      turns: [
        ...versions.map((version) => write(`${version}/a.ts`, GOOD.replace("1", '""'))),
        ({ pid }) => void (running = descendants(sidecarOf(pid).pid)),
      ],
    });
    for (const { text } of run.calls) assert.match(text, /1 new type error:/);
    assert.equal(running.filter(({ command }) => /--api|--lsp|semi-space/.test(command)).length, 3);
  });
});
