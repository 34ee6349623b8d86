// npm run bench -- CORPUS [--quick] [NAME...]
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../scripts/lib.mjs";

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean" } },
  allowPositionals: true,
});
const [corpus, ...named] = positionals;
const all = fs.readdirSync(path.join(ROOT, "bench/jobs")).map((file) => path.parse(file).name);
for (const name of named.length > 0 ? named : all) {
  const { run } = await import(`./jobs/${name}.mjs`);
  console.table(await run({ corpus: path.resolve(corpus), quick: values.quick }));
}
