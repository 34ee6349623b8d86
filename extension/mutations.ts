// Which tool calls are edits, and which files they touch.
import type { ToolResultEvent } from "@earendil-works/pi-coding-agent";
import { findAsPi, resolveAsPi } from "./paths.ts";

type Fields = Record<string, unknown>;
export interface Mutation {
  written: string[];
  deleted: string[];
}

const PATCH_HEADER = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.+?)\s*$/gm;

/** The files that a call is expected to touch, or undefined if it is no edit. */
export function announcedFiles(tool: string, input: Fields, cwd: string): string[] | undefined {
  if (tool === "edit" || tool === "write") {
    // Pi rejects a malformed URL by itself.
    if (typeof input.path !== "string" || (input.path.startsWith("file://") && !URL.canParse(input.path)))
      return undefined;
    return [(tool === "edit" ? findAsPi : resolveAsPi)(input.path, cwd)];
  }
  let names: unknown[];
  if (tool === "apply_patch") {
    const patch = Object.values(input).filter(isString).join("\n");
    names = [...patch.matchAll(PATCH_HEADER)].map((header) => header[1]);
  } else {
    const manifest = manifestOf(tool, input);
    if (!manifest) return undefined;
    names = manifest.flatMap((entry) => [entry.path, entry.destination_path]);
  }
  return names.filter(isString).map((name) => resolveAsPi(name, cwd));
}

/** What a finished call changed, or undefined if it was no edit or failed. */
export function mutatedFiles(event: ToolResultEvent, cwd: string): Mutation | undefined {
  const { toolName, input, details } = event;
  if (toolName === "edit" || toolName === "write") {
    const written = event.isError ? undefined : announcedFiles(toolName, input, cwd);
    return written && { written, deleted: [] };
  }
  if (!isFields(details)) return undefined;
  const resolve = (names: string[]) => names.map((name) => resolveAsPi(name, cwd));
  return toolName === "apply_patch"
    ? patched(details, resolve)
    : workspaceEdited(manifestOf(toolName, input), details, resolve);
}

type Resolve = (names: string[]) => string[];

function patched({ status, result }: Fields, resolve: Resolve): Mutation | undefined {
  if ((status !== "success" && status !== "partial_failure") || !isFields(result)) return undefined;
  const { changedFiles, createdFiles, deletedFiles, movedFiles } = result;
  if (!isList(changedFiles, isString) || !isList(createdFiles, isString) || !isList(deletedFiles, isString))
    return undefined;
  if (!isList(movedFiles, isMove)) return undefined;
  const written = resolve([...changedFiles, ...createdFiles, ...movedFiles.map(({ to }) => to)]);
  const movedAway = resolve(movedFiles.map(({ from }) => from)).filter((file) => !written.includes(file));
  return { written, deleted: [...resolve(deletedFiles), ...movedAway] };
}

function workspaceEdited(
  manifest: Fields[] | undefined,
  details: Fields,
  resolve: Resolve,
): Mutation | undefined {
  const { kind, state, changed_paths } = details;
  if (!manifest || kind !== "workspace_edit_apply" || !isList(changed_paths, isString)) return undefined;
  if (state !== "applied" && state !== "partial_failure") return undefined;
  const changed = new Set(resolve(changed_paths));
  const applied = (field: string, ...operations: unknown[]) => {
    const entries = manifest.filter(({ operation }) => operations.includes(operation));
    return resolve(entries.map((entry) => entry[field]).filter(isString)).filter((file) => changed.has(file));
  };
  const written = [...applied("path", "create", "modify"), ...applied("destination_path", "rename")];
  return { written, deleted: applied("path", "delete", "rename").filter((file) => !written.includes(file)) };
}

function manifestOf(tool: string, { mutation_manifest }: Fields): Fields[] | undefined {
  return (tool === "lsp_apply" || tool === "lsp") && isList(mutation_manifest, isFields)
    ? mutation_manifest
    : undefined;
}

function isString(value: unknown): value is string {
  return typeof value === "string";
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

function isMove(value: unknown): value is { from: string; to: string } {
  return isFields(value) && isString(value.from) && isString(value.to);
}

function isList<T>(value: unknown, isItem: (item: unknown) => item is T): value is T[] {
  return Array.isArray(value) && value.every(isItem);
}
