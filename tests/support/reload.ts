// Pi's own /reload exists only in its terminal.
export default function (pi) {
  pi.registerCommand("reload-now", { handler: (_args, ctx) => ctx.reload() });
}
