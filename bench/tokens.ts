// Input tokens of a high-effort review that finds nothing: npx tsx bench/tokens.ts REPOSITORY RANGE…
import { execa } from "execa";
import { encode } from "gpt-tokenizer";
import { type Seen, startModel } from "../test/support/model.ts";
import { ONUS, ratio } from "./support/measure.ts";

const [cwd, ...ranges] = process.argv.slice(2);
if (!cwd || ranges.length === 0) throw new Error("Usage: tokens.ts REPOSITORY RANGE…");

/** In the order in which a provider caches it. */
function tokensOf({ body }: Seen): number[] {
  const text = (content: unknown) =>
    Array.isArray(content) ? content.map((part) => part.text).join("") : (content ?? "");
  const messages = body.messages.map(
    (message: { content: unknown; tool_calls?: unknown }) =>
      `${text(message.content)}${JSON.stringify(message.tool_calls ?? "")}`,
  );
  return encode([JSON.stringify(body.tools), ...messages].join("\n"));
}

function sharedPrefix(a: number[], b: number[]): number {
  const parting = a.findIndex((token, index) => token !== b[index]);
  return parting < 0 ? a.length : parting;
}

const READERS = {
  "answers at once": () => undefined,
  "reads 100 lines first": ({ role, turn, shared }: Seen) =>
    role === "finder" && turn === 0
      ? { tool: "read", input: { path: /^## F1 (\S+)/m.exec(shared)?.[1], to: 100 } }
      : undefined,
};

const rows = [];
for (const range of ranges) {
  const diff = encode((await execa("git", ["diff", range.replace(/\.{2,3}/, "...")], { cwd })).stdout).length;
  for (const [reader, script] of Object.entries(READERS)) {
    const model = await startModel(script);
    await execa(
      process.execPath,
      [...ONUS.slice(1), "review", range, "--effort", "high", "--no-run", "--fresh", ...model.flags],
      { cwd },
    );
    model.close();
    const requests = model.requests.map(tokensOf);
    const all = requests.reduce((sum, tokens) => sum + tokens.length, 0);
    const repeated = requests.reduce(
      (sum, tokens, index) =>
        sum + Math.max(0, ...requests.slice(0, index).map((earlier) => sharedPrefix(tokens, earlier))),
      0,
    );
    rows.push({
      range,
      "each reader": reader,
      requests: requests.length,
      "in all": all,
      "not a repeated prefix": all - repeated,
      "diff alone": diff,
      "new / diff": ratio(all - repeated, diff),
    });
  }
}
console.table(rows);
