// Guarding files while the sidecar rewrites them.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { withFileMutationQueue } from "@earendil-works/pi-coding-agent";

/** Pi's edit queues on several spellings of a name at once, which can deadlock with a waiter. */
const MAX_QUEUE_WAIT_MS = 60_000;
/** The sidecar leaves larger files alone. */
const MAX_FILE_BYTES = 16 << 20;

/**
 * Runs `work` while Pi's edits of `files` wait, or not at all if the wait for them is cut short.
 * The paths are real, sorted and distinct, so two holders cannot deadlock.
 */
export async function holdingFiles<T>(
  files: string[],
  work: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T | undefined> {
  const released = Promise.withResolvers<void>();
  const gaveUp = Promise.withResolvers<false>();
  const giveUp = () => gaveUp.resolve(false);
  const timer = setTimeout(giveUp, MAX_QUEUE_WAIT_MS);
  signal?.addEventListener("abort", giveUp);
  try {
    for (const file of files) {
      const held = Promise.withResolvers<true>();
      withFileMutationQueue(file, () => {
        held.resolve(true);
        return released.promise;
        // A path that cannot be queued cannot be edited either, and the sidecar says why.
      }).catch(() => held.resolve(true));
      if (!(await Promise.race([held.promise, gaveUp.promise]))) return undefined;
    }
    return await work();
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
    released.resolve();
  }
}

/**
 * A sidecar that is lost cannot undo a formatter's half-done write, so that is done here.
 * `beforeRestoring` gets each file that is about to be overwritten.
 */
export async function restoringOnFailure<T>(
  files: string[],
  request: () => Promise<T | undefined>,
  beforeRestoring: (file: string) => void,
): Promise<T | undefined> {
  const saved = files.map((file) => ({ file, bytes: read(file) }));
  const answer = await request();
  if (answer !== undefined) return answer;
  for (const { file, bytes } of saved) {
    if (!bytes || read(file)?.equals(bytes)) continue;
    try {
      beforeRestoring(file);
    } finally {
      fs.writeFileSync(file, bytes);
    }
  }
  return undefined;
}

/** Copies a file into a new private folder, and returns the copy's path. */
export function rescue(file: string): string {
  const copy = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "toolrail-rescued-")), path.basename(file));
  fs.copyFileSync(file, copy);
  return copy;
}

function read(file: string): Buffer | undefined {
  try {
    const stat = fs.statSync(file);
    return stat.isFile() && stat.size <= MAX_FILE_BYTES ? fs.readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}
