// The entry point: Pi's events, each passed to the session that is open now.
//
// Pi waits for this file before it shows its prompt. So it is JavaScript, which Pi need not compile,
// and the TypeScript is loaded just afterwards.
/** @import { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent" */
/** @import { Session } from "./session.ts" */
/** @import { Summary } from "./summary.ts" */
import { existsSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";

const OPEN_DELAY_MS = 50;
const PI_COMMAND = /(?<=[\\/]pi-coding-agent[\\/]dist[\\/]bundle[\\/])[\w-]+\.js$/;

const compiledByPi = typeof require === "function" && "esmResolve" in require;
/** The running Pi's loader and modules, or where to find them. */
const host = compiledByPi
  ? { jiti: require, pi: await import("@earendil-works/pi-coding-agent") }
  : modulesOfPi();

function modulesOfPi() {
  const command = realpathSync.native(process.argv[1] ?? "");
  const modules = command.replace(PI_COMMAND, "index.js");
  if (modules !== command && existsSync(modules)) return modules;
  // On an error Pi's loader compiles this file after all, which any other build of Pi needs.
  throw new Error("only Pi's loader can reach its modules here");
}

const version = () => statSync(import.meta.filename).ctimeMs;
const LOADED_VERSION = version();

/**
 * Node keeps a module for good, so after an update /reload needs this file under a new name.
 * @param {ExtensionAPI} pi
 */
export default async function toolrail(pi) {
  if (version() === LOADED_VERSION) hookInto(pi);
  else await (await import(new URL(`?version=${version()}`, import.meta.url).href)).default(pi);
}

/** @param {ExtensionAPI} pi */
function hookInto(pi) {
  /** @type {typeof import("./parts.ts") | undefined} */
  let loaded;
  /** @type {ExtensionContext | undefined} */
  let context;
  /** @type {Session | undefined} */
  let session;

  /** @returns {NonNullable<typeof loaded>} */
  const parts = () => (loaded ??= createRequire(import.meta.url)("./load.cjs")(host, context));

  /**
   * A hook that throws would block the tool call, so a fault is only told to the person.
   * @template T
   * @param {(session: Session) => T | Promise<T>} hook
   */
  async function safely(hook) {
    try {
      session ??= context && new (parts().Session)(pi, context);
      return session && (await hook(session));
    } catch (error) {
      if (session) session.person.warnOnce(`internal error: ${error}. Tool calls go on without that step.`);
      else context?.ui.notify(`toolrail could not load: ${error}. Pi works without it.`, "warning");
      if (!session) context = undefined;
      return undefined;
    }
  }

  async function close() {
    if (session) await safely((session) => session.close());
    context = session = undefined;
  }

  pi.on("session_start", async (_event, ctx) => {
    await close();
    context = ctx;
    // Print mode would not wait for a command's message, and needs no menu.
    if (ctx.hasUI) listSkill(pi);
    setTimeout(() => safely(() => {}).catch(() => {}), OPEN_DELAY_MS).unref();
  });
  pi.on("session_shutdown", close);
  pi.on("input", (event) => safely((session) => session.onInput(event)));
  pi.on("before_agent_start", (event) => safely((session) => session.beforeRun(event)));
  pi.on("tool_call", (event, ctx) => safely((session) => session.beforeTool(event, ctx)));
  pi.on("tool_execution_update", (event) => safely((session) => session.results.onUpdate(event)));
  pi.on("tool_result", (event, ctx) => safely((session) => session.afterTool(event, ctx)));
  pi.on("tool_execution_end", (event) => safely((session) => session.forget(event.toolCallId)));
  pi.on("turn_end", (event, ctx) => safely((session) => session.atBoundary("endOfTurn", event, ctx)));
  pi.on("agent_before_settle", (event, ctx) =>
    safely((session) => session.atBoundary("beforeStop", event, ctx)),
  );

  pi.registerCommand("toolrail", {
    description: "What toolrail does here; `off JOB` and `on JOB` switch a job for this conversation",
    getArgumentCompletions: (prefix) => parts().completeArguments(prefix),
    handler: (args, ctx) => safely((session) => parts().runCommand(args, session, ctx)),
  });
  pi.registerEntryRenderer("toolrail-summary", ({ data }, _options, theme) =>
    parts().drawSummaries(/** @type {Summary[]} */ (data), theme),
  );
}

/**
 * Puts the Skill in Pi's menu; skill.ts expands it. Declared to Pi, it would be parsed at every start.
 * @param {ExtensionAPI} pi
 */
function listSkill(pi) {
  pi.registerCommand("skill:toolrail", {
    description: "Diagnose a toolrail warning, such as a failed formatter or a bad setting",
    handler: async (args) => pi.sendUserMessage(`/skill:toolrail ${args}`, { deliverAs: "steer" }),
  });
}
