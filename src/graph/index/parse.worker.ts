import { messageOf } from "../../core/errors.ts";
import { decodeText, isBinary } from "../../core/text.ts";
import { languageOf } from "../languages/languages.ts";
import type { Parsed } from "./fact-store.ts";
import { type Facts, Unreadable, wantedName } from "./facts.ts";
import type { ParseAnswer, ParseJob } from "./parser-process.ts";

const MINIFIED = { fromLength: 5000, meanLineLength: 500 };

function isMinified(source: string): boolean {
  if (source.length < MINIFIED.fromLength) return false;
  let lines = source.length / MINIFIED.meanLineLength;
  for (let at = source.indexOf("\n"); at >= 0 && lines > 0; at = source.indexOf("\n", at + 1)) lines--;
  return lines > 0;
}

async function parse({ extension, bytes }: ParseJob): Promise<Parsed> {
  try {
    if (isBinary(bytes)) throw new Unreadable("binary");
    const source = decodeText(bytes);
    if (isMinified(source)) throw new Unreadable("minified");
    const { grammar, read } = languageOf(extension) ?? {};
    const facts = await (grammar
      ? (await import("../syntax/read-syntax.ts")).readSyntax(source, extension, grammar)
      : read?.(source, extension));
    const { outline, uses, partial } = facts as Facts;
    const names = [...new Set(uses.map(([chain]) => wantedName(chain, outline)))].join(" ");
    return {
      skipped: null,
      partial: partial ? 1 : 0,
      outline: JSON.stringify(outline),
      uses: JSON.stringify(uses),
      names,
    };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { skipped: error.message, partial: 0, outline: "", uses: "", names: "" };
  }
}

// Each answer leaves before the next file is begun, so after a crash the first unanswered file is the cause.
let queue = Promise.resolve();
process.on("message", (job: ParseJob) => {
  queue = queue.then(async () => {
    const answer: ParseAnswer = await parse(job).catch((error: unknown) => ({ failed: messageOf(error) }));
    await new Promise((sent) => process.send?.(answer, sent));
  });
});
process.on("disconnect", () => process.exit());
