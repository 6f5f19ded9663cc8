import { relative, resolve, sep } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { groupBy } from "../core/collections.ts";
import { UserError } from "../core/errors.ts";
import { DEFAULT_IMPACT_DEPTH, type Impact, MAX_IMPACT_DEPTH } from "../core/impact.ts";
import { count, printable } from "../core/text.ts";
import { openRepository } from "../git/repository.ts";
import { snapshotWorkingTree } from "../git/snapshot.ts";
import { openTree } from "../git/tree.ts";
import { buildGraph } from "../graph/build-graph.ts";
import type { CodeGraph } from "../graph/graph.ts";
import { blastRadius } from "../graph/impact.ts";
import { qualifiedName } from "../graph/symbols.ts";
import { interruptSignal, print, printJson } from "./output.ts";
import { parseProgress } from "./parse-progress.ts";

const MAX_ROWS = 30;
const VERBS: Record<string, string> = { call: "calls", import: "imports", inherit: "extends", reference: "uses" };

function parseDepth(text: string): number {
  const depth = Number(text);
  if (Number.isInteger(depth) && depth >= 1 && depth <= MAX_IMPACT_DEPTH) return depth;
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_IMPACT_DEPTH}.`);
}

export function define(command: Command): void {
  command
    .argument("<file>", "a file of the working tree")
    .option("--depth <n>", `how many steps to follow, at most ${MAX_IMPACT_DEPTH}`, parseDepth, DEFAULT_IMPACT_DEPTH)
    .option("--all", `list every dependent, not only ${MAX_ROWS} at each distance`)
    .option("--json", "print JSON")
    .action(async (file: string, flags: { depth: number; all?: boolean; json?: boolean }) => {
      const repo = await openRepository(process.cwd());
      const { head } = await snapshotWorkingTree(repo);
      const entries = await openTree(repo, head).entries();
      // Reports give paths from the root, so those are taken from any folder.
      const path = [process.cwd(), repo.root]
        .map((from) => relative(repo.root, resolve(from, file)).split(sep).join("/"))
        .find((candidate) => entries.has(candidate));
      if (!path) throw new UserError(`${file} is no file of this repository. Name one file that git does not ignore.`);
      const graph = await buildGraph(repo, head, { signal: interruptSignal(), onProgress: parseProgress() });
      const impact = blastRadius(graph, path, flags.depth);
      if (flags.json) printJson(impact);
      else print(printable(impact.indexed ? render(graph, path, impact, flags.all) : notIndexed(graph, path)));
    });
}

function notIndexed(graph: CodeGraph, path: string): string {
  const reason = graph.stats.skipped.find((entry) => entry.path === path)?.reason ?? "not in a language that it knows";
  return `The code graph does not cover ${path} (${reason}), so what depends on it is unknown.`;
}

function render(graph: CodeGraph, path: string, { nodes, edges }: Impact, all = false): string {
  const dependents = nodes.filter(({ depth }) => depth > 0);
  if (dependents.length === 0) return `Nothing in the code graph depends on ${path}.`;
  const edgesFrom = groupBy(edges, ({ source }) => source);
  const nameOf = (id: string) => {
    const node = graph.node(id);
    return node ? qualifiedName(node) : id;
  };
  const sections = [...groupBy(dependents, ({ depth }) => depth)].map(([depth, level]) => {
    const rows = level.slice(0, all ? undefined : MAX_ROWS).map((node) => {
      // Edges come nearest first, so the first is the one that put the node at this distance.
      const [edge] = edgesFrom.get(node.id) ?? [];
      const use =
        edge && `${VERBS[edge.kind]} ${nameOf(edge.target)}${edge.certainty === "guessed" ? " (by name)" : ""}`;
      return { place: `${node.path}:${edge?.line}`, text: node.kind === "file" ? use : `${nameOf(node.id)} ${use}` };
    });
    const width = rows.reduce((widest, { place }) => Math.max(widest, place.length), 0);
    return [
      `${count(depth, "step")} away (${level.length.toLocaleString("en-US")})`,
      ...rows.map(({ place, text }) => `  ${place.padEnd(width)}  ${text}`),
      ...(level.length > rows.length ? [`  and ${count(level.length - rows.length, "other")} (--all lists them)`] : []),
    ].join("\n");
  });
  const files = new Set(dependents.map((node) => node.path)).size;
  return [...sections, `${path} has ${count(dependents.length, "dependent")} in ${count(files, "file")}.`].join("\n\n");
}
