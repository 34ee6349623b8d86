// One sidecar process: its lines, its health and its end.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { DETACHED, groupsInSession, killTree } from "./platform.ts";
import type { Incoming, Outgoing } from "./protocol.ts";

const PING_MS = 1000;
/** Counted in pings, not in time, so a busy Pi or a sleeping laptop does not look like a freeze. */
const MAX_UNANSWERED_PINGS = 4;
/** The sidecar takes up to 2 s to undo what a cancelled formatter wrote. */
const WIND_UP_MS = 3000;
const MAX_MESSAGE_BYTES = 60 << 20;
const KEPT_STDERR_CHARACTERS = 300;

export interface Listener {
  notice(text: string): void;
  reminder(text: string): void;
  status(text: string): void;
  failure(message: string): void;
  /** The sidecar and everything that it started have been killed. */
  lost(reason: string, hadAnswered: boolean): void;
}

export class Connection {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly listener: Listener;
  private readonly waiting = new Map<number, (answer: unknown) => void>();
  /** The sidecar's children, which only we can kill once it is gone. */
  private readonly trees = new Set<number>();
  private readonly ended = Promise.withResolvers<void>();
  private readonly pinger = setInterval(() => this.ping(), PING_MS).unref();
  private unansweredPings = 0;
  private lastId = 0;
  private partialLine = "";
  private stderr = "";
  private hasAnswered = false;
  private killedFor: string | undefined;
  private over = false;

  constructor(binary: string, listener: Listener) {
    this.listener = listener;
    this.child = spawn(binary, ["serve"], { detached: DETACHED, windowsHide: true });
    // Without listeners, an error on the child or its input would end Pi.
    this.child.on("error", (error) => this.end(`could not start (${error.message})`));
    this.child.stdin.on("error", () => {});
    this.child.on("close", (code, signal) => {
      const cause = [signal ?? `exit code ${code}`, this.stderr.trim()].filter(Boolean).join(": ");
      this.end(this.killedFor ?? `stopped unexpectedly (${cause})`);
    });
    this.child.stdout.setEncoding("utf8").on("data", (text: string) => this.read(text));
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_STDERR_CHARACTERS);
    });
  }

  /** Settles with the answer, or with undefined once none can come. An abort only hurries it. */
  async request(method: string, params: unknown, signal?: AbortSignal): Promise<unknown> {
    const id = ++this.lastId;
    if (!this.send({ request: { id, method, params } })) return undefined;
    let deadline: NodeJS.Timeout | undefined;
    const cancel = () => {
      this.send({ cancel: { id } });
      deadline = setTimeout(() => this.kill("did not stop when asked to, and was killed"), WIND_UP_MS);
    };
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    const answer = await new Promise((resolve) => this.waiting.set(id, resolve));
    signal?.removeEventListener("abort", cancel);
    clearTimeout(deadline);
    return answer;
  }

  send(message: Incoming): boolean {
    // JSON can hold half of a surrogate pair, and UTF-8 cannot.
    const line = JSON.stringify(message, (_key, value) =>
      typeof value === "string" ? value.toWellFormed() : value,
    );
    const bytes = Buffer.from(`${line}\n`);
    if (bytes.length > MAX_MESSAGE_BYTES) {
      this.listener.failure(`its input is larger than ${MAX_MESSAGE_BYTES >> 20} MB`);
      return false;
    }
    this.child.stdin.write(bytes);
    return true;
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    const deadline = setTimeout(() => this.kill("was closed"), WIND_UP_MS);
    await this.ended.promise;
    clearTimeout(deadline);
  }

  private read(text: string): void {
    const lines = text.split("\n");
    lines[0] = this.partialLine + lines[0];
    this.partialLine = lines.pop() ?? "";
    try {
      for (const line of lines) this.receive(JSON.parse(line));
    } catch {
      this.kill("does not speak toolrail's protocol");
    }
  }

  private receive(message: Outgoing): void {
    this.hasAnswered = true;
    switch (message.type) {
      case "reply":
        return this.settle(message.id, message.result);
      case "failure":
        this.listener.failure(message.message);
        return this.settle(message.id, undefined);
      case "notice":
        return this.listener.notice(message.text);
      case "reminder":
        return this.listener.reminder(message.text);
      case "status":
        return this.listener.status(message.text);
      case "process":
        return void (message.running ? this.trees.add(message.pid) : this.trees.delete(message.pid));
      case "pong":
        this.unansweredPings = 0;
    }
  }

  private settle(id: number, answer: unknown): void {
    this.waiting.get(id)?.(answer);
    this.waiting.delete(id);
  }

  private ping(): void {
    if (this.waiting.size === 0) this.unansweredPings = 0;
    else if (++this.unansweredPings > MAX_UNANSWERED_PINGS) this.kill("stopped answering, and was killed");
    else this.send({ ping: {} });
  }

  private kill(reason: string): void {
    this.killedFor ??= reason;
    if (this.child.pid !== undefined && !this.over) killTree(this.child.pid);
  }

  /** Waiters may hold Pi's file queue, so they are released only after the children are killed. */
  private end(reason: string): void {
    if (this.over) return;
    this.over = true;
    clearInterval(this.pinger);
    const strays = this.child.pid === undefined ? [] : groupsInSession(this.child.pid);
    for (const pid of new Set([...this.trees, ...strays])) killTree(pid);
    this.listener.lost(reason, this.hasAnswered);
    for (const id of this.waiting.keys()) this.settle(id, undefined);
    this.ended.resolve();
  }
}
