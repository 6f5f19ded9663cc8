import { posix } from "node:path";
import type { ChangedFile } from "../../core/change.ts";
import type { Cohort } from "../../core/cohort.ts";
import { groupBy } from "../../core/collections.ts";
import { DEFAULT_IMPACT_DEPTH } from "../../core/impact.ts";
import { count, shorten } from "../../core/text.ts";
import type { Graphs } from "../changed-symbols.ts";
import type { GraphNode } from "../graph.ts";
import { isCovered, reverseClosure } from "../impact.ts";
import { isTestNode, qualifiedName } from "../symbols.ts";
import type { Group } from "./group.ts";

const FALLBACKS = {
  "no-graph": "Grouped by path: there is no code graph.",
  "not-covered": "Grouped by path: the code graph does not cover these files.",
  unlinked: "Grouped by path.",
};

function commonPlace(files: ChangedFile[]): string {
  const [first = [], ...others] = files.map(({ path }) => path.split("/"));
  const differs = first.findIndex((segment, index) => others.some((other) => other[index] !== segment));
  return first.slice(0, differs < 0 ? undefined : differs).join("/");
}

function titleOf({ files, fallback }: Group, symbols: GraphNode[]): string {
  if (files.length > 1 && files.every(({ kind }) => kind === "docs")) return "Documentation";
  const sources = files.filter(({ kind }) => kind === "source");
  const place = commonPlace(sources.length > 0 && !fallback ? sources : files) || commonPlace(sources);
  const names = [...new Set(symbols.filter(({ kind }) => kind !== "file").map(qualifiedName))];
  if (fallback || names.length === 0) return place || posix.dirname(files[0]?.path ?? "").replace(/^\.$/, "Top level");
  const listed = shorten(names.slice(0, 2).join(", "), 60) + (names.length > 2 ? ` and ${names.length - 2} more` : "");
  return place ? `${listed} in ${place}` : listed;
}

/** `limit` bounds the edges walked, so that thousands of cohorts under one hub cost no more than a few. */
export function describeGroup(
  group: Group,
  seeds: GraphNode[],
  graphs: Graphs,
  limit: number,
): Pick<Cohort, "title" | "impact" | "reason" | "derivation"> {
  const symbols = seeds.filter((node) => !isTestNode(node));
  const { reached, cut } = reverseClosure(graphs, symbols, {
    depth: DEFAULT_IMPACT_DEPTH,
    limit,
    // The import of a name only repeats its uses.
    follow: (edge) => edge.certainty === "resolved" && (edge.kind !== "import" || !edge.target.includes("#")),
  });
  const dependents = reached.filter(({ depth, node }) => depth > 0 && !isTestNode(node));
  const byOrigin = groupBy(dependents, ({ origin }) => origin);
  const weight = (node: GraphNode) => byOrigin.get(node)?.length ?? 0;
  const ranked = symbols.toSorted((a, b) => weight(b) - weight(a) || Number(b.exported) - Number(a.exported));
  const [riskiest] = ranked;

  const lines = group.files.reduce((sum, { added, deleted }) => sum + added + deleted, 0);
  let reason = `${count(lines, "line")} changed.`;
  if (riskiest && dependents.length > 0) {
    const files = new Set(dependents.map(({ node }) => node.path)).size;
    const through = `${byOrigin.size > 1 ? "most " : ""}through ${qualifiedName(riskiest)}`;
    reason = `Reaches ${cut ? "at least " : ""}${count(dependents.length, "dependent")} in ${count(files, "file")}, ${through}.`;
  } else if (group.files.some((file) => file.kind === "source" && isCovered(file, graphs))) {
    reason = riskiest ? "No other code is known to depend on what changed." : "No definition changed.";
  }
  return {
    title: titleOf(group, ranked),
    impact: dependents.length,
    reason: group.fallback ? `${reason} ${FALLBACKS[group.fallback]}` : reason,
    derivation: group.fallback ? "path" : "graph",
  };
}
