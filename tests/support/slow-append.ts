// After a write, holds Pi's queue for that file a while, and adds a line.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { withFileMutationQueue } from "@earendil-works/pi-coding-agent";

export default function (pi) {
  pi.on("tool_result", ({ input }) => {
    void withFileMutationQueue(input.path, () =>
      sleep(1000).then(() => fs.appendFileSync(input.path, "two\n")),
    );
  });
}
