import { type ChangedFile, changedLines } from "../../core/change.ts";
import { groupBy } from "../../core/collections.ts";
import type { Graphs } from "../changed-symbols.ts";
import type { GraphNode } from "../graph.ts";
import { edgesOutOf, isImportedByPackage } from "../symbols.ts";

/** One changed file's use of another. */
export interface Link {
  user: ChangedFile;
  used: ChangedFile;
  /** 1 for any use, 1 more if it is on a changed line, 2 more if it is of a changed symbol. */
  strength: number;
  uses: number;
}

/** A changed line uses a changed symbol: one edit was made for the other. */
export const RIPPLE = 4;
/** A changed symbol is used, on any line. */
export const AFFECTED = 3;

/** Strongest first. The base's edges to what was deleted count too, as they tie it to its former users. */
export function linksBetween(
  files: ChangedFile[],
  { head, base }: Graphs,
  symbols: Map<ChangedFile, GraphNode[]>,
): Link[] {
  const changed = new Set([...symbols.values()].flat().map(({ id }) => id));
  const formerUses = groupBy(
    [...changed].flatMap((id) => (head?.node(id) ? [] : (base?.edgesTo(id) ?? []))),
    ({ path }) => path,
  );
  const sides = [
    {
      graph: head,
      side: "new",
      pathOf: (file: ChangedFile) => file.path,
      edgesIn: (path: string) => (head ? edgesOutOf(head, path) : []),
    },
    {
      graph: base,
      side: "old",
      pathOf: (file: ChangedFile) => file.oldPath ?? file.path,
      edgesIn: (path: string) => formerUses.get(path) ?? [],
    },
  ] as const;
  const links = new Map<string, Link>();
  for (const { graph, side, pathOf, edgesIn } of sides) {
    if (!graph) continue;
    const byPath = new Map(files.map((file) => [pathOf(file), file]));
    for (const user of files) {
      const edited = new Set(changedLines(user, side));
      for (const edge of edgesIn(pathOf(user))) {
        const used = byPath.get(graph.node(edge.target)?.path ?? "");
        if (!used || used === user || isImportedByPackage(edge.target)) continue;
        const onEditedLine = edited.has(edge.line);
        const ofChanged = edge.kind !== "import" && changed.has(edge.target);
        // A match by name alone counts only where both ends changed.
        if (edge.certainty === "guessed" && !(onEditedLine && ofChanged)) continue;
        const strength = edge.certainty === "guessed" ? 2 : 1 + Number(onEditedLine) + 2 * Number(ofChanged);
        const key = `${user.path}\0${used.path}`;
        const known = links.get(key);
        links.set(key, {
          user,
          used,
          strength: Math.max(strength, known?.strength ?? 0),
          uses: (known?.uses ?? 0) + 1,
        });
      }
    }
  }
  return [...links.values()].sort((a, b) => b.strength - a.strength || b.uses - a.uses);
}
