import { openRepository } from "../../src/git/repository.ts";
import { buildGraph } from "../../src/graph/build-graph.ts";
import { makeRepository } from "../support/repository.ts";

export async function graphOf(files) {
  return buildGraph(await openRepository(makeRepository(files).root), "HEAD");
}

function allIds(graph) {
  return [...new Set(graph.paths().flatMap((path) => graph.nodesIn(path).map(({ id }) => id)))];
}

/** A node's edges as `kind target`, with a `?` after one that is guessed. */
export function edgesOf(graph, id) {
  if (!graph.node(id)) throw new Error(`No node ${id} among ${allIds(graph).join(", ")}`);
  const edges = graph
    .edgesFrom(id)
    .map(({ kind, target, certainty }) => `${kind} ${target}${certainty === "guessed" ? "?" : ""}`);
  return [...new Set(edges)];
}

export function callsOf(graph, id) {
  return edgesOf(graph, id).flatMap((edge) => (edge.startsWith("call ") ? edge.slice(5) : []));
}

/** The lazy search for callers must find just what resolving everything finds. */
export function callersBothWays(graph) {
  const ids = allIds(graph);
  const sorted = (edges) => edges.map((edge) => JSON.stringify(edge)).sort();
  return [sorted(ids.flatMap((id) => graph.edgesTo(id))), sorted(ids.flatMap((id) => graph.edgesFrom(id)))];
}
