// Runs the demo or the benchmarks, after installing and building what they need.
//
//   node scripts/start.mjs SCRIPT [ARGUMENT...]
import path from "node:path";
import { buildBinary, modernNode, ROOT, run } from "./lib.mjs";

run(process.execPath, ["scripts/setup.mjs", "--no-sets"]);
buildBinary();
const node = modernNode();
const [script = "", ...args] = process.argv.slice(2);
const PATH = [path.dirname(node), process.env.PATH].join(path.delimiter);
run(node, [path.join(ROOT, script), ...args], process.env.INIT_CWD ?? ROOT, { PATH });
