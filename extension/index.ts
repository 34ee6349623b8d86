// The entry point: Pi's events, each passed to the session that is open now.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { completeArguments, runCommand } from "./command.ts";
import { registerRenderers } from "./person.ts";
import { Session } from "./session.ts";

export default function toolrail(pi: ExtensionAPI): void {
  let session: Session | undefined;

  /** A hook that throws would block the tool call, so a fault is only told to the person. */
  const safely = async <T>(hook: (session: Session) => T | Promise<T>): Promise<T | undefined> => {
    const current = session;
    try {
      return current && (await hook(current));
    } catch (error) {
      current?.person.warnOnce(`internal error: ${String(error)}. Tool calls go on without that step.`);
      return undefined;
    }
  };

  pi.on("session_start", async (_event, ctx) => {
    await session?.close();
    session = new Session(pi, ctx);
  });
  pi.on("session_shutdown", async () => {
    await safely((current) => current.close());
    session = undefined;
  });
  pi.on("input", (event) => safely((current) => current.onInput(event)));
  pi.on("before_agent_start", (event) => safely((current) => current.beforeRun(event)));
  pi.on("tool_call", (event, ctx) => safely((current) => current.beforeTool(event, ctx)));
  pi.on("tool_execution_update", (event) => safely((current) => current.results.onUpdate(event)));
  pi.on("tool_result", (event, ctx) => safely((current) => current.afterTool(event, ctx)));
  pi.on("tool_execution_end", (event) => safely((current) => current.forget(event.toolCallId)));
  pi.on("turn_end", (event, ctx) => safely((current) => current.atBoundary("endOfTurn", event, ctx)));
  pi.on("agent_before_settle", (event, ctx) =>
    safely((current) => current.atBoundary("beforeStop", event, ctx)),
  );

  pi.registerCommand("toolrail", {
    description: "What toolrail does here; `off JOB` and `on JOB` switch a job for this conversation",
    getArgumentCompletions: completeArguments,
    handler: (args, ctx) => safely((current) => runCommand(args, current, ctx)),
  });
  registerRenderers(pi);
}
