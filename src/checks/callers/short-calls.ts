import { posix } from "node:path";
import type { ChangedFile } from "../../core/change.ts";
import { count } from "../../core/text.ts";
import { counterpart } from "../../graph/changed-symbols.ts";
import type { GraphEdge, GraphNode, Parameters } from "../../graph/graph.ts";
import { isConstructor, qualifiedName, usesOf } from "../../graph/symbols.ts";
import type { Break } from "./break.ts";
import type { Side, Sides } from "./sides.ts";
import { expectsFailure, GO, JAVASCRIPT, SCRIPT, word } from "./source-text.ts";
import { hasSubtypes, mayInherit, typeOf } from "./supertypes.ts";

type Arguments = NonNullable<GraphEdge["arguments"]>;

/** A default may stand in another file's declaration (C++, Ada), or any argument may be left out (R, MATLAB). */
const SIGNATURE_DECIDES_NOTHING = /\.(cc|cpp|cxx|h|hh|hpp|hxx|ad[bs]|r|m)$/i;
const OVERLOADS = /\.(java|cs|kts?|swift)$/i;
/** An overload may be added from anywhere. */
const EXTENSIONS = /\.(cs|kts?|swift)$/i;

function missing({ list }: Parameters, { positional, keywords }: Arguments): string[] {
  return list
    .filter(
      ({ name, required, keywordOnly }, index) =>
        required && !keywords.includes(name) && (keywordOnly || index >= positional),
    )
    .map(({ name }) => name);
}

/** JavaScript requires no argument. One is needed if the body computes with it and never asks whether it is there. */
function bodyNeeds(lines: string[], node: GraphNode, parameter: string): boolean {
  const body = lines.slice(node.line - 1, node.endLine).join("\n");
  if (/\barguments\b/.test(body)) return false;
  if (!/^[\w$]+$/.test(parameter)) return parameter.startsWith("{") || parameter.startsWith("[");
  const name = `(?<!\\.)${word(parameter)}`;
  const tested = `${name}\\s*(\\?|&&|\\|\\||[!=]=|=[^>]|[<>]|instanceof)|(!|typeof |&& |\\|\\| |[!=]=+ |if ?\\(|\\bis\\w+\\()${name}(?![.[(])`;
  const computed = `${name}([.[(]|\\s[-+*/%]\\s)|(\\s[-+*/%]=?\\s|\\$\\{|\\bof )${name}`;
  return !new RegExp(tested).test(body) && new RegExp(computed).test(body);
}

/** Another definition of the name, which the call may reach instead, accepts it. */
function twinAccepts(head: Side, node: GraphNode, passed: Arguments): boolean {
  const isTwin = (other: GraphNode) => {
    if (other.id === node.id) return other !== node;
    if (GO.test(node.path))
      return qualifiedName(other) === qualifiedName(node) && posix.dirname(other.path) === posix.dirname(node.path);
    if (posix.extname(other.path) !== posix.extname(node.path) || isConstructor(node)) return false;
    if (EXTENSIONS.test(node.path)) return true;
    const type = node.kind === "method" && other.kind === "method" ? typeOf(head, node) : undefined;
    return type !== undefined && hasSubtypes(head, type);
  };
  return head.graph
    .named(node.name)
    .some((other) => isTwin(other) && (!other.parameters || missing(other.parameters, passed).length === 0));
}

async function lacking(head: Side, before: Parameters, node: GraphNode, edge: GraphEdge): Promise<string[]> {
  const passed = edge.arguments;
  if (edge.kind !== "call" || edge.certainty !== "resolved" || !passed || passed.spread || !node.parameters) return [];
  const names = missing(node.parameters, passed);
  // A call that the old signature did not fit either is not this change's fault, or is miscounted.
  if (names.length === 0 || missing(before, passed).length > 0 || twinAccepts(head, node, passed)) return [];
  const lines = await head.lines(edge.path);
  if (expectsFailure(edge.path, lines, edge.line)) return [];
  const call = lines.slice(edge.line - 1, edge.line + 1).join("");
  // In Go, `f(g())` passes all of g's results.
  if (GO.test(edge.path) && passed.positional === 1 && new RegExp(`${word(node.name)}\\(\\s*[\\w.]+\\(`).test(call))
    return [];
  if (SCRIPT.test(node.path) && /:\s*void\s*[,)]|\|\s*void\s*[,)]/.test(node.signature ?? "")) return [];
  if (!JAVASCRIPT.test(node.path) && !JAVASCRIPT.test(edge.path)) return names;
  const definition = await head.lines(node.path);
  return names.filter((name) => bodyNeeds(definition, node, name));
}

async function mayHaveOtherSignatures(head: Side, node: GraphNode): Promise<boolean> {
  if (!OVERLOADS.test(node.path)) return SIGNATURE_DECIDES_NOTHING.test(node.path);
  const type = node.kind === "method" ? typeOf(head, node) : undefined;
  return type !== undefined && mayInherit(head, type);
}

/** Functions that gain a required parameter while a call still passes only what used to be enough. */
export async function shortCalls({ base, head }: Sides, file: ChangedFile): Promise<Break[]> {
  if (!head.knowsAll(file.path)) return [];
  const breaks: Break[] = [];
  for (const old of base.graph.nodesIn(file.oldPath ?? file.path)) {
    const node = counterpart(old, file, head.graph);
    if (!old.parameters || !node?.parameters || JSON.stringify(old.parameters) === JSON.stringify(node.parameters))
      continue;
    const calls: { edge: GraphEdge; names: string[] }[] = [];
    for (const edge of usesOf(head.graph, node)) {
      const names = await lacking(head, old.parameters, node, edge);
      if (names.length > 0) calls.push({ edge, names });
    }
    const [first] = calls;
    if (!first || (await mayHaveOtherSignatures(head, node))) continue;
    const known = new Set(old.parameters.list.flatMap(({ name, required }) => (required ? name : [])));
    const gained = node.parameters.list.flatMap(({ name, required }) => (required && !known.has(name) ? name : []));
    const names = (gained.length > 0 ? gained : first.names).map((name) => `\`${name}\``).join(", ");
    breaks.push({
      rule: "parameter",
      symbol: node,
      cause: await head.locate(node),
      uses: calls.map(({ edge }) => edge),
      change: `\`${qualifiedName(node)}\` now requires ${names}`,
      brief: "is called with too few arguments",
      outcome: "passes too few arguments, so it fails to compile or fails when it is reached",
      detail: `${count(calls.length, "resolved call")} fit \`${old.signature ?? old.name}\` and not \`${node.signature ?? node.name}\`.`,
    });
  }
  return breaks;
}
