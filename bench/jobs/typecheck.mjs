// The type check: how exact it is, how fast beside a cold compiler and pi-lens, and how small.
import assert from "node:assert/strict";
import { bash } from "../../tests/support/fixtures.mjs";
import { barePi, BINARY, pi } from "../../tests/support/index.mjs";
import { descendants, sidecarOf } from "../../tests/support/processes.mjs";
import { median, sideBySide, timeCommand } from "../measure.mjs";
import { bodyEdits, exportEdits } from "../typecheck/edits.mjs";
import { installLens, piWithLens } from "../typecheck/peer.mjs";
import { apply, listed, project, SETTINGS } from "../typecheck/projects.mjs";
import { score } from "../typecheck/score.mjs";

const job = "typecheck";
const VERSIONS = ["5.9.3", "7.1.2"];
const TSC = "cold npx tsc --noEmit";

const times = (calls) => median(calls.map(({ wallMs }) => wallMs));
/** Each timed edit is followed by the one that takes it back. */
const breaking = (calls) => calls.filter((_, index) => index % 2 === 0);
const mending = (calls) => calls.filter((_, index) => index % 2 === 1);

/** The resident memory of the sidecar and of its compilers. */
function memory(piPid) {
  const sidecar = sidecarOf(piPid);
  const megabytes = (processes) => `${Math.round(processes.reduce((sum, { kb }) => sum + kb, 0) / 1024)} MB`;
  return `${megabytes([sidecar])}; ${megabytes(descendants(sidecar.pid))}`;
}

async function timings(corpus, name, version, quick) {
  const cwd = project(corpus, name, version);
  const [first, ...body] = bodyEdits(cwd, quick ? 6 : 16);
  const [edits, exported] = [body.flat(), exportEdits(name).flat()];
  let weight;
  const turns = [...first, ...edits, ...edits, ...exported, ({ pid }) => void (weight = memory(pid))];
  const { calls } = await pi({ cwd, turns, globalSettings: SETTINGS, timeoutMs: 600_000 });
  for (const { text } of breaking(calls)) assert.notEqual(listed(text).length, 0, text);
  const [start, fresh, again, exports] = [first, edits, edits, exported].map((part) =>
    calls.splice(0, part.length),
  );

  const cold = () => timeCommand(["npx", "tsc", "--noEmit"], { cwd, codes: [0, 1, 2] });
  const peerMs = median(Array.from({ length: quick || name === "effect" ? 1 : 3 }, cold));
  apply(cwd, { path: first[0].args.path, ...first[0].args.edits[0] });
  const cli = timeCommand([BINARY, "check"], { cwd, codes: [1] });

  const place = `${name}, TypeScript ${version}`;
  const row = (input, ms, rest) => ({
    job,
    interface: "Pi",
    input: `${input} (${place})`,
    ms,
    peer: TSC,
    peerMs,
    ...rest,
  });
  const rows = [
    row("one-line error, first edit of its file", times(breaking(fresh))),
    row("one-line error, later edit", times(breaking(again))),
    row("clean body edit", times(mending(again))),
    row("changed export that breaks other files", times(breaking(exports))),
    row("first edit, which starts the compiler", start[0].wallMs),
    row("one-line error since HEAD", cli, { interface: "CLI" }),
    { job, input: place, figure: "resident memory: toolrail; compiler", value: weight },
  ];
  // It speaks to the compiler through tsserver, which TypeScript 7 lacks.
  if (version.startsWith("5.") && !(quick && name === "effect")) {
    const lens = await piWithLens({
      cwd: project(corpus, name, version),
      turns: [...first, ...edits.slice(0, 10)],
      timeoutMs: 600_000,
    });
    const theirs = breaking(lens.calls.slice(first.length));
    const found = theirs.filter(({ text }) => /not assignable/.test(text)).length;
    rows.push(
      row("one-line error", times(breaking(fresh.slice(0, 10))), { peer: "pi-lens", peerMs: times(theirs) }),
    );
    rows.push({
      job,
      input: place,
      figure: "of those errors, pi-lens reported",
      value: `${found} of ${theirs.length}`,
    });
  }
  return rows;
}

/** What it costs to make sure that a command changed no source. */
async function smallCommand(corpus, rounds) {
  const cwd = project(corpus, "effect", "7.1.2");
  const turns = [...bodyEdits(cwd, 1)[0], ...Array.from({ length: 60 }, () => bash("echo hi"))];
  const time = (start) => async () =>
    times((await start({ cwd, turns, globalSettings: SETTINGS })).calls.slice(2));
  const { ms, peerMs } = await sideBySide(rounds, { ms: time(pi), peerMs: time(barePi) });
  return { job, interface: "Pi", input: "small bash call, with effect loaded", ms, peer: "bare Pi", peerMs };
}

async function longSession(corpus, version, count) {
  const cwd = project(corpus, "rxjs", version);
  const round = bodyEdits(cwd, 25).flat();
  const weights = [];
  const weigh = ({ pid }) => void weights.push(memory(pid));
  const rest = Array.from({ length: count / round.length - 2 }, () => round).flat();
  const turns = [...round, ...round, weigh, ...rest, weigh];
  await pi({ cwd, turns, globalSettings: SETTINGS, timeoutMs: 600_000, record: false });
  return [2 * round.length, count].map((edits, index) => ({
    job,
    input: `after ${edits} edits (rxjs, TypeScript ${version})`,
    figure: "resident memory: toolrail; compiler",
    value: weights[index],
  }));
}

export async function run({ corpus, quick }) {
  installLens();
  const rows = [];
  for (const version of VERSIONS) {
    const { cases, misses } = await score(corpus, version);
    for (const miss of misses) console.error(miss);
    const value = `${cases - misses.length} of ${cases}`;
    rows.push({
      job,
      input: `corpus, TypeScript ${version}`,
      figure: "cases with every expected error and no other",
      value,
    });
    for (const name of ["query-core", "rxjs", "effect"])
      rows.push(...(await timings(corpus, name, version, quick)));
    rows.push(...(await longSession(corpus, version, quick ? 200 : 1000)));
  }
  return [...rows, await smallCommand(corpus, quick ? 1 : 7)];
}
