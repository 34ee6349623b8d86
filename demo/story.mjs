// The sample project, and what the scripted model does in it.
import fs from "node:fs";
import { bash, edit } from "../tests/support/fixtures.mjs";
import { devPackage, repository } from "../tests/support/index.mjs";

export function sampleProject() {
  const project = repository({}, { typescript: devPackage("typescript"), prettier: devPackage("prettier") });
  fs.cpSync(new URL("sample", import.meta.url), project.dir, { recursive: true });
  project.git("add", "-A");
  project.git("commit", "-qm", "feat: add the cart");
  return project;
}

// A longer wait keeps the first check, which starts the compiler, on its edit. A small cap keeps the page short.
export const SETTINGS = {
  typeCheck: { waitMs: 30_000 },
  outputLimits: { tools: { bash: { maxLines: 20 } } },
};

export const STEPS = [
  [
    "format and typecheck: a sloppy edit that breaks another file",
    edit(
      "src/cart.ts",
      "(items: Item[]): number {\n  return items.reduce((sum, item) => sum + item.cents, 0);",
      "(items:Item[], tax:number): number {\n  return (1+tax)*items.reduce((sum,item)=>sum+item.cents,0)",
    ),
  ],
  ["typecheck: the fix", edit("src/checkout.ts", "total(items)", "total(items, 0.19)")],
  ["output: 6,001 lines with the failure in the middle", bash("node check-prices.mjs")],
  ["commit: a badly worded subject", bash('git add -A && git commit -m "Feat: add tax"')],
  ["shell: the corrected commit, laid out", bash('git add -A && git commit -m "feat: add tax"')],
];
