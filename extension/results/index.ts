// Pi's tool results as host-neutral requests, and the answers as Pi's results.
import type {
  ExtensionContext,
  ToolExecutionUpdateEvent,
  ToolResultEvent,
  ToolResultEventResult,
} from "@earendil-works/pi-coding-agent";
import type { Person } from "../person.ts";
import type { Sidecar } from "../sidecar.ts";

export class Results {
  constructor(_sidecar: Sidecar, _person: Person) {}

  /** A shell command is about to run. `timeoutMs`, if set, replaces the timeout in `input`. */
  beforeCommand(_call: string, _input: Record<string, unknown>, _timeoutMs: number | null): void {}

  onUpdate(_event: ToolExecutionUpdateEvent): void {}

  /** The fields to change in any tool's result. */
  async rewrite(_event: ToolResultEvent, _ctx: ExtensionContext): Promise<ToolResultEventResult | undefined> {
    return undefined;
  }

  forget(_call: string): void {}
}
