// What the person sees. None of it reaches the model.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Report } from "./protocol.ts";
import type { Summary } from "./summary.ts";

export class Person {
  private readonly pi: ExtensionAPI;
  private readonly ctx: ExtensionContext;
  private readonly said = new Set<string>();

  constructor(pi: ExtensionAPI, ctx: ExtensionContext) {
    this.pi = pi;
    this.ctx = ctx;
  }

  warnOnce(text: string): void {
    if (this.said.has(text)) return;
    this.said.add(text);
    this.say(`toolrail: ${text}`, "warning");
  }

  say(text: string, level: "info" | "warning"): void {
    // Print mode has no UI, and would drop a notification.
    this.whileOpen((ctx) => (ctx.hasUI ? ctx.ui.notify(text, level) : console.error(text)));
  }

  setStatus(text: string | undefined): void {
    this.whileOpen(({ mode, ui }) =>
      ui.setStatus("toolrail", text && mode === "tui" ? ui.theme.fg("dim", text) : text),
    );
  }

  /** Pi's terminal hides the text of a successful edit, and with it the reports. */
  show(reports: Report[]): void {
    this.whileOpen((ctx) => {
      const lines = reports
        .filter(({ summary }) => summary)
        .map(({ summary, warning }) => ({ summary, warning }));
      if (ctx.mode === "tui") {
        if (lines.length > 0) this.pi.appendEntry<Summary[]>("toolrail-summary", lines);
      } else if (ctx.hasUI) {
        for (const { summary, warning } of lines) if (warning) this.say(`toolrail: ${summary}`, "warning");
      }
    });
  }

  private whileOpen(use: (ctx: ExtensionContext) => void): void {
    try {
      use(this.ctx);
    } catch {
      // The context throws once its session is over, and then nobody is there to tell.
    }
  }
}
