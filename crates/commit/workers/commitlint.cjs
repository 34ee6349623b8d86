// Loads a config with the project's own commitlint, and lints messages by it.
"use strict";

const { createRequire } = require("node:module");
const { pathToFileURL } = require("node:url");

/** @type {(message: string) => Promise<{ errors: { name: string, message: string }[] }>} */
let lintByConfig;

/**
 * The function that a commitlint package exports. Before version 19 they were CommonJS.
 * @param {NodeJS.Require} from
 * @param {string} name
 */
async function exported(from, name) {
  const loaded = await import(pathToFileURL(from.resolve(name)).href);
  return loaded.default.default ?? loaded.default;
}

/**
 * Returns the types that the config allows.
 * @param {{ manifest: string, config: string }} paths
 */
exports.load = async ({ manifest, config }) => {
  const fromCli = createRequire(createRequire(manifest).resolve("@commitlint/cli/package.json"));
  const load = await exported(fromCli, "@commitlint/load");
  const lint = await exported(fromCli, "@commitlint/lint");
  const { rules, parserPreset, plugins, ignores, defaultIgnores } = await load({}, { file: config });
  const options = { parserOpts: parserPreset?.parserOpts, plugins, ignores, defaultIgnores };
  lintByConfig = (message) => lint(message, rules, options);
  const [level, when, types] = rules["type-enum"] ?? [];
  return level === 2 && when === "always" && Array.isArray(types) ? types.map(String) : [];
};

/** @param {string} message */
exports.lint = async (message) => (await lintByConfig(message)).errors;
