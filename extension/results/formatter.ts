// Loads and runs the JavaScript module that `shellFormat.formatter` names.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import {
  CONFIG_DIR_NAME,
  getAgentDir,
  SettingsManager,
  type ToolResultEvent,
} from "@earendil-works/pi-coding-agent";
import { resolveAsPi } from "../paths.ts";
import type { Person } from "../person.ts";
import type { FormatterCall } from "../protocol.ts";

type Content = ToolResultEvent["content"];

interface Formatter {
  id?: unknown;
  format(report: unknown, ctx: unknown): unknown;
}

const LOAD_MS = 5000;

export class OwnFormatter {
  private readonly person: Person;
  private loaded: { module: string; formatter: Promise<Formatter> } | undefined;
  private hasWarned = false;

  constructor(person: Person) {
    this.person = person;
  }

  /** What the module makes of a result, or undefined if it fails. */
  async format(call: FormatterCall, event: ToolResultEvent, cwd: string): Promise<Content | undefined> {
    let name = call.module;
    try {
      if (this.loaded?.module !== call.module)
        this.loaded = { module: call.module, formatter: load(call, cwd) };
      const formatter = await this.loaded.formatter;
      if (typeof formatter.id === "string") name = formatter.id;
      const messages = Object.entries(call.messages).map(([message, text]) => [message, () => text]);
      const ctx = {
        limits: call.limits,
        messages: Object.fromEntries(messages),
        call: { id: event.toolCallId, tool: event.toolName, input: { ...event.input } },
      };
      return contentOf(formatter.format(call.report, ctx));
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      if (!this.hasWarned) {
        this.person.warnOnce(
          `the shell formatter "${name}" failed, so the default layout was used: ${cause}`,
        );
      }
      this.hasWarned = true;
      return undefined;
    }
  }
}

async function load(call: FormatterCall, cwd: string): Promise<Formatter> {
  const file = locate(call, cwd);
  // Node keeps a module for good, so each version of the file gets a name of its own.
  const url = `${pathToFileURL(file).href}?changed=${fs.statSync(file).mtimeMs}`;
  const late = sleep(LOAD_MS, undefined, { ref: false });
  const importAsNode = createRequire(import.meta.url)("./import.cjs");
  const module = await Promise.race([importAsNode(url), late]);
  if (!module) throw new Error(`${file} did not load within ${LOAD_MS / 1000} s`);
  if (typeof module.default?.format !== "function") {
    throw new Error(`the default export of ${file} is not { id, format(report, ctx) }`);
  }
  return module.default;
}

/** A path in the global settings never starts in the project, which may be anyone's. */
function locate({ module, projectIsTrusted }: FormatterCall, cwd: string): string {
  const manager = SettingsManager.create(cwd, getAgentDir(), { projectTrusted: projectIsTrusted });
  const names = (settings: object) =>
    (settings as { shellFormat?: { formatter?: unknown } }).shellFormat?.formatter === module;
  if (names(manager.getProjectSettings())) {
    const besideSettings = resolveAsPi(module, path.join(cwd, CONFIG_DIR_NAME));
    return [besideSettings, resolveAsPi(module, cwd)].find(fs.existsSync) ?? besideSettings;
  }
  if (names(manager.getGlobalSettings())) return resolveAsPi(module, getAgentDir());
  throw new Error("no trusted settings file names it; /reload to read the settings again");
}

function contentOf(result: unknown): Content {
  if (typeof result === "string") return [{ type: "text", text: result }];
  if (Array.isArray(result) && result.every(isPart)) return result;
  // A rejection that nobody handles would end Pi.
  Promise.resolve(result).catch(() => {});
  throw new Error("format() must return a string or an array of content parts, synchronously");
}

function isPart(part: { [field: string]: unknown } | null | undefined): boolean {
  if (part?.type === "text") return typeof part.text === "string";
  return part?.type === "image" && typeof part.data === "string" && typeof part.mimeType === "string";
}
