import type { ChangedFile } from "../../core/change.ts";
import { groupBy } from "../../core/collections.ts";
import { counterpart, removedSymbols } from "../../graph/changed-symbols.ts";
import type { GraphEdge, GraphNode } from "../../graph/graph.ts";
import { ownerOf, qualifiedName } from "../../graph/symbols.ts";
import type { Break, Use } from "./break.ts";
import { mayBeRerouted, mayFallBack, mayStillBeOffered, type Offer } from "./doubts.ts";
import type { Sides } from "./sides.ts";
import { expectsFailure, JAVASCRIPT, mentions, PYTHON, SCRIPT } from "./source-text.ts";

interface Withdrawal extends Offer {
  /** Of the provider, at the base. */
  line: number;
  how: "removed" | "unexported";
}

/** What the file may have stopped offering: itself, its definitions, and the names that it passed on. */
function withdrawals(sides: Sides, provider: ChangedFile): Withdrawal[] {
  const [base, head] = [sides.base.graph, sides.head.graph];
  const oldPath = provider.oldPath ?? provider.path;
  const importedByPath = SCRIPT.test(oldPath) || PYTHON.test(oldPath);
  const own = base.node(oldPath);
  if (!own || (provider.status !== "deleted" && !sides.head.knowsAll(provider.path))) return [];
  const removed = new Set(removedSymbols(provider, { base, head }));
  if (importedByPath && provider.status !== "modified") removed.add(own);
  else removed.delete(own);
  const gone = [...removed].filter((node) => !removed.has(ownerOf(base, node) as GraphNode));
  const hidden = base
    .nodesIn(oldPath)
    .filter((node) => SCRIPT.test(oldPath) && node.exported && counterpart(node, provider, head)?.exported === false);
  const passedOn = sides.base
    .edgesIn(oldPath)
    .filter(({ kind, line }) => importedByPath && kind === "import" && !sides.headLine(oldPath, line))
    .flatMap(({ target, line }) => {
      const symbol = base.node(target);
      return symbol && symbol.kind !== "file" && head.node(target) ? [{ symbol, line }] : [];
    });
  return [
    ...gone.map((symbol): Withdrawal => ({ symbol, provider, line: symbol.line, how: "removed" })),
    ...[...hidden.map((symbol) => ({ symbol, line: symbol.line })), ...passedOn].map(
      (entry): Withdrawal => ({ ...entry, provider, how: "unexported" }),
    ),
  ];
}

/** The use at the head, if its line is untouched and now leads neither to the symbol nor to anything new. */
function dangling(sides: Sides, edge: GraphEdge): Use | undefined {
  const path = sides.headPath(edge.path);
  const line = sides.headLine(edge.path, edge.line);
  if (!line || !sides.head.knowsAll(path)) return undefined;
  const others = new Set(sides.base.edgesAt(edge.path, edge.line).map(({ target }) => target));
  others.delete(edge.target);
  return sides.head.edgesAt(path, line).every(({ target }) => others.has(target)) ? { path, line } : undefined;
}

async function brokenUses(sides: Sides, { symbol, provider }: Withdrawal): Promise<Use[]> {
  const oldPath = provider.oldPath ?? provider.path;
  const { graph, edgesIn } = sides.base;
  // A name that the provider only passed on is lost to the provider's own importers alone.
  const candidates =
    symbol.path === oldPath
      ? graph.edgesTo(symbol.id)
      : [...new Set(graph.edgesTo(oldPath).map(({ path }) => path))].flatMap(edgesIn);
  const edges = candidates.filter(
    ({ target, certainty, path }) => target === symbol.id && certainty === "resolved" && path !== oldPath,
  );
  const uses: Use[] = [];
  for (const [basePath, inFile] of groupBy(edges, ({ path }) => path)) {
    const lost = inFile.flatMap((edge) => dangling(sides, edge) ?? []);
    if (lost.length === 0 || mayBeRerouted(sides, basePath, symbol)) continue;
    const lines = await sides.head.lines(sides.headPath(basePath));
    if (lost.some(({ path, line }) => expectsFailure(path, lines, line))) continue;
    if (symbol.kind !== "file") {
      // Under another name, it came through an alias, which may have been pointed elsewhere.
      const texts = lost.map(({ line }) => lines[line - 1] ?? "");
      if (!texts.some((text) => mentions(text, symbol.name)) || mayFallBack(symbol, inFile, texts)) continue;
      // To `require` a missing name does no harm until it is used.
      const onlyRequired =
        inFile.every(({ kind }) => kind === "import") && lines.some((text) => text.includes("require("));
      if (onlyRequired && JAVASCRIPT.test(basePath)) continue;
    }
    uses.push(...lost);
  }
  return uses;
}

/** The definition that took the removed one's place, if exactly one did. */
function successor({ base, head }: Sides, { symbol, provider }: Withdrawal): GraphNode | undefined {
  const hunk = provider.hunks.find(
    ({ oldStart, oldLines }) => oldStart <= symbol.line && symbol.line < oldStart + oldLines,
  );
  const fresh = head.graph
    .nodesIn(provider.path)
    .filter(({ line }) => hunk && hunk.newStart <= line && line < hunk.newStart + hunk.newLines)
    .filter((node) => node.kind === symbol.kind && !base.graph.node(`${symbol.path}#${qualifiedName(node)}`));
  return fresh.length === 1 ? fresh[0] : undefined;
}

function describe(sides: Sides, withdrawal: Withdrawal): Pick<Break, "change" | "brief"> {
  const { symbol, provider, how } = withdrawal;
  const name = qualifiedName(symbol);
  if (symbol.kind === "file") {
    const fate = provider.status === "deleted" ? "was deleted" : `was moved to ${provider.path}`;
    return { change: `${name} ${fate}`, brief: "is gone but still imported" };
  }
  if (how === "unexported")
    return { change: `${provider.path} no longer exports \`${name}\``, brief: "is used but no longer exported" };
  const next = successor(sides, withdrawal);
  return {
    change: `\`${name}\` was removed from ${symbol.path}${next ? ` (\`${qualifiedName(next)}\` is in its place)` : ""}`,
    brief: "is gone but still used",
  };
}

/** Exports and files that the change takes away while an untouched line elsewhere still needs them. */
export async function lostUses(sides: Sides, provider: ChangedFile): Promise<Break[]> {
  const breaks: Break[] = [];
  for (const withdrawal of withdrawals(sides, provider)) {
    const uses = await brokenUses(sides, withdrawal);
    if (uses.length === 0 || (await mayStillBeOffered(sides, withdrawal))) continue;
    breaks.push({
      rule: "removed",
      symbol: withdrawal.symbol,
      cause: await sides.base.locate({ path: provider.oldPath ?? provider.path, line: withdrawal.line }),
      uses,
      ...describe(sides, withdrawal),
      outcome: "refers to something that is no longer there, so it fails to compile, to load or when it is reached",
      detail:
        "At the base the use resolved to this definition. The change leaves its line alone, and at the head it resolves to nothing.",
    });
  }
  // A missing file explains all of its missing names.
  const wholeFile = breaks.find(({ symbol }) => symbol.kind === "file");
  return wholeFile ? [wholeFile] : breaks;
}
