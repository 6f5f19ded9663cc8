import type { Command } from "commander";
import { count, printable } from "../core/text.ts";
import { openRepository } from "../git/repository.ts";
import { resolveCommit } from "../git/revisions.ts";
import { snapshotWorkingTree } from "../git/snapshot.ts";
import { buildGraph, indexCommit } from "../graph/build-graph.ts";
import type { CodeGraph, IndexStats } from "../graph/graph.ts";
import { interruptSignal, print, printJson } from "./output.ts";
import { parseProgress } from "./parse-progress.ts";

const MAX_LISTED = 10;

interface Totals {
  definitions: number;
  resolved: number;
  guessed: number;
}

export function define(command: Command): void {
  command
    .argument("[revision]", "the commit to index (default: the working tree, with uncommitted changes)")
    .option("--resolve", "also resolve every edge, and count them; a review resolves only those it needs")
    .option("--json", "print JSON")
    .action(async (revision: string | undefined, flags: { resolve?: boolean; json?: boolean }) => {
      const repo = await openRepository(process.cwd());
      const commit = revision ? await resolveCommit(repo, revision) : (await snapshotWorkingTree(repo)).head;
      const options = { signal: interruptSignal(), onProgress: parseProgress() };
      const graph = flags.resolve ? await buildGraph(repo, commit, options) : undefined;
      const stats = graph?.stats ?? (await indexCommit(repo, commit, options));
      const totals = graph && countAll(graph);
      if (flags.json) printJson({ commit, ...stats, graph: totals ?? null });
      else print(printable(describe(stats, totals).join("\n")));
    });
}

function countAll(graph: CodeGraph): Totals {
  const totals = { definitions: 0, resolved: 0, guessed: 0 };
  for (const path of graph.paths()) {
    const ids = new Set(graph.nodesIn(path).map(({ id }) => id));
    totals.definitions += ids.size - 1;
    for (const id of ids) for (const { certainty } of graph.edgesFrom(id)) totals[certainty]++;
  }
  return totals;
}

function listed(heading: string, items: string[]): string[] {
  const rest = items.length > MAX_LISTED ? [`and ${count(items.length - MAX_LISTED, "other")} (--json lists all)`] : [];
  return items.length === 0 ? [] : [heading, ...[...items.slice(0, MAX_LISTED), ...rest].map((item) => `  ${item}`)];
}

function describe({ files, parsed, languages, skipped, partial }: IndexStats, totals?: Totals): string[] {
  const number = (value: number) => value.toLocaleString("en-US");
  const shares = Object.entries(languages)
    .sort(([, a], [, b]) => b - a)
    .map(([name, share]) => `${name} ${number(share)}`);
  return [
    files === 0
      ? "Indexed no file: none is readable source in a language that the graph knows. Cohorts will go by paths."
      : `Indexed ${count(files, "file")} (${shares.join(", ")}): ${number(parsed)} parsed now, ${number(files - parsed)} from the cache.`,
    ...(totals
      ? [
          `${count(totals.definitions, "definition")}, ${count(totals.resolved, "resolved edge")}, ${number(totals.guessed)} guessed.`,
        ]
      : []),
    ...listed(
      `Skipped ${count(skipped.length, "file")}:`,
      skipped.map(({ path, reason }) => `${path}: ${reason}`),
    ),
    ...listed(`Read ${count(partial.length, "file")} in part, past syntax that the parser does not know:`, partial),
  ];
}
