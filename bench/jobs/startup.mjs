// What toolrail adds to Pi's start, beside what any extension does.
import { barePi, folder, pi } from "../../tests/support/index.mjs";
import { sideBySide } from "../measure.mjs";

async function compare(input, rounds, env) {
  const empty = folder({ "empty.ts": "export default function (): void {}\n" }).path("empty.ts");
  const { ms, ...peers } = await sideBySide(rounds, {
    ms: async () => (await pi({ env })).startupMs,
    "bare Pi": async () => (await barePi({ env })).startupMs,
    "an empty TypeScript extension": async () => (await barePi({ env, extensions: [empty] })).startupMs,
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
