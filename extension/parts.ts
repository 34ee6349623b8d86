// What the entry point loads once Pi has started.
export { completeArguments, runCommand } from "./command.ts";
export { Session } from "./session.ts";
export { drawSummaries } from "./summary.ts";
