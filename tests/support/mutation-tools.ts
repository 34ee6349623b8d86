// Stand-ins for other extensions' editing tools: they write `input.files` and answer with `input.details`.
import fs from "node:fs";

export default function (pi) {
  for (const name of ["apply_patch", "lsp_apply", "lsp", "other_tool"]) {
    pi.registerTool({
      name,
      label: name,
      description: name,
      parameters: { type: "object", properties: {}, additionalProperties: true },
      async execute(_id, { files = {}, details }) {
        for (const [file, text] of Object.entries(files)) {
          if (text === false) fs.rmSync(file);
          else fs.writeFileSync(file, text);
        }
        return { content: [{ type: "text", text: "applied" }], details };
      },
    });
  }
}
