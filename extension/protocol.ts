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

export type CommandResult = Record<symbol, never>;

export type Doctor = { file: string | null, };

export type Findings = { reports: Array<Report>, 
/**
 * Whether an agent that was about to stop should go on.
 */
goOn: boolean, };

/**
 * A line from the host.
 */
export type Incoming = { "start": Start } | { "request": { id: number, method: string, params: unknown, } } | { "note": { method: string, params: unknown, } } | { "cancel": { id: number, } } | { "ping": Record<symbol, never> };

export type Job = "format" | "typecheck" | "commit" | "shell" | "output";

/**
 * A line from the sidecar.
 */
export type Outgoing = { "type": "reply", id: number, result: unknown, } | { "type": "failure", id: number, message: string, } | { "type": "notice", text: string, } | { "type": "status", text: string, } | { "type": "process", pid: number, running: boolean, } | { "type": "pong" };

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
export type Rewrite = Record<symbol, never>;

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

export type ToolResult = Record<symbol, never>;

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
