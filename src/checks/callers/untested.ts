import type { ChangedFile } from "../../core/change.ts";
import { editedSymbols } from "../../graph/changed-symbols.ts";
import type { CodeGraph, GraphNode } from "../../graph/graph.ts";
import { isCallable, isTestNode, ownerOf, qualifiedName, usesOf } from "../../graph/symbols.ts";
import type { CheckResult } from "../check.ts";
import { declaresSupertype } from "./supertypes.ts";

const MAX_NAMES = 8;

/** A nested function, an accessor, or a method that a call through another type may reach. */
function runsWithOwner(graph: CodeGraph, node: GraphNode, owner: GraphNode): boolean {
  return (
    isCallable(owner) ||
    /^__\w+__$/.test(node.name) ||
    /^(get|set) /.test(node.signature ?? "") ||
    declaresSupertype(owner) ||
    graph.named(node.name).length > 1
  );
}

/** What may set a definition running. Guessed edges count, as the fact is about what cannot be reached. */
function triggers(graph: CodeGraph, node: GraphNode): GraphNode[] {
  // To import a name is not to run it, but loading a file runs its initialisers.
  const users = usesOf(graph, node).filter(({ kind }) => kind !== "import" || node.kind === "file");
  const owner = ownerOf(graph, node);
  return [
    ...users.map(({ source }) => graph.node(source)),
    node.kind === "variable" ? graph.node(node.path) : undefined,
    owner && runsWithOwner(graph, node, owner) ? owner : undefined,
  ].filter((trigger) => trigger !== undefined);
}

/** Searches back from a definition until it meets a test. What one search learns, the next one knows. */
function testReach(graph: CodeGraph): (node: GraphNode) => boolean {
  const known = new Map<string, boolean>();
  return (start) => {
    const cameFrom = new Map<GraphNode, GraphNode | undefined>([[start, undefined]]);
    for (const node of cameFrom.keys()) {
      if (isTestNode(node) || known.get(node.id)) {
        for (let step: GraphNode | undefined = node; step; step = cameFrom.get(step)) known.set(step.id, true);
        return true;
      }
      if (known.has(node.id)) continue;
      for (const trigger of triggers(graph, node)) if (!cameFrom.has(trigger)) cameFrom.set(trigger, node);
    }
    for (const { id } of cameFrom.keys()) known.set(id, false);
    return false;
  };
}

/** For each file, the changed functions to which no test has a path in the graph. */
export function untestedFacts(files: ChangedFile[], graph: CodeGraph): CheckResult["facts"] {
  const isReached = testReach(graph);
  return files.flatMap((file) => {
    const changed = file.kind === "source" ? editedSymbols(file, graph).filter(isCallable) : [];
    const untested = changed.filter((node) => !isReached(node) && !changed.includes(ownerOf(graph, node) as GraphNode));
    if (untested.length === 0) return [];
    const more = untested.length > MAX_NAMES ? ` and ${untested.length - MAX_NAMES} more` : "";
    const names = untested.slice(0, MAX_NAMES).map(qualifiedName).join(", ") + more;
    const text = `No test reaches ${names} in ${file.path} by the code graph, which misses dynamic calls and subprocesses.`;
    return { path: file.path, text };
  });
}
