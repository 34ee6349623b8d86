// Pi's tool results as host-neutral requests, and the answers as Pi's results.
import type {
  ExtensionContext,
  ToolExecutionUpdateEvent,
  ToolResultEvent,
  ToolResultEventResult,
} from "@earendil-works/pi-coding-agent";
import type { Person } from "../person.ts";
import type { Sidecar } from "../sidecar.ts";
import { commandResult, type Watched } from "./command.ts";
import { patchedDetails } from "./details.ts";
import { OwnFormatter } from "./formatter.ts";
import { withToolResult } from "./tool.ts";

type Content = ToolResultEvent["content"];

export class Results {
  private readonly sidecar: Sidecar;
  private readonly formatter: OwnFormatter;
  /** The shell commands under way, by call. */
  private readonly commands = new Map<string, Watched>();

  constructor(sidecar: Sidecar, person: Person) {
    this.sidecar = sidecar;
    this.formatter = new OwnFormatter(person);
  }

  /** A shell command is about to run. `timeoutMs`, if set, replaces the timeout in `input`. */
  beforeCommand(call: string, input: Record<string, unknown>, timeoutMs: number | null): void {
    this.commands.set(call, { requestedTimeout: input.timeout, startedAt: performance.now() });
    if (timeoutMs !== null) input.timeout = timeoutMs / 1000;
  }

  onUpdate({ toolCallId, partialResult }: ToolExecutionUpdateEvent): void {
    const command = this.commands.get(toolCallId);
    if (!command) return;
    // Pi's shell sends an empty update as it starts, which is later than `tool_call` in a batch.
    if (!command.update && partialResult?.content?.length === 0) {
      command.startedAt = performance.now();
      command.isPiShell = true;
    }
    command.update = partialResult;
  }

  /** The fields to change in any tool's result. */
  async rewrite(event: ToolResultEvent, ctx: ExtensionContext): Promise<ToolResultEventResult | undefined> {
    // A script reads a nested result, and needs all of it.
    if (event.parentToolCallId !== undefined) return undefined;
    const texts = event.content.flatMap((block) => (block.type === "text" ? [block.text] : []));
    if (texts[0] === undefined) return undefined;

    // No signal: the result of an aborted call is laid out too.
    const command = this.commands.get(event.toolCallId);
    const rewrite = await (command
      ? this.sidecar.request("afterCommand", commandResult(event, texts[0], command))
      : withToolResult(event, texts, ctx.cwd, (result) => this.sidecar.request("afterTool", result)));
    if (!rewrite) return undefined;

    const blocks = rewrite.texts.map((text): Content => (text ? [{ type: "text", text }] : []));
    const own = rewrite.formatter && (await this.formatter.format(rewrite.formatter, event, ctx.cwd));
    if (own) blocks[0] = own;
    return {
      content: event.content.flatMap((block) => (block.type === "text" && blocks.shift()) || [block]),
      details: patchedDetails(event, rewrite, command !== undefined),
      // New content makes Pi drop the structured content unless it is returned too.
      structuredContent: event.structuredContent,
    };
  }

  forget(call: string): void {
    this.commands.delete(call);
  }
}
