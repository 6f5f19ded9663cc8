import { diffTokens } from "../../core/chunks.ts";
import { estimateTokens, listSome } from "../../core/text.ts";
import type { Run } from "../run.ts";
import { diffText, promptPath } from "./diff-text.ts";
import { section, within } from "./preface.ts";
import type { Reading, Scope } from "./reading.ts";

const PACK_TOKENS = { least: 1500, most: 8000, perDiffToken: 0.6 };
const MAX_FACT_TOKENS = 3000;

export function factsAbout({ facts, extrasRoom }: Reading, paths: ReadonlySet<string>): string {
  const relevant = facts
    .filter(({ path }) => !path || paths.has(path))
    .map(({ text }) => `- ${text.replaceAll("\n", "\n  ")}`);
  return section("Facts, measured by code", within(Math.min(extrasRoom / 3, MAX_FACT_TOKENS), relevant.join("\n")));
}

/** The text that every reader of a scope gets, byte for byte. */
export async function scopeText(run: Run, reading: Reading, scope: Scope): Promise<string> {
  const paths = new Set(scope.files.map(({ path }) => path));
  const others = run.subject.change.files.filter(({ path }) => !paths.has(path)).map(({ path }) => promptPath(path));
  const elsewhere = others.length > 0 ? `Also changed, and not yours to account for: ${listSome(others, 12)}\n` : "";
  return [
    reading.preface,
    factsAbout(reading, paths),
    section("The change", within(reading.extrasRoom / 6, elsewhere) + diffText(scope.files)),
    scope.wholeFile
      ? await wholeFile(reading, scope)
      : section("Code around it, after the change", await pack(run, reading, scope)),
  ].join("");
}

/** The rest of a file that the diff does not show. If it does not fit, the reader is told to read it. */
async function wholeFile({ locator, diffRoom }: Reading, { files }: Scope): Promise<string> {
  const [file] = files;
  if (!file || file.status === "added") return "";
  const text = (await locator.lines(file.path, "new")).map((line, index) => `${index + 1}\t${line}`).join("\n");
  const fits = estimateTokens(text) + diffTokens(files) <= diffRoom;
  return section(
    "The whole file, after the change",
    fits ? text : "It is too long to show here. Read it with the `read` tool.",
  );
}

function pack(run: Run, { extrasRoom }: Reading, { name, files }: Scope): Promise<string> {
  return run.journal.step(`pack/${name}`, async () => {
    const graph = await run.graph("head");
    if (!graph) return "";
    const wanted = Math.max(
      PACK_TOKENS.least,
      diffTokens(files.filter(({ kind }) => kind === "source")) * PACK_TOKENS.perDiffToken,
    );
    const { contextPack } = await import("../../graph/context-pack.ts");
    return contextPack({
      files,
      graph,
      tree: run.trees.head,
      tokenBudget: Math.floor(Math.min(wanted, PACK_TOKENS.most, extrasRoom / 2)),
    });
  });
}
