import { groupBy } from "../../core/collections.ts";
import { isTestPath } from "../../core/file-kind.ts";
import { formatLocation } from "../../core/finding.ts";
import { count } from "../../core/text.ts";
import type { CodeGraph, GraphEdge, GraphNode } from "../graph.ts";
import { reverseClosure } from "../impact.ts";
import { isTestNode, qualifiedName, usesOf } from "../symbols.ts";
import type { Excerpt } from "./excerpt.ts";

export interface PackScope {
  graph: CodeGraph;
  /** The definitions that the chunk changes, those that matter most first. */
  symbols: GraphNode[];
  /** Whether the chunk's hunks show this line of the head, and whether they add it. */
  sign(path: string, line: number): string | undefined;
  lines(path: string): Promise<string[]>;
}

/** The order in which a pack fills. Each further use of one symbol ranks a step lower, each further symbol a little. */
const PRIORITY = {
  nearHunks: 0,
  use: 0.5,
  newCallee: 1,
  test: 2,
  restOfDefinition: 3,
  otherCallee: 6,
  guessedUse: 7,
  inTestFile: 4,
  perSymbol: 0.25,
};
const NEAR_LINES = 12;
const MAX_CALL_LINES = 5;
const TEST_WALK = { depth: 4, limit: 20_000 };
const TESTS_UP_FRONT = 3;

function demotion({ path }: GraphNode): number {
  return isTestPath(path) ? PRIORITY.inTestFile : 0;
}

/** Each in two parts, so that a long definition still gets its head and the lines around its hunks. */
export function definitions({ symbols, sign, lines }: PackScope): Excerpt[] {
  const ids = new Set(symbols.map(({ id }) => id));
  return symbols.flatMap((node, rank) => {
    // A nested function is part of the one around it.
    if (ids.has(node.id.slice(0, -node.name.length - 1)) && node.kind === "function") return [];
    const { path, line, endLine } = node;
    const span = Array.from({ length: endLine - line + 1 }, (_, offset) => line + offset);
    const near = new Set([line]);
    for (const shown of span.filter((number) => sign(path, number))) {
      for (let offset = -NEAR_LINES; offset <= NEAR_LINES; offset++) near.add(shown + offset);
    }
    const members = symbols.filter((other) => other.kind === "method" && other.id.startsWith(`${node.id}.`));
    const unshown = span.filter(
      (number) => !sign(path, number) && !members.some((member) => member.line <= number && number <= member.endLine),
    );
    const isContainer = node.kind === "class" || node.kind === "module";
    const parts = [...groupBy(unshown, (number) => near.has(number))].filter(([isNear]) => isNear || !isContainer);
    return parts.map(([isNear, numbers]) => ({
      section: "definition",
      priority: (isNear ? PRIORITY.nearHunks : PRIORITY.restOfDefinition) + demotion(node) + rank * PRIORITY.perSymbol,
      heading: `${formatLocation(node)} ${qualifiedName(node)}`,
      label: `${isNear ? "" : "part of "}${formatLocation(node)}`,
      rows: async () => {
        const text = await lines(path);
        const rows = numbers.map((number) => ({ line: number, text: text[number - 1] ?? "" }));
        // Closing brackets alone tell nothing.
        return rows.some((row) => /[^\s\])};,]/.test(row.text)) ? rows.filter((row) => row.text.trim()) : [];
      },
    }));
  });
}

/** The line of a use, with the lines that its arguments run on to. */
function useText(lines: string[], { line, kind }: GraphEdge): string {
  let text = lines[line - 1]?.trim() ?? "";
  const isOpen = () => kind === "call" && text.split("(").length > text.split(")").length;
  for (const next of lines.slice(line, line + MAX_CALL_LINES - 1)) if (isOpen()) text += ` ${next.trim()}`;
  return text;
}

