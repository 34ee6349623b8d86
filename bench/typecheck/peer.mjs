// pi-lens, with all that is not type checking switched off.
import path from "node:path";
import { ROOT, run } from "../../scripts/lib.mjs";
import { barePi, tool } from "../../tests/support/index.mjs";

const FLAGS = ["--no-autoformat", "--no-autofix", "--no-tests", "--no-opengrep", "--no-read-guard"];

export const installLens = () => run(process.execPath, ["scripts/setup.mjs", "pi-lens"]);

export const piWithLens = (options) =>
  barePi({
    ...options,
    extensions: [tool("pi-lens/node_modules/pi-lens/dist/index.js")],
    args: FLAGS,
    env: {
      PATH: `${tool("pi-lens/node_modules/.bin")}${path.delimiter}${process.env.PATH}`,
      NODE_OPTIONS: `--require ${JSON.stringify(path.join(ROOT, "bench/typecheck/offline.cjs"))}`,
      PI_LENS_DISABLE_LSP_INSTALL: "1",
      npm_config_offline: "true",
      PIP_NO_INDEX: "1",
    },
  });
