// The /toolrail command.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { resolveAsPi } from "./paths.ts";
import type { Job } from "./protocol.ts";
import type { Session } from "./session.ts";

const JOBS: Job[] = ["format", "typecheck", "commit", "shell", "output"];

export async function runCommand(args: string, session: Session, ctx: ExtensionContext): Promise<void> {
  const { person, sidecar } = session;
  const [verb, name, ...rest] = args.trim().split(/\s+/);
  if (verb === "on" || verb === "off") {
    const job = JOBS.find((job) => job === name);
    if (!job || rest.length > 0) return person.say(`Usage: /toolrail ${verb} ${JOBS.join("|")}`, "warning");
    session.switchJob(job, verb === "on");
    const state = verb === "on" ? "follows its settings again" : "is off for this conversation";
    return person.say(`toolrail: ${job} ${state}.`, "info");
  }
  const view = await sidecar.request("doctor", { file: verb ? resolveAsPi(args.trim(), ctx.cwd) : null });
  person.say(view ?? `toolrail: ${sidecar.trouble}`, view ? "info" : "warning");
}

export function completeArguments(prefix: string): { value: string; label: string }[] {
  const choices = ["off", "on"].flatMap((verb) => JOBS.map((job) => `${verb} ${job}`));
  return choices.filter((choice) => choice.startsWith(prefix)).map((value) => ({ value, label: value }));
}
