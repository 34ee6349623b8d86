// The edits that are timed. Each is followed by the edit that takes it back.
import fs from "node:fs";
import path from "node:path";
import { call } from "../../tests/support/index.mjs";

/** A parameter is added to a function that other files call. */
const EXPORTS = {
  "query-core": [
    ["src/utils.ts", "export function hashKey("],
    ["src/utils.ts", "export function timeUntilStale("],
    ["src/retryer.ts", "export function canFetch("],
  ],
  rxjs: [
    ["src/internal/util/args.ts", "export function popNumber("],
    ["src/internal/util/arrRemove.ts", "export function arrRemove<T>("],
    ["src/internal/util/isFunction.ts", "export function isFunction("],
  ],
  effect: [
    ["src/Duration.ts", "export const toMillis = ("],
    ["src/Hash.ts", "export const string = ("],
    ["src/internal/metric/label.ts", "export const make = ("],
  ],
};

const pair = (file, oldText, newText) => [
  call("edit", { path: file, edits: [{ oldText, newText }] }),
  call("edit", { path: file, edits: [{ oldText: newText, newText: oldText }] }),
];

export const exportEdits = (name) =>
  EXPORTS[name].map(([file, head]) => pair(file, head, `${head}_extra: symbol, `));

/** A wrong call before a `return`, in `count` files that are spread evenly over the project. */
export function bodyEdits(dir, count) {
  const files = fs
    .readdirSync(path.join(dir, "src"), { recursive: true })
    .filter((file) => file.endsWith(".ts"));
  const pairs = files.toSorted().flatMap((name) => {
    const file = path.join("src", name);
    const text = fs.readFileSync(path.join(dir, file), "utf8");
    const lines = [...text.matchAll(/(?<=[{;]\n +)return .+/g)].map(([line]) => line);
    const line = lines.find((each) => text.indexOf(each) === text.lastIndexOf(each));
    return line ? [pair(file, line, `Math.abs("1"); ${line}`)] : [];
  });
  return Array.from(
    { length: count },
    (_, index) => pairs[Math.floor(((index + 0.5) * pairs.length) / count)],
  );
}
