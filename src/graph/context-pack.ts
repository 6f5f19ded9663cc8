import { type ChangedFile, numberedLines } from "../core/change.ts";
import { splitLines } from "../core/text.ts";
import type { Tree } from "../core/tree.ts";
import { editedSymbols } from "./changed-symbols.ts";
import type { CodeGraph, GraphNode } from "./graph.ts";
import { fillPack } from "./pack/excerpt.ts";
import { callees, definitions, type PackScope, tests, uses } from "./pack/excerpts.ts";
import { edgesOutOf, isCallable, isTestNode } from "./symbols.ts";

interface PackRequest {
  /** One chunk's files, each with only that chunk's hunks. */
  files: ChangedFile[];
  /** Of the head, as is `tree`. */
  graph: CodeGraph | undefined;
  tree: Tree;
  tokenBudget: number;
}

/** What a reader of these hunks would otherwise look up. Empty when there is nothing to add. */
export async function contextPack({ files, graph, tree, tokenBudget }: PackRequest): Promise<string> {
  if (!graph) return "";
  const signs = new Map(
    files.map(({ path, hunks }) => {
      const atHead = hunks.flatMap(numberedLines).filter(({ sign }) => sign !== "-");
      return [path, new Map(atHead.map((line) => [line.new, line.sign]))];
    }),
  );
  // A function before a type or a value, and one with a new signature before the rest. Tests come last.
  const weight = (node: GraphNode) =>
    Number(!isTestNode(node)) * 4 + Number(isCallable(node)) * 2 + Number(signs.get(node.path)?.get(node.line) === "+");
  const texts = new Map<string, string[]>();
  const scope: PackScope = {
    graph,
    symbols: files.flatMap((file) => editedSymbols(file, graph)).sort((a, b) => weight(b) - weight(a)),
    sign: (path, line) => signs.get(path)?.get(line),
    async lines(path) {
      if (!texts.has(path)) texts.set(path, splitLines((await tree.text(path)) ?? ""));
      return texts.get(path) as string[];
    },
  };
  const outgoing = files.flatMap(({ path }) => edgesOutOf(graph, path));
  return fillPack([...definitions(scope), ...uses(scope), ...callees(scope, outgoing), ...tests(scope)], tokenBudget);
}
