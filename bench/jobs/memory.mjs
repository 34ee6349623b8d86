// The sidecar's memory over a long session.
import { bash, edit, PATIENT, typescriptProject, write } from "../../tests/support/fixtures.mjs";
import { call, pi } from "../../tests/support/index.mjs";
import { sidecarOf } from "../../tests/support/processes.mjs";

const job = "memory";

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

export const run = ({ quick }) => longSession(quick ? 500 : 5000);
