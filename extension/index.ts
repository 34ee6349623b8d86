// The entry point: Pi's events, each passed to the session that is open now.
//
// Pi waits for this file before it shows its prompt, so the rest is loaded just afterwards.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import type { Report } from "./protocol.ts";
import type { Session } from "./session.ts";

const OPEN_DELAY_MS = 50;

export const SUMMARY_ENTRY = "toolrail-summary";
export type Summary = Pick<Report, "summary" | "warning">;

/** Pi's loader, jiti, gives each file this. */
declare const require: { options: { fsCache: unknown } };

/** The loader fails if it cannot save what it compiled, as in a full temp folder. */
function load<T>(importer: () => Promise<T>): Promise<T> {
  return importer().catch(() => {
    require.options.fsCache = false;
    return importer();
  });
}

const loadSession = () => load(() => import("./session.ts"));
const loadCommand = () => load(() => import("./command.ts"));

export default function toolrail(pi: ExtensionAPI): void {
  let context: ExtensionContext | undefined;
  let opened: Promise<Session> | undefined;

  const open = (ctx: ExtensionContext): Promise<Session> =>
    (opened ??= loadSession().then(({ Session }) => new Session(pi, ctx)));

  /** A hook that throws would block the tool call, so a fault is only told to the person. */
  async function safely<T>(hook: (session: Session) => T | Promise<T>): Promise<T | undefined> {
    let session: Session | undefined;
    try {
      session = context && (await open(context));
      return session && (await hook(session));
    } catch (error) {
      if (session) session.person.warnOnce(`internal error: ${error}. Tool calls go on without that step.`);
      else context?.ui.notify(`toolrail could not load: ${error}. Pi works without it.`, "warning");
      if (!session) context = undefined;
      return undefined;
    }
  }

  async function close(): Promise<void> {
    await safely((session) => session.close());
    context = opened = undefined;
  }

  pi.on("session_start", async (_event, ctx) => {
    await close();
    context = ctx;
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
    getArgumentCompletions: async (prefix) => (await loadCommand()).completeArguments(prefix),
    handler: (args, ctx) => safely(async (session) => (await loadCommand()).runCommand(args, session, ctx)),
  });
  pi.registerEntryRenderer<Summary[]>(SUMMARY_ENTRY, ({ data = [] }, _options, theme) => {
    const parts = data.map(({ summary, warning }) => theme.fg(warning ? "warning" : "muted", summary));
    return new Text([theme.fg("dim", "toolrail"), ...parts].join(theme.fg("dim", " · ")), 1, 0);
  });
}
