// What toolrail adds to Pi's start, beside what any package with an extension and a Skill does.
import path from "node:path";
import { barePi, folder, pi, ROOT } from "../../tests/support/index.mjs";
import { sideBySide } from "../measure.mjs";

async function compare(input, rounds, env) {
  const manifest = { pi: { extensions: ["./empty.ts"], skills: [path.join(ROOT, "skills")] } };
  const empty = folder({
    "package.json": JSON.stringify(manifest),
    "empty.ts": "export default function (): void {}\n",
  });
  const { ms, ...peers } = await sideBySide(rounds, {
    ms: async () => (await pi({ env })).startupMs,
    "bare Pi": async () => (await barePi({ env })).startupMs,
    "an empty extension and the Skill": async () => (await barePi({ env, packages: [empty.dir] })).startupMs,
  });
  const row = ([peer, peerMs]) => ({ job: "startup", interface: "Pi", input, ms, peer, peerMs });
  return Object.entries(peers).map(row);
}

export async function run({ quick }) {
  // Pi keeps what it has compiled in the temp folder, which is otherwise new for each run.
  return [
    ...(await compare("start-up", quick ? 5 : 101, { TMPDIR: folder().dir })),
    ...(await compare("first start-up, with Pi's caches empty", quick ? 5 : 21, {})),
  ];
}
