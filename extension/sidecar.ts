// The sidecar as the session sees it: always there to ask, and never a reason to fail.
import { Connection } from "./connection.ts";
import { findBinary } from "./package.ts";
import type { Person } from "./person.ts";
import type { Requests, Start } from "./protocol.ts";

/** After this many in a row that never answered, the binary itself is at fault. */
const MAX_FAILED_STARTS = 3;

export class Sidecar {
  /** Why the last request got no answer. */
  trouble = "";
  private readonly person: Person;
  private readonly start: () => Start;
  private connection: Connection | undefined;
  private failedStarts = 0;
  private retired = false;

  constructor(person: Person, start: () => Start) {
    this.person = person;
    this.start = start;
    this.connect();
  }

  /** The answer, or undefined if there is none; the person has then been told why. */
  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]["params"],
    signal?: AbortSignal,
  ): Promise<Requests[Method]["answer"] | undefined> {
    return (await this.connect()?.request(method, params, signal)) as Requests[Method]["answer"] | undefined;
  }

  /** Tells the sidecar something, ahead of any later request. */
  note<Method extends keyof Requests>(method: Method, params: Requests[Method]["params"]): void {
    this.connect()?.send({ note: { method, params } });
  }

  async close(): Promise<void> {
    this.retired = true;
    await this.connection?.close();
  }

  private connect(): Connection | undefined {
    if (this.retired) return undefined;
    if (this.connection) return this.connection;
    const binary = findBinary();
    if ("advice" in binary) return this.retire(binary.advice);
    try {
      this.connection = new Connection(binary.path, {
        notice: (text) => this.person.warnOnce(text),
        reminder: (text) => this.person.say(`toolrail: ${text}`, "warning"),
        status: (text) => this.person.setStatus(text),
        failure: (message) => this.report(`a step failed (${message}). The tool call went on without it.`),
        lost: (reason, hadAnswered) => this.onLost(reason, hadAnswered),
      });
    } catch (error) {
      return this.retire(`${binary.path} could not start (${String(error)}).`);
    }
    this.connection.send({ start: this.start() });
    return this.connection;
  }

  private onLost(reason: string, hadAnswered: boolean): void {
    this.connection = undefined;
    if (this.retired) return;
    if (hadAnswered) {
      this.failedStarts = 0;
      this.report(
        `the sidecar ${reason}. Calls under way went on without it, and it restarts with the next one.`,
      );
    } else if (++this.failedStarts === MAX_FAILED_STARTS) {
      this.retire(`the sidecar ${reason}. Run /skill:toolrail to diagnose, then /reload.`);
    }
  }

  private retire(reason: string): undefined {
    this.retired = true;
    this.person.setStatus(undefined);
    this.report(`${reason} Until then, Pi works without toolrail.`);
  }

  private report(trouble: string): void {
    this.trouble = trouble;
    this.person.warnOnce(trouble);
  }
}
