// One Pi session: its events as requests to the sidecar, and the answers as Pi's results.
import path from "node:path";
import {
  type BeforeAgentStartEvent,
  type BoundaryResult,
  type BoundaryState,
  CONFIG_DIR_NAME,
  type ExtensionAPI,
  type ExtensionContext,
  getAgentDir,
  hasTrustRequiringProjectResources,
  type InputEvent,
  type InputEventResult,
  type ToolCallEvent,
  type ToolCallEventResult,
  type ToolResultEvent,
  type ToolResultEventResult,
} from "@earendil-works/pi-coding-agent";
import { holdingFiles, rescue, restoringOnFailure } from "./files.ts";
import { announcedFiles, mutatedFiles } from "./mutations.ts";
import { Person } from "./person.ts";
import type { Findings, Job, Plan, Report, Trust } from "./protocol.ts";
import { Results } from "./results/index.ts";
import { Sidecar } from "./sidecar.ts";
import { expandSkill, SKILL } from "./skill.ts";

const SWITCHES_ENTRY = "toolrail-switches";
const NOTHING: Findings = { reports: [], goOn: false };

export class Session {
  readonly person: Person;
  readonly sidecar: Sidecar;
  readonly results: Results;
  private readonly pi: ExtensionAPI;
  private off: Job[];
  private userMessage = "";
  private turnHasCommand = false;
  /** Calls that the sidecar takes for edits under way. */
  private readonly edits = new Set<string>();
  private readonly watchedCommands = new Set<string>();
  /** Reports of nested calls by their parent, whose result is what the model reads. */
  private readonly nestedReports = new Map<string, Report[]>();

  constructor(pi: ExtensionAPI, ctx: ExtensionContext) {
    this.pi = pi;
    this.off = savedSwitches(ctx);
    this.person = new Person(pi, ctx);
    const { cwd } = ctx;
    const trust = trustOf(ctx);
    this.sidecar = new Sidecar(this.person, () => ({
      cwd,
      trust,
      globalSettingsDir: getAgentDir(),
      projectSettingsDir: path.join(cwd, CONFIG_DIR_NAME),
      // A Pi compiled into one file is no Node that could run a worker.
      node: /^node/i.test(path.basename(process.execPath)) ? process.execPath : null,
      skill: SKILL,
      off: this.off,
      userMessage: this.userMessage,
    }));
    this.results = new Results(this.sidecar, this.person);
  }

  close(): Promise<void> {
    return this.sidecar.close();
  }

  switchJob(job: Job, on: boolean): void {
    this.off = [...this.off.filter((other) => other !== job), ...(on ? [] : [job])];
    this.pi.appendEntry(SWITCHES_ENTRY, this.off);
    this.sidecar.note("switch", { off: this.off });
  }

  onInput({ source, text }: InputEvent): InputEventResult | undefined {
    if (source !== "extension") {
      this.userMessage = text;
      this.sidecar.note("userMessage", { text });
    }
    return expandSkill(text);
  }

  async beforeRun(event: BeforeAgentStartEvent): Promise<undefined> {
    const note = await this.sidecar.request("beforeRun", null);
    if (note) event.systemPromptOptions.sections.toolrail = note;
  }

  async beforeTool(event: ToolCallEvent, ctx: ExtensionContext): Promise<ToolCallEventResult | undefined> {
    const { toolName, toolCallId: call } = event;
    const input = event.input as Record<string, unknown>;
    if (toolName === "bash" || toolName === "powershell") {
      const script = toolName === "bash" && typeof input.command === "string" ? input.command : null;
      const timeoutMs = typeof input.timeout === "number" ? input.timeout * 1000 : null;
      const verdict = await this.sidecar.request("beforeCommand", { script, timeoutMs }, ctx.signal);
      if (verdict?.block) return { block: true, reason: verdict.block };
      this.turnHasCommand = true;
      if (verdict?.watched) this.watchedCommands.add(call);
      this.results.beforeCommand(call, input, verdict?.timeoutMs ?? null);
      return undefined;
    }
    const files = announcedFiles(toolName, input, ctx.cwd);
    if (files) {
      this.edits.add(call);
      await this.sidecar.request("beforeEdit", { call, files }, ctx.signal);
    }
    return undefined;
  }

