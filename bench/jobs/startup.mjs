// What toolrail adds to Pi's start, and to the wait for the first tool result.
import { bash } from "../../tests/support/fixtures.mjs";
import { barePi, BINARY, folder, packageCopy } from "../../tests/support/index.mjs";
import { sideBySide } from "../measure.mjs";

async function startUp(options) {
  return (await barePi(options)).startupMs;
}

async function firstResult(options) {
  const started = performance.now();
  let ms;
  await barePi({ ...options, turns: [bash("true"), () => void (ms = performance.now() - started)] });
  return ms;
}

export async function run({ quick }) {
  const installed = packageCopy();
  const empty = folder({
    "package.json": JSON.stringify({ pi: { extensions: ["./empty.mjs"] } }),
    "empty.mjs": "export default function () {}\n",
  });
  // Pi keeps what it has compiled in the temp folder, which is otherwise new for each run.
  const usual = { TMPDIR: folder().dir };

  const rows = [];
  for (const [input, time, rounds, env, copy, others] of [
    ["start-up", startUp, 201, usual, () => installed, { "an empty extension": empty }],
    ["start-up, with all caches empty", startUp, 201, {}, packageCopy],
    ["to the first result", firstResult, 21, usual, () => installed],
    ["to the first result, with all caches empty", firstResult, 21, {}, packageCopy],
  ]) {
    const having = (...packages) =>
      time({ packages: packages.map(({ dir }) => dir), env: { ...env, TOOLRAIL_BIN: BINARY } });
    const { ms, ...peers } = await sideBySide(quick ? 5 : rounds, {
      ms: () => having(copy()),
      "bare Pi": () => having(),
      ...Object.fromEntries(Object.entries(others ?? {}).map(([name, other]) => [name, () => having(other)])),
    });
    for (const [peer, peerMs] of Object.entries(peers))
      rows.push({ job: "startup", interface: "Pi", input, ms, peer, peerMs });
  }
  return rows;
}
