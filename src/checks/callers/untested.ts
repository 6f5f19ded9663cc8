import type { ChangedFile } from "../../core/change.ts";
import { isTestPath } from "../../core/file-kind.ts";
import type { Tree } from "../../core/tree.ts";
import { editedSymbols } from "../../graph/changed-symbols.ts";
import type { CodeGraph, GraphNode } from "../../graph/graph.ts";
import { isCallable, isConstructor, isTestNode, ownerOf, qualifiedName } from "../../graph/symbols.ts";
import type { CheckResult } from "../check.ts";

const MAX_NAMES = 8;

/** Guessed edges count here, as the fact is about what cannot be reached. */
function reachedByTests(graph: CodeGraph, paths: string[]): Set<string> {
  const holders = paths.filter((path) => isTestPath(path) || path.endsWith(".rs"));
  const reached = new Set(holders.flatMap((path) => graph.nodesIn(path).filter(isTestNode)).map(({ id }) => id));
  for (const id of reached) {
    for (const { kind, target } of graph.edgesFrom(id)) {
      const node = graph.node(target);
      // To import a name is not to run it.
      if (!node || reached.has(target) || (kind === "import" && node.kind !== "file")) continue;
      reached.add(target);
      if (node.kind !== "class" && node.kind !== "file") continue;
      // Loading a file runs its initialisers; using a class runs its constructor.
      for (const member of graph.nodesIn(node.path)) {
        const runs =
          node.kind === "file"
            ? member.kind === "variable"
            : isConstructor(member) && ownerOf(graph, member)?.id === target;
        if (runs) reached.add(member.id);
      }
    }
  }
  return reached;
}

/** For each file, the changed functions to which no test has a path in the graph. */
export async function untestedFacts(files: ChangedFile[], graph: CodeGraph, tree: Tree): Promise<CheckResult["facts"]> {
  const changed = files
    .filter(({ kind }) => kind === "source")
    .map((file) => ({
      file,
      symbols: editedSymbols(file, graph).filter((node) => isCallable(node) && !isTestNode(node)),
    }))
    .filter(({ symbols }) => symbols.length > 0);
  if (changed.length === 0) return [];
  const reached = reachedByTests(graph, [...(await tree.entries()).keys()]);
  // A nested function is judged with the one around it.
  const isUntested = (node: GraphNode) => {
    const owner = ownerOf(graph, node);
    return !reached.has(node.id) && !(owner && isCallable(owner));
  };
  return changed.flatMap(({ file, symbols }) => {
    const names = symbols.filter(isUntested).map(qualifiedName);
    if (names.length === 0) return [];
    const listed =
      names.slice(0, MAX_NAMES).join(", ") + (names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : "");
    return {
      path: file.path,
      text: `No test reaches ${listed} in ${file.path} by the code graph, which misses dynamic calls and subprocesses.`,
    };
  });
}
