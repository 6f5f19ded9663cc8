import { posix } from "node:path";
import { type ChangedFile, changedLines } from "../../core/change.ts";
import { groupBy } from "../../core/collections.ts";
import type { Location } from "../../core/finding.ts";
import { splitLines } from "../../core/text.ts";
import type { Tree } from "../../core/tree.ts";
import type { CodeGraph, GraphEdge } from "../../graph/graph.ts";
import { memoize } from "../../graph/resolve/lookups.ts";
import { edgesOutOf } from "../../graph/symbols.ts";

/** One commit's graph and text, by line. */
export class Side {
  readonly lines = memoize(async (path: string) => splitLines((await this.tree.text(path)) ?? ""));
  /** The resolved edges that leave a file. */
  readonly edgesIn = memoize((path: string) =>
    edgesOutOf(this.graph, path).filter(({ certainty }) => certainty === "resolved"),
  );
  private readonly partial: Set<string>;
  private readonly byLine = memoize((path: string) => groupBy(this.edgesIn(path), ({ line }) => line));

  constructor(
    readonly graph: CodeGraph,
    readonly tree: Tree,
    readonly name: "old" | "new",
  ) {
    this.partial = new Set(graph.stats.partial);
  }

  /** Whether the file was parsed whole, so that what the graph lacks of it is truly absent. */
  knowsAll(path: string): boolean {
    return this.graph.covers(path) && !this.partial.has(path);
  }

  edgesAt(path: string, line: number): GraphEdge[] {
    return this.byLine(path).get(line) ?? [];
  }

  async locate({ path, line }: { path: string; line: number }): Promise<Location> {
    return { path, line, side: this.name, snippet: (await this.lines(path))[line - 1] };
  }
}

/** Both sides of a change, and how the lines of one lead to the other. */
export class Sides {
  private readonly byOldPath: Map<string, ChangedFile>;
  private readonly byFolder: Map<string, ChangedFile[]>;
  private readonly keptLines = memoize((file: ChangedFile) => {
    const [deleted, added] = [new Set(changedLines(file, "old")), new Set(changedLines(file, "new"))];
    const kept = new Map<number, number>();
    for (let old = 1, current = 1; old <= file.oldLength; old++) {
      if (deleted.has(old)) continue;
      while (added.has(current)) current++;
      kept.set(old, current++);
    }
    return kept;
  });

  constructor(
    readonly files: ChangedFile[],
    readonly base: Side,
    readonly head: Side,
  ) {
    this.byOldPath = new Map(files.map((file) => [file.oldPath ?? file.path, file]));
    this.byFolder = groupBy(files, ({ path }) => posix.dirname(path));
  }

  changed(basePath: string): ChangedFile | undefined {
    return this.byOldPath.get(basePath);
  }

  /** The changed files that import a file of the base, or lie beside it. */
  around(basePath: string): Set<ChangedFile> {
    const importers = this.base.graph.edgesTo(basePath).flatMap(({ path }) => this.changed(path) ?? []);
    return new Set([...importers, ...(this.byFolder.get(posix.dirname(basePath)) ?? [])]);
  }

  headPath(basePath: string): string {
    return this.changed(basePath)?.path ?? basePath;
  }

  /** Where a line of the base is at the head; undefined if the change touched it. */
  headLine(basePath: string, line: number): number | undefined {
    const file = this.changed(basePath);
    if (!file) return line;
    return file.status === "deleted" || file.withheld ? undefined : this.keptLines(file).get(line);
  }
}