  async afterTool(event: ToolResultEvent, ctx: ExtensionContext): Promise<ToolResultEventResult | undefined> {
    const [cut, findings] = await Promise.all([
      this.results.rewrite(event, ctx),
      this.findingsFor(event, ctx),
    ]);
    this.person.show(findings.reports);
    const reports = [...(this.nestedReports.get(event.toolCallId) ?? []), ...findings.reports];
    this.nestedReports.delete(event.toolCallId);
    if (reports.length === 0) return cut;
    const parent = event.parentToolCallId;
    if (parent !== undefined) {
      this.nestedReports.set(parent, [...(this.nestedReports.get(parent) ?? []), ...reports]);
      return cut;
    }
    const appended = reports.map(({ text }) => ({ type: "text" as const, text }));
    // New content makes Pi drop the structured content unless it is returned too.
    return {
      structuredContent: event.structuredContent,
      ...cut,
      content: [...(cut?.content ?? event.content), ...appended],
    };
  }

  /** Blocked and invalid calls end without a result. */
  forget(call: string): void {
    this.dropEdit(call);
    this.watchedCommands.delete(call);
    this.results.forget(call);
  }

  async atBoundary(
    moment: "endOfTurn" | "beforeStop",
    event: BoundaryState,
    ctx: ExtensionContext,
  ): Promise<BoundaryResult | undefined> {
    this.turnHasCommand = false;
    const findings = await this.carryOut(await this.sidecar.request(moment, null), ctx);
    this.person.show(findings.reports);
    // A nested call can outlive its parent's result.
    const reports = [...[...this.nestedReports.values()].flat(), ...findings.reports];
    this.nestedReports.clear();
    if (reports.length === 0) return undefined;
    const content = reports.map(({ text }) => text).join("\n\n");
    const message = { type: "custom_message" as const, customType: "toolrail", content, display: false };
    const goOn = findings.goOn && event.outcome === "completed";
    return { entries: [...event.entries, message], ...(goOn && { continue: true }) };
  }

  private async findingsFor(event: ToolResultEvent, ctx: ExtensionContext): Promise<Findings> {
    const call = event.toolCallId;
    if (this.watchedCommands.has(call))
      return (await this.sidecar.request("checkCommand", null, ctx.signal)) ?? NOTHING;
    const files = mutatedFiles(event, ctx.cwd);
    if (!files) {
      this.dropEdit(call);
      return NOTHING;
    }
    this.edits.delete(call);
    const nested = event.parentToolCallId !== undefined;
    return this.carryOut(await this.sidecar.request("afterEdit", { call, nested, ...files }), ctx);
  }

  private async carryOut(plan: Plan | null | undefined, { signal }: ExtensionContext): Promise<Findings> {
    if (!plan) return NOTHING;
    const { call, files } = plan;
    const request = () => this.sidecar.request("format", { call }, signal);
    const format = () => restoringOnFailure(files, request, (file) => this.spareCommandsWork(file));
    const formatted = files.length > 0 ? await holdingFiles(files, format, signal) : undefined;
    const checked = (await this.sidecar.request("check", { call }, signal)) ?? NOTHING;
    return { ...checked, reports: [...(formatted?.reports ?? []), ...checked.reports] };
  }

  /** Pi's file queue does not hold back a command that runs beside an edit. */
  private spareCommandsWork(file: string): void {
    if (this.turnHasCommand)
      this.person.warnOnce(
        `${file} is back as the agent's edit left it. What it held is in ${rescue(file)}.`,
      );
  }

  private dropEdit(call: string): void {
    if (this.edits.delete(call)) this.sidecar.note("dropEdit", { call });
  }
}

/** Pi also calls a folder trusted when it found nothing in it to ask about. */
function trustOf(ctx: ExtensionContext): Trust {
  if (!ctx.isProjectTrusted()) return "denied";
  return hasTrustRequiringProjectResources(ctx.cwd) ? "granted" : "unasked";
}

/** Switches are stored in the conversation, so they outlast a reload. */
function savedSwitches(ctx: ExtensionContext): Job[] {
  const entry = ctx.sessionManager
    .getBranch()
    .findLast((entry) => entry.type === "custom" && entry.customType === SWITCHES_ENTRY);
  return entry?.type === "custom" ? (entry.data as Job[]) : [];
}
