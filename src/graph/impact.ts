import type { ChangedFile } from "../core/change.ts";
import { DEFAULT_IMPACT_DEPTH, type Impact } from "../core/impact.ts";
import { compareText } from "../core/text.ts";
import { changedSymbols, type Graphs } from "./changed-symbols.ts";
import type { CodeGraph, GraphEdge, GraphNode } from "./graph.ts";
import { usesOf } from "./symbols.ts";

export interface Reached {
  node: GraphNode;
  depth: number;
  /** The seed that it leads to. */
  origin: GraphNode;
}

interface Walk {
  depth: number;
  /** The most edges to look at. */
  limit?: number;
  follow?(edge: GraphEdge): boolean;
}

interface Closure {
  /** Nearest first. */
  reached: Reached[];
  edges: GraphEdge[];
  /** The limit ended the walk. */
  cut: boolean;
}

const NOT_INDEXED: Impact = { indexed: false, nodes: [], edges: [] };

/** What at the head depends on the seeds. The users of a removed seed are those that it had at the base. */
export function reverseClosure({ base, head }: Graphs, seeds: GraphNode[], walk: Walk): Closure {
  const found = new Map(seeds.map((node): [string, Reached] => [node.id, { node, depth: 0, origin: node }]));
  const edges: GraphEdge[] = [];
  let allowance = walk.limit ?? Infinity;
  // A map's iterator also visits what is added on the way.
  for (const { node, depth, origin } of found.values()) {
    if (depth >= walk.depth) break;
    const graph = head?.node(node.id) ? head : base;
    for (const edge of graph ? usesOf(graph, node) : []) {
      if (allowance-- <= 0) return { reached: [...found.values()], edges, cut: true };
      const user = head?.node(edge.source);
      if (!user || walk.follow?.(edge) === false) continue;
      edges.push(edge.target === node.id ? edge : { ...edge, target: node.id });
      if (!found.has(user.id)) found.set(user.id, { node: user, depth: depth + 1, origin });
    }
  }
  return { reached: [...found.values()], edges, cut: false };
}

function impactOf(graphs: Graphs, seeds: GraphNode[], depth: number): Impact {
  const { reached, edges } = reverseClosure(graphs, seeds, { depth });
  const distinct = new Map<string, Impact["edges"][number]>();
  for (const { source, target, kind, certainty, line } of edges) {
    const key = `${source}\0${target}\0${kind}`;
    const known = distinct.get(key);
    if (!known || (known.certainty === "guessed" && certainty === "resolved"))
      distinct.set(key, { source, target, kind, certainty, line });
  }
  return {
    indexed: true,
    nodes: reached
      .map(({ node: { id, name, kind, path, line }, depth }) => ({ id, name, kind, path, line, depth }))
      .sort((a, b) => a.depth - b.depth || compareText(a.path, b.path) || a.line - b.line),
    edges: [...distinct.values()],
  };
}

export function blastRadius(graph: CodeGraph | undefined, path: string, depth = DEFAULT_IMPACT_DEPTH): Impact {
  return graph?.covers(path) ? impactOf({ head: graph }, graph.nodesIn(path), depth) : NOT_INDEXED;
}

/** Starts from the symbols that the cohort's files really change. */
export function cohortImpact(cohort: { files: ChangedFile[]; graphs: Graphs; depth?: number }): Impact {
  const { files, graphs, depth = DEFAULT_IMPACT_DEPTH } = cohort;
  if (!files.some((file) => isCovered(file, graphs))) return NOT_INDEXED;
  const seeds = files.flatMap((file) => changedSymbols(file, graphs));
  return impactOf(graphs, seeds, depth);
}

export function isCovered(file: ChangedFile, { base, head }: Graphs): boolean {
  return Boolean(head && (file.status === "deleted" ? base : head)?.covers(file.path));
}
