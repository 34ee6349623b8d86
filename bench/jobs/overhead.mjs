// What toolrail costs a Pi that gives it nothing to do, and its memory over a long session.
import { bash, edit, PATIENT, typescriptProject, write } from "../../tests/support/fixtures.mjs";
import { barePi, call, folder, pi } from "../../tests/support/index.mjs";
import { sidecarOf } from "../../tests/support/processes.mjs";
import { sideBySide } from "../measure.mjs";

const job = "overhead";

async function startUp(rounds) {
  const empty = folder({ "empty.ts": "export default function (): void {}\n" }).path("empty.ts");
  const time = (envOf) =>
    sideBySide(rounds, {
      ours: async () => (await pi({ env: envOf() })).startupMs,
      bare: async () => (await barePi({ env: envOf() })).startupMs,
      empty: async () => (await barePi({ env: envOf(), extensions: [empty] })).startupMs,
    });
  // Pi keeps what it has compiled in the temp folder.
  const kept = { TMPDIR: folder().dir };
  const usual = await time(() => kept);
  const first = await time(() => ({}));
  const row = (input, ms, peer, peerMs) => ({ job, interface: "Pi", input, ms, peer, peerMs });
  return [
    row("start-up", usual.ours, "bare Pi", usual.bare),
    row("first start-up, with Pi's caches empty", first.ours, "bare Pi", first.bare),
    row("first start-up, with Pi's caches empty", first.ours, "an empty TypeScript extension", first.empty),
  ];
}

async function longSession(count) {
  const project = typescriptProject({ "a.ts": "export const a: number = 0;\n" });
  const megabytes = [];
  const weigh = ({ pid }) => void megabytes.push((sidecarOf(pid).kb / 1024).toFixed(1));
  const round = (index) => [
    write("a.ts", `export const a:number=${index % 2 ? `"${index}"` : index}`),
    bash(`echo ${index}`),
    bash(`git commit -m "wip ${index}"`),
    edit("a.ts", "export", `// ${index}\nexport`),
    index % 20 ? call("read", { path: "a.ts" }) : bash("seq 100000"),
  ];
  const rounds = Array.from({ length: count / 5 }, (_, index) => round(index));
  const tenth = rounds.length / 10;
  const turns = [
    bash("true"),
    weigh,
    ...rounds.slice(0, tenth).flat(),
    weigh,
    ...rounds.slice(tenth).flat(),
    weigh,
  ];
  await pi({ cwd: project.dir, globalSettings: PATIENT, turns, timeoutMs: 900_000, record: false });
  const inputs = ["idle", `after ${count / 10} mixed calls`, `after ${count} mixed calls`];
  return inputs.map((input, index) => ({
    job,
    input,
    figure: "sidecar's resident memory",
    value: `${megabytes[index]} MB`,
  }));
}

export async function run({ quick }) {
  return [...(await startUp(quick ? 5 : 41)), ...(await longSession(quick ? 500 : 5000))];
}
