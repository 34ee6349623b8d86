// The troubleshooting Skill, read only when the person asks for it.
import fs from "node:fs";
import path from "node:path";
import { type InputEventResult, stripFrontmatter } from "@earendil-works/pi-coding-agent";
import { ROOT } from "./package.ts";

export const SKILL = path.join(ROOT, "skills", "toolrail", "SKILL.md");

/** Turns `/skill:toolrail` into the message that Pi sends, and draws, for any Skill. */
export function expandSkill(text: string): InputEventResult | undefined {
  const [asked] = /^\/skill:toolrail(?:\s|$)/.exec(text) ?? [];
  if (!asked) return undefined;
  const skill = [
    `<skill name="toolrail" location="${SKILL}">`,
    `References are relative to ${path.dirname(SKILL)}.\n`,
    stripFrontmatter(fs.readFileSync(SKILL, "utf8")).trim(),
    "</skill>\n",
    text.slice(asked.length).trim(),
  ];
  return { action: "transform", text: skill.join("\n").trimEnd() };
}