export function uses({ graph, symbols, sign, lines }: PackScope): Excerpt[] {
  // The text of these is in the pack already.
  const changed = new Set(symbols.map(({ id }) => id));
  return symbols.flatMap((node, rank) => {
    const edges = usesOf(graph, node).filter(
      (edge) =>
        edge.kind !== "import" && !sign(edge.path, edge.line) && !changed.has(edge.source) && !isTestPath(edge.path),
    );
    const distinct = [...new Map(edges.map((edge) => [formatLocation(edge), edge])).values()];
    // One from each file first, as uses in one file tend to be alike.
    const ranked = [...groupBy(distinct, ({ path }) => path).values()]
      .flatMap((inFile) =>
        inFile.map((edge, turn) => ({ edge, turn: turn + (edge.certainty === "guessed" ? 1e6 : 0) })),
      )
      .sort((a, b) => a.turn - b.turn);
    const headChanged = sign(node.path, node.line) === "+";
    return ranked.map(({ edge }, index): Excerpt => {
      const user = graph.node(edge.source);
      const guessed = edge.certainty === "guessed";
      const place = `${formatLocation(edge)}${user && user.kind !== "file" ? ` in ${qualifiedName(user)}` : ""}`;
      return {
        section: "caller",
        priority:
          (guessed ? PRIORITY.guessedUse : PRIORITY.use) + index * (headChanged ? 0.4 : 1) + rank * PRIORITY.perSymbol,
        heading: `${qualifiedName(node)} (${node.path}), ${count(ranked.length, "other use")} outside tests:`,
        label: `uses of ${qualifiedName(node)}`,
        rows: async () => [
          { text: `${place}${guessed ? " (by name)" : ""}: ${useText(await lines(edge.path), edge)}` },
        ],
      };
    });
  });
}

/** `edges` leave the chunk's files. */
export function callees({ graph, symbols, sign }: PackScope, edges: GraphEdge[]): Excerpt[] {
  const changed = new Set(symbols.map(({ id }) => id));
  const isNew = (edge: GraphEdge) => sign(edge.path, edge.line) === "+";
  const calls = edges.filter(
    (edge) => edge.kind === "call" && edge.certainty === "resolved" && (isNew(edge) || changed.has(edge.source)),
  );
  return [...groupBy(calls, ({ target }) => target)].flatMap(([id, own], rank) => {
    const node = graph.node(id);
    if (!node || changed.has(id) || sign(node.path, node.line)) return [];
    const fromTests = own.every(({ path }) => isTestPath(path));
    return {
      section: "callee",
      priority:
        (own.some(isNew) ? PRIORITY.newCallee : PRIORITY.otherCallee) +
        (fromTests ? PRIORITY.inTestFile : 0) +
        (rank * PRIORITY.perSymbol) / 2,
      heading: "",
      label: qualifiedName(node),
      rows: () => [{ text: `${formatLocation(node)} ${node.signature ?? qualifiedName(node)}` }],
    };
  });
}

export function tests({ graph, symbols }: PackScope): Excerpt[] {
  const seeds = symbols.filter((node) => !isTestNode(node));
  const { reached, edges } = reverseClosure({ head: graph }, seeds, {
    ...TEST_WALK,
    follow: ({ kind, certainty }) => kind !== "import" && certainty === "resolved",
  });
  const firstUse = new Map(edges.toReversed().map((edge) => [edge.source, edge]));
  const testFiles = groupBy(
    reached.filter(({ node }) => isTestNode(node)),
    ({ node }) => node.path,
  );
  return [...testFiles].flatMap(([path, [nearest]], index) => {
    const edge = nearest && firstUse.get(nearest.node.id);
    if (!edge) return [];
    const through = nearest.depth > 1 ? ` through ${graph.node(edge.target)?.name}` : "";
    return {
      section: "test",
      priority: PRIORITY.test + (index < TESTS_UP_FRONT ? 0 : index + 2),
      heading: "",
      label: path,
      rows: () => [{ text: `${formatLocation(edge)} reaches ${qualifiedName(nearest.origin)}${through}` }],
    };
  });
}
