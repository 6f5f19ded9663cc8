import { type ChangedFile, type DiffLine, numberedLines } from "../core/change.ts";
import type { CodeGraph, GraphNode } from "./graph.ts";
import { isCallable } from "./symbols.ts";

export interface Graphs {
  base?: CodeGraph;
  head?: CodeGraph;
}

const BLANK_OR_COMMENT = /^\s*($|\/\/|\/\*(?!.*\*\/\s*\S)|\*(\s|\/|$)|#(\s|$))/;

export function isCode(text: string): boolean {
  return !BLANK_OR_COMMENT.test(text);
}

function editedCode(file: ChangedFile): DiffLine[] {
  return file.hunks.flatMap(numberedLines).filter(({ sign, text }) => sign !== " " && isCode(text));
}

/** The innermost definition at each ascending position, and the functions around it. */
function definitionsAt(nodes: GraphNode[], positions: number[]): GraphNode[] {
  const found = new Set<GraphNode>();
  let open: GraphNode[] = [];
  let next = 1;
  for (const position of positions) {
    for (; (nodes[next]?.line ?? Infinity) <= position; next++) open.push(nodes[next] as GraphNode);
    open = open.filter(({ endLine }) => endLine >= position);
    for (const node of open) if (node === open.at(-1) || isCallable(node)) found.add(node);
  }
  return [...found];
}

/** The head's definitions whose code the hunks change. An edit to comments or blank lines changes none. */
export function editedSymbols(file: ChangedFile, head: CodeGraph): GraphNode[] {
  // A deleted line lies between two of the head's lines.
  const positions = editedCode(file).map((line) => (line.sign === "+" ? line.new : line.new - 0.5));
  return definitionsAt(
    head.nodesIn(file.path),
    positions.sort((a, b) => a - b),
  );
}

/** What a definition of the base has become in the same file, following the file's rename. */
export function counterpart(node: GraphNode, file: ChangedFile, head: CodeGraph): GraphNode | undefined {
  return head.node(file.path + node.id.slice(node.path.length));
}

/** The base's definitions that the file no longer has. */
export function removedSymbols(file: ChangedFile, { base, head }: Graphs): GraphNode[] {
  if (!base || !head || (file.status !== "deleted" && !head.covers(file.path))) return [];
  return base.nodesIn(file.oldPath ?? file.path).filter((node) => !counterpart(node, file, head));
}

/** Edited and removed definitions; the file's own node when it moved, or only its top-level code changed. */
export function changedSymbols(file: ChangedFile, graphs: Graphs): GraphNode[] {
  if (!graphs.head) return [];
  const symbols = [...editedSymbols(file, graphs.head), ...removedSymbols(file, graphs)];
  const own = graphs.head.node(file.path);
  const asWhole = file.status === "renamed" || (symbols.length === 0 && editedCode(file).length > 0);
  return own && asWhole ? [...symbols, own] : symbols;
}
