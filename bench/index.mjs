// npm run bench -- CORPUS [--quick] [--write] [NAME...]
//
// Runs the named benchmarks of jobs/, or all. --write puts the figures into docs/benchmarks.md.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../scripts/lib.mjs";
import { tables, writePage } from "./page.mjs";

const options = { quick: { type: "boolean" }, write: { type: "boolean" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [corpus, ...named] = positionals;
const all = fs.readdirSync(path.join(ROOT, "bench/jobs")).map((file) => path.parse(file).name);
if (!corpus || !fs.existsSync(corpus) || named.some((name) => !all.includes(name))) {
  console.error(`Usage: npm run bench -- CORPUS [--quick] [--write] [${all.join(" | ")}]...`);
  process.exit(2);
}

for (const name of named.length > 0 ? named : all) {
  const { run } = await import(`./jobs/${name}.mjs`);
  const text = tables(await run({ corpus: path.resolve(corpus), quick: values.quick }));
  console.log(`\n## ${name}\n\n${text}`);
  if (values.write) writePage(name, text);
}
