import { z } from "zod";
import { formatLocation } from "../../core/finding.ts";
import { shorten } from "../../core/text.ts";
import type { CodeGraph, GraphEdge, GraphNode } from "../../graph/graph.ts";
import { findSymbols, qualifiedName, usesOf } from "../../graph/symbols.ts";
import type { Tool } from "../task.ts";

const MAX_DESCRIBED = 3;
const MAX_ROWS = 30;

function bounded(rows: string[]): string[] {
  const distinct = [...new Set(rows)];
  const rest = distinct.length - MAX_ROWS;
  const shown = distinct.slice(0, MAX_ROWS).map((row) => `  ${shorten(row, 200)}`);
  return rest > 0 ? [...shown, `  … and ${rest} more; search for the name to see them all`] : shown;
}

function describe(graph: CodeGraph, node: GraphNode): string[] {
  const list = (title: string, edges: GraphEdge[], row: (edge: GraphEdge) => string) => {
    const sorted = edges.toSorted((a, b) => Number(a.certainty === "guessed") - Number(b.certainty === "guessed"));
    const rows = sorted.map((edge) => row(edge) + (edge.certainty === "guessed" ? " (by name)" : ""));
    return rows.length > 0 ? [`${title}:`, ...bounded(rows)] : [`${title}: none found`];
  };
  const users = usesOf(graph, node).filter(({ kind }) => kind !== "import" || node.kind === "file");
  const calls = graph.edgesFrom(node.id).filter(({ kind }) => kind === "call" || kind === "inherit");
  return [
    `${formatLocation(node)} ${shorten(node.signature ?? qualifiedName(node), 300)}`,
    ...list("callers", users, (edge) => {
      const user = graph.node(edge.source);
      return formatLocation(edge) + (user && user.kind !== "file" ? ` in ${qualifiedName(user)}` : "");
    }),
    ...list("callees", calls, ({ target }) => {
      const callee = graph.node(target);
      return callee ? `${formatLocation(callee)} ${qualifiedName(callee)}` : target;
    }),
  ];
}

export function graphTool(load: () => Promise<CodeGraph | undefined>): Tool<{ symbol: string }> {
  return {
    name: "graph",
    description: "Definition, callers and callees of name, Class.name or path#name.",
    input: z.object({ symbol: z.string() }),
    async run({ symbol }) {
      const graph = await load();
      if (!graph) return "There is no code graph for this review. Search instead.";
      const nodes = findSymbols(graph, symbol.trim());
      if (nodes.length === 0) return `The graph has no definition named ${shorten(symbol, 100)}. Search instead.`;
      if (nodes.length <= MAX_DESCRIBED) return nodes.map((node) => describe(graph, node).join("\n")).join("\n\n");
      return ["Several match; ask for one of these:", ...bounded(nodes.map(({ id }) => id))].join("\n");
    },
  };
}
