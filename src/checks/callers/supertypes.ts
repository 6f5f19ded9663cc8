import { posix } from "node:path";
import type { GraphNode } from "../../graph/graph.ts";
import { ownerOf, qualifiedName } from "../../graph/symbols.ts";
import type { Side } from "./sides.ts";
import { GO } from "./source-text.ts";

const DERIVES = /\b(extends|implements|with|partial)\b|\(\s*(?!object\)|\))|:\s*[\w.]|\s<\s|^@/;
const EMBEDDED_FIELD = /(^|[{;])\s*\*?[\w.]+(\[.*\])?\s*(`.*`)?\s*(\/\/.*|[;}].*)?$/;

export function declaresSupertype({ signature }: GraphNode): boolean {
  return signature === undefined || DERIVES.test(signature);
}

export function hasSubtypes({ graph }: Side, type: GraphNode): boolean {
  return graph.edgesTo(type.id).some(({ kind }) => kind === "inherit");
}

/** The type that a method belongs to. Go may declare it in any file of the package. */
export function typeOf({ graph }: Side, method: GraphNode): GraphNode | undefined {
  const folder = posix.dirname(method.path);
  return (
    ownerOf(graph, method) ??
    graph.named(qualifiedName(method).split(".")[0] as string).find(({ path }) => posix.dirname(path) === folder)
  );
}

/** Whether a type may have members that it does not declare. The graph knows no supertype from a dependency. */
export async function mayInherit(side: Side, type: GraphNode): Promise<boolean> {
  const lines = (await side.lines(type.path)).slice(type.line - 1, type.endLine);
  if (GO.test(type.path)) return lines.some((line) => EMBEDDED_FIELD.test(line));
  const mixesIn = lines.some((line) =>
    /^\s*(include|extend|prepend|use)\s+[A-Z]|method_missing|__(getattr|call)/.test(line),
  );
  return mixesIn || type.path.endsWith(".rs") || declaresSupertype(type);
}
