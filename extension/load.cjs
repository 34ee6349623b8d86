// Loads the TypeScript with jiti, the loader that Pi uses for extensions.
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");

/** @import { ExtensionContext } from "@earendil-works/pi-coding-agent" with { "resolution-mode": "import" } */
/** @typedef {{ jiti: ((file: string) => unknown) & { options: Record<string, unknown> }, pi: unknown }} Host */

// So that /reload takes an update of this file too.
delete require.cache[__filename];

const PARTS = path.join(__dirname, "parts.ts");
/** Unlike the temp folder, where Pi keeps what it has compiled, this outlasts a reboot. */
const CACHE = path.join(__dirname, "..", "node_modules", ".cache", "jiti");

/**
 * @param {Host | string} host Pi's loader and modules, or the path of its modules
 * @param {ExtensionContext} [ctx]
 */
module.exports = function load(host, ctx) {
  const { jiti, pi } = typeof host === "string" ? hostAt(host, ctx) : host;
  jiti.options.virtualModules = { "@earendil-works/pi-coding-agent": pi };
  try {
    fs.mkdirSync(CACHE, { recursive: true });
    fs.accessSync(CACHE, fs.constants.W_OK);
    jiti.options.fsCache = CACHE;
  } catch {
    // The package is read-only, so the temp folder has to do.
  }
  try {
    return jiti(PARTS);
  } catch {
    // The loader fails if it cannot save what it compiled, as on a full disk.
    jiti.options.fsCache = false;
    return jiti(PARTS);
  }
};

/**
 * @param {string} modules
 * @param {ExtensionContext} [ctx]
 * @returns {Host}
 */
function hostAt(modules, ctx) {
  const requireAsPi = createRequire(modules);
  const pi = requireAsPi(modules);
  // A second copy of Pi would have a file queue of its own, which holds back no edit.
  if (ctx && !(ctx.sessionManager instanceof pi.SessionManager))
    throw new Error(`${modules} is not the Pi that is running`);
  // Without a module cache, /reload takes an updated toolrail.
  return { jiti: requireAsPi("jiti").createJiti(__filename, { moduleCache: false }), pi };
}
