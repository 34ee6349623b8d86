// Formats with the project's own Prettier, as its command line would.
"use strict";

const fs = require("node:fs");
const nodeModule = require("node:module");
const path = require("node:path");
const { fileURLToPath } = require("node:url");

/**
 * @typedef {{ library: string, folder: string, file: string, text: string }} Request
 * @typedef {"stale" | "unchanged" | { formatted: string } | { syntaxError: string } | { failed: string }} Reply
 */

const SCRIPT_PARSER = /^(babel|typescript|flow|acorn|espree|meriyah|oxc|hermes)/;

/**
 * Node keeps a module for good, so the worker must be replaced when one of these files changes.
 * @type {Map<string, string>}
 */
const loaded = new Map();

/** @param {string} file */
function stamp(file) {
  const stat = fs.statSync(file, { throwIfNoEntry: false });
  return `${stat?.ino} ${stat?.size} ${stat?.ctimeMs} ${stat?.mtimeMs}`;
}

/** @param {unknown} source A path or a URL; anything else is passed over. */
function watch(source) {
  if (typeof source !== "string" && !(source instanceof URL)) return;
  const file = String(source).startsWith("file:") ? fileURLToPath(source) : path.resolve(String(source));
  // Manifests change often, and toolrail itself watches their `prettier` key.
  if (!loaded.has(file) && path.basename(file) !== "package.json") loaded.set(file, stamp(file));
}

nodeModule.enableCompileCache?.();
nodeModule.registerHooks?.({
  load(url, context, next) {
    if (url.startsWith("file:")) watch(url);
    return next(url, context);
  },
});

// A config script may also read a file of data. What plugins read while they format is not config.
let isLoadingConfig = false;
for (const [owner, name] of /** @type {[any, string][]} */ ([
  [fs, "readFileSync"],
  [fs.promises, "readFile"],
])) {
  const read = owner[name];
  owner[name] = (/** @type {unknown[]} */ ...args) => {
    if (isLoadingConfig) watch(args[0]);
    return read.apply(owner, args);
  };
}
nodeModule.syncBuiltinESMExports();

/**
 * @param {typeof import("prettier")} prettier
 * @param {string} file
 */
async function configFor(prettier, file) {
  isLoadingConfig = true;
  try {
    return await prettier.resolveConfig(file, { editorconfig: true });
  } finally {
    isLoadingConfig = false;
  }
}

/**
 * A config that names a script parser for all files is meant for scripts. It would fail on Markdown,
 * and take `a: 1` in YAML for a statement.
 * @param {typeof import("prettier")} prettier
 * @param {string} file
 * @param {unknown} parser
 */
async function wouldMisread(prettier, file, parser) {
  if (!SCRIPT_PARSER.test(String(parser))) return false;
  const { inferredParser } = await prettier.getFileInfo(file, { resolveConfig: false });
  return inferredParser !== null && !SCRIPT_PARSER.test(inferredParser);
}

/**
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
exports.format = async ({ library, folder, file, text }) => {
  for (const [source, before] of loaded) if (stamp(source) !== before) return "stale";
  let prettier, config;
  try {
    // Plugins are looked up from here.
    process.chdir(folder);
    prettier = require(library);
    config = await configFor(prettier, file);
  } catch (error) {
    return { failed: `Invalid configuration: ${error}` };
  }
  try {
    if (await wouldMisread(prettier, file, config?.parser)) return "unchanged";
    // prettier-plugin-organize-imports would remove an import that the next edit is going to use.
    const options = { ...config, filepath: file, organizeImportsSkipDestructiveCodeActions: true };
    const formatted = await prettier.format(text, options);
    return formatted === text ? "unchanged" : { formatted };
  } catch (/** @type {any} */ error) {
    if (/No parser could be inferred/.test(error?.message)) return "unchanged";
    return error?.loc ? { syntaxError: String(error) } : { failed: String(error) };
  }
};
