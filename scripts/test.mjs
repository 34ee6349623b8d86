// Installs what is missing, then runs every linter and every test.
import fs from "node:fs";
import path from "node:path";
import { EXE, modernNode, ROOT, run, TARGET } from "./lib.mjs";

run(process.execPath, ["scripts/setup.mjs"]);
const node = modernNode();
process.env.PATH = [path.dirname(node), process.env.PATH].join(path.delimiter);
// Some tools print differently in CI, so every run is made as there.
process.env.CI = "true";

/** @param {string} folder */
const testsIn = (folder) => fs.readdirSync(path.join(ROOT, folder)).map((file) => path.join(folder, file));

run("cargo", ["fmt", "--check"]);
run(node, ["node_modules/prettier/bin/prettier.cjs", "--check", "**/*.{ts,mjs,cjs}"]);
run(node, ["node_modules/oxlint/bin/oxlint", "--deny-warnings"]);
run(node, ["node_modules/typescript/bin/tsc", "-p", "."]);
run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"]);
run("cargo", ["test", "--locked", "--workspace", "--target-dir", TARGET]);
// The build that `cargo test` made spares minutes of optimising, and checks for overflows.
const TOOLRAIL_BIN = path.join(TARGET, "debug", `toolrail${EXE}`);
const runner = ["--test", "--test-reporter=spec", "--test-concurrency=2"];
run(node, [...runner, ...testsIn("tests/install"), ...testsIn("tests/pi")], ROOT, { TOOLRAIL_BIN });
