// Takes Pi's own words out of a bash or powershell result, leaving the output and how it ended.
import type { ToolResultEvent } from "@earendil-works/pi-coding-agent";
import type { CommandResult, Ending } from "../protocol.ts";
import { detailsOf, hostCut, splitFooter } from "./details.ts";

/** What only the events before a result tell. */
export interface Watched {
  requestedTimeout: unknown;
  startedAt: number;
  /** Whether the tool began as Pi's own shell does. */
  isPiShell?: boolean;
  /** The latest partial result. After a timeout or an abort, only it names the full copy. */
  update?: { details?: unknown };
}

interface Structured {
  output?: unknown;
  exit_code?: unknown;
  wall_time_seconds?: unknown;
}

const NO_OUTPUT = "(no output)";
const EXITED = /^Command exited with code (-?\d+)$/;
const TIMED_OUT =
  /^Command timed out after [\d.e+-]+ seconds(?:\. The shell exited with code (-?\d+) after ([\d.]+) seconds, .*)?$/;
/** Pi rounds its own measure to this. */
const PI_CLOCK_MS = 100;

export function commandResult(event: ToolResultEvent, text: string, watched: Watched): CommandResult {
  const structured = (event.structuredContent ?? {}) as Structured;
  const { shown, statusText, ending } = splitStatus(text, event.isError, structured, watched);
  const details = detailsOf(event).truncation ? detailsOf(event) : detailsOf(watched.update);
  const isCut = details.truncation?.truncated === true;
  const [body, footer] = isCut ? splitFooter(shown) : [shown, ""];
  const isEmpty = body === NO_OUTPUT && structured.output !== NO_OUTPUT;
  return {
    tool: event.toolName,
    command: String(event.input.command),
    output: isEmpty ? "" : body,
    hostCut: isCut ? hostCut(details, isEmpty ? "" : body, footer) : null,
    ending,
    statusText,
    durationMs: durationMs(watched, structured),
    requestedTimeoutMs: milliseconds(watched.requestedTimeout),
    timeoutMs: milliseconds(event.input.timeout),
  };
}

/** Pi adds a status only to a failure, and always last, so a command cannot print one for it. */
function splitStatus(text: string, isError: boolean, { exit_code: code }: Structured, watched: Watched) {
  const start = text.lastIndexOf("\n") + 1;
  const lastLine = text.slice(start);
  const isParagraph = start === 0 || text.startsWith("\n\n", start - 2);
  const said = isParagraph ? endingIn(lastLine) : null;
  const split = { shown: text.slice(0, Math.max(0, start - 2)), statusText: lastLine };
  const whole = { shown: text, statusText: "" };

  if (typeof code === "number" && Number.isInteger(code)) {
    const hasStatus = code !== 0 && said?.kind === "exited" && said.code === code;
    return { ...(hasStatus ? split : whole), ending: { kind: "exited", code } as Ending };
  }
  if (isError) return { ...(said ? split : whole), ending: said };
  // An earlier extension dropped the structured data. Another tool called bash promises no exit.
  return { ...whole, ending: watched.isPiShell ? ({ kind: "exited", code: 0 } as Ending) : null };
}

function endingIn(line: string): Ending | null {
  if (line === "Command aborted") return { kind: "aborted" };
  if (line === "Command terminated without an exit code") return { kind: "terminated" };
  const exited = EXITED.exec(line);
  if (exited) return { kind: "exited", code: Number(exited[1]) };
  const timedOut = TIMED_OUT.exec(line);
  if (!timedOut) return null;
  const [, code, seconds] = timedOut;
  if (code === undefined) return { kind: "timedOut" };
  return { kind: "outlived", code: Number(code), afterMs: Math.round(Number(seconds) * 1000) };
}

/** Our clock is finer than Pi's, but also counts the hooks that ran before ours. */
function durationMs({ startedAt }: Watched, structured: Structured): number {
  const ours = performance.now() - startedAt;
  const pis = milliseconds(structured.wall_time_seconds) ?? ours;
  return Math.max(0, Math.round(Math.abs(ours - pis) <= PI_CLOCK_MS / 2 ? ours : pis));
}

function milliseconds(seconds: unknown): number | null {
  return typeof seconds === "number" ? seconds * 1000 : null;
}
