// Usage: npx tsx bench/graph-languages.ts [--sample N] REPOSITORY…
// Counts what the graph finds in each language. A sample prints resolved cross-file calls, to be judged by reading.
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { groupBy } from "../src/core/collections.ts";
import { compareText, fingerprint, shorten, splitLines } from "../src/core/text.ts";
import { openRepository } from "../src/git/repository.ts";
import { openTree } from "../src/git/tree.ts";
import { buildGraph } from "../src/graph/build-graph.ts";
import { extensionOf, languageOf } from "../src/graph/languages/languages.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: { type: "string", default: "0" } },
});
const languageAt = (path: string) => languageOf(extensionOf(path))?.name;

console.log(
  "| language | repository | files | in part | skipped | definitions | imports | inherits | resolved calls | guessed calls |",
);
for (const folder of positionals) {
  const repo = await openRepository(folder);
  const graph = await buildGraph(repo, "HEAD");
  const tree = openTree(repo, "HEAD");
  for (const [language, paths] of groupBy(graph.paths(), languageAt)) {
    const ids = new Set(paths.flatMap((path) => graph.nodesIn(path).map(({ id }) => id)));
    const edges = [...ids].flatMap((id) => graph.edgesFrom(id));
    const across = edges.filter(({ target, path }) => graph.node(target)?.path !== path);
    const calls = groupBy(
      across.filter(({ kind }) => kind === "call"),
      ({ certainty }) => certainty,
    );
    const resolved = calls.get("resolved") ?? [];
    const row = [
      language,
      basename(repo.root),
      paths.length,
      graph.stats.partial.filter((path) => languageAt(path) === language).length,
      graph.stats.skipped.filter(({ path }) => languageAt(path) === language).length,
      ids.size - paths.length,
      across.filter(({ kind }) => kind === "import").length,
      edges.filter(({ kind }) => kind === "inherit").length,
      resolved.length,
      calls.get("guessed")?.length ?? 0,
    ];
    console.log(`| ${row.join(" | ")} |`);
    const shuffled = resolved.sort((a, b) =>
      compareText(fingerprint([a.path, a.line, a.target]), fingerprint([b.path, b.line, b.target])),
    );
    for (const { path, line, target } of shuffled.slice(0, Number(values.sample))) {
      const text = splitLines((await tree.text(path)) ?? "")[line - 1] ?? "";
      console.log(`    ${basename(path)}:${line} ${shorten(text.trim(), 90)}  ->  ${basename(target)}`);
    }
  }
}
