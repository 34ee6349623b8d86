// npm's lifecycle scripts, which get a binary into the package.
import fs from "node:fs";
import path from "node:path";
import { buildBinary, BUILT_BINARY, PACKED_BINARY, ROOT } from "./lib.mjs";

switch (process.argv[2]) {
  case "prepack":
    buildBinary();
    fs.cpSync(BUILT_BINARY, PACKED_BINARY);
    break;
  case "postpack":
    // Left in a checkout, the packed copy would hide every later build.
    fs.rmSync(path.join(ROOT, "bin"), { recursive: true, force: true });
    break;
  case "postinstall":
    try {
      if (!fs.existsSync(PACKED_BINARY) && !fs.existsSync(BUILT_BINARY)) buildBinary();
    } catch (error) {
      // A failing script would fail the install. Pi says what to do when it finds no binary.
      console.error(`toolrail's binary was not built: ${error}`);
    }
}
