// Generated from crates/toolrail/src/protocol. Do not edit.

export type Requests = {
  userMessage: { params: UserMessage; answer: null };
  beforeRun: { params: null; answer: string | null };
  beforeCommand: { params: BeforeCommand; answer: Verdict };
  afterCommand: { params: CommandResult; answer: Rewrite | null };
  checkCommand: { params: null; answer: Findings };
  afterTool: { params: ToolResult; answer: Rewrite | null };
  beforeEdit: { params: BeforeEdit; answer: null };
  dropEdit: { params: Call; answer: null };
  afterEdit: { params: AfterEdit; answer: Plan | null };
  endOfTurn: { params: null; answer: Plan | null };
  beforeStop: { params: null; answer: Plan | null };
  format: { params: Call; answer: Findings };
  check: { params: Call; answer: Findings };
  switch: { params: Switches; answer: null };
  doctor: { params: Doctor; answer: string };
};

export type AfterEdit = { call: string, 
/**
 * Changed and created files.
 */
written: Array<string>, deleted: Array<string>, 
/**
 * Whether its reports will stand on another call's result, and so must name the file.
 */
nested: boolean, };

export type BeforeCommand = { 
/**
 * The command, if it is in bash's language.
 */
script: string | null, 
/**
 * The timeout that the caller asked for.
 */
timeoutMs: number | null, };

export type BeforeEdit = { call: string, 
/**
 * The files that it is expected to touch, as absolute paths.
 */
files: Array<string>, };

export type Call = { call: string, };

export type CommandResult = { tool: string, command: string, 
/**
 * What the host shows of the output, without any words of its own.
 */
output: string, 
/**
 * Set if that is only the end of the output.
 */
hostCut: HostCut | null, 
/**
 * Without it, the output is cut but not laid out.
 */
ending: Ending | null, 
/**
 * The ending in the host's words, which stay if the result is not laid out.
 */
statusText: string, durationMs: number, 
/**
 * The timeout that the caller asked for.
 */
requestedTimeoutMs: number | null, 
/**
 * The timeout that the command ran with.
 */
timeoutMs: number | null, };

export type Doctor = { file: string | null, };

export type Ending = { "kind": "exited", code: number, } | { "kind": "timedOut" } | { "kind": "outlived", code: number, afterMs: number, } | { "kind": "aborted" } | { "kind": "terminated" };

export type Extent = { isCut: boolean, 
/**
 * Whether the cut stopped at the line limit.
 */
byLines: boolean, shownLines: number, shownBytes: number, totalLines: number, totalBytes: number, maxLines: number, maxBytes: number, fullCopy: string | null, 
/**
 * Why there is no full copy, if saving it failed.
 */
copyError: string | null, };

export type Findings = { reports: Array<Report>, 
/**
 * Whether an agent that was about to stop should go on.
 */
goOn: boolean, };

/**
 * The person's own formatter, and what to pass to it.
 */
export type FormatterCall = { 
/**
 * The module's path as the settings spell it.
 */
module: string, 
/**
 * Whether it may be one that the project's settings name.
 */
projectIsTrusted: boolean, report: unknown, limits: unknown, 
/**
 * The status line, the first marker and the like as worded for this result, by name.
 */
messages: { [key in string]: string }, };

/**
 * What a tool left out by itself, before toolrail saw its result.
 */
export type HostCut = { 
/**
 * What the tool said about it. It stays if toolrail does not cut.
 */
footer: string, 
/**
 * The lines of which nothing is in the text, or 0 if that is not known.
 */
omittedLines: number, omittedBytes: number, 
/**
 * Whether the text begins in the middle of a line.
 */
startsInside: boolean, 
/**
 * The tool's copy of the whole output, from its structured data.
 */
fullCopy: string | null, 
/**
 * Whether the text is still what the tool took from that copy. If something has changed it
 * since, perhaps to remove a secret, the copy must not take its place.
 */
isVerbatim: boolean, };

/**
 * A line from the host.
 */
export type Incoming = { "start": Start } | { "request": { id: number, method: string, params: unknown, } } | { "note": { method: string, params: unknown, } } | { "cancel": { id: number, } } | { "ping": Record<symbol, never> };

export type Job = "format" | "typecheck" | "commit" | "shell" | "output";

/**
 * A line from the sidecar.
 */
export type Outgoing = { "type": "reply", id: number, result: unknown, } | { "type": "failure", id: number, message: string, } | { "type": "notice", text: string, } | { "type": "reminder", text: string, } | { "type": "status", text: string, } | { "type": "process", pid: number, running: boolean, } | { "type": "pong" };

export type Page = { file: string, firstLine: number, 
/**
 * The newlines in the whole file, if it goes on after the text.
 */
newlines: number | null, };

/**
 * Work that is ready: `format` if there are files, then `check`.
 */
export type Plan = { 
/**
 * Names the work in both requests.
 */
call: string, 
/**
 * The files to hold during `format`: real paths, sorted, each once.
 */
files: Array<string>, };

export type Report = { 
/**
 * For the model.
 */
text: string, 
/**
 * One line for the person.
 */
summary: string, 
/**
 * Whether the person should take note.
 */
warning: boolean, };

/**
 * What the model gets instead.
 */
export type Rewrite = { 
/**
 * The new text of each text block. An empty one is dropped.
 */
texts: Array<string>, 
/**
 * How much of the output they show, unless that is as the host left it.
 */
extent: Extent | null, 
/**
 * If set, what this module returns replaces the text.
 */
formatter: FormatterCall | null, };

/**
 * All that a sidecar needs to know, also one that replaces a lost one.
 */
export type Start = { cwd: string, 
/**
 * The folder of the global `settings.json`.
 */
globalSettingsDir: string, 
/**
 * The folder of the project's, which is read only if the project is trusted.
 */
projectSettingsDir: string, trust: Trust, 
/**
 * The Node for workers; by default the one on `PATH`.
 */
node: string | null, 
/**
 * The troubleshooting Skill that warnings point to.
 */
skill: string | null, off: Array<Job>, userMessage: string, };

export type Switches = { 
/**
 * Every job that is off for this conversation.
 */
off: Array<Job>, };

export type Text = { "inline": string } | { "file": string };

export type ToolResult = { tool: string, 
/**
 * The result's text blocks, each beginning on a line of its own.
 */
text: Text, 
/**
 * The first line of each block but the first.
 */
blockStarts: Array<number>, 
/**
 * The tool's closing words, such as that a search stopped early. No cut removes them.
 */
notice: string | null, hostCut: HostCut | null, 
/**
 * Set if the text is lines of a file, which the tool can read again from any line.
 */
page: Page | null, };

export type Trust = "denied" | "unasked" | "granted";

export type UserMessage = { text: string, };

export type Verdict = { 
/**
 * If set, the command must not run, and the model gets this instead.
 */
block: string | null, 
/**
 * If set, it replaces the caller's timeout.
 */
timeoutMs: number | null, 
/**
 * Whether to send `checkCommand` when the command has ended.
 */
watched: boolean, };
