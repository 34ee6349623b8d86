// The real Pi, with a scripted model, on a small project: each tool call and what the model received.
import { styleText } from "node:util";
import { pi } from "../tests/support/index.mjs";
import { sampleProject, SETTINGS, STEPS } from "./story.mjs";

const { calls } = await pi({
  cwd: sampleProject().dir,
  globalSettings: SETTINGS,
  turns: STEPS.map(([, turn]) => turn),
});
for (const [index, { tool, args, text, wallMs }] of calls.entries()) {
  console.log(styleText("bold", `\n${index + 1}. ${STEPS[index][0]}`));
  console.log(styleText("cyan", `${tool} ${args.command ?? args.path}`));
  for (const { newText } of args.edits ?? []) console.log(styleText("cyan", newText.replace(/^/gm, "  > ")));
  console.log(styleText("dim", `the model received, after ${Math.round(wallMs)} ms:`));
  console.log(text.replace(/^/gm, "  "));
}
