import { groupBy } from "../../core/collections.ts";
import { compareText } from "../../core/text.ts";
import type { CodeGraph, GraphEdge, GraphNode, IndexStats } from "../graph.ts";
import { endsInName, lastStep } from "../index/chain.ts";
import { wantedName } from "../index/facts.ts";
import { Linker } from "./linker.ts";
import { append, memoize, once } from "./lookups.ts";
import type { Project } from "./project.ts";
import type { SourceFile } from "./source-file.ts";

const RECENT_FILES = 200;

const byPlace = (a: GraphEdge, b: GraphEdge) => compareText(a.path, b.path) || a.line - b.line;

/** Resolves only what a question needs: for the callers of `f`, the uses that ask for `f` or for an alias of it. */
export class LazyGraph implements CodeGraph {
  private readonly linker: Linker;

  constructor(
    readonly commit: string,
    readonly stats: IndexStats,
    private readonly project: Project,
  ) {
    this.linker = new Linker(project);
  }

  covers(path: string): boolean {
    return this.project.files.has(path);
  }

  paths(): string[] {
    return [...this.project.files.keys()];
  }

  node(id: string): GraphNode | undefined {
    const file = this.fileOf(id);
    return file && this.nodesById(file).get(id)?.[0];
  }

  nodesIn(path: string): GraphNode[] {
    return this.project.files.get(path)?.nodes ?? [];
  }

  named(name: string): GraphNode[] {
    return this.nodesByName().get(name) ?? [];
  }

  edgesFrom(id: string): GraphEdge[] {
    const file = this.fileOf(id);
    if (!file) return [];
    // A review asks about a few files many times; a full count asks about each file in turn and must not keep them all.
    const edges = this.recent.get(file) ?? groupBy(this.edgesIn(file), (edge) => edge.source);
    this.recent.delete(file);
    this.recent.set(file, edges);
    if (this.recent.size > RECENT_FILES) this.recent.delete(this.recent.keys().next().value as SourceFile);
    return [...(edges.get(id) ?? []), ...this.dispatched(id, "from")];
  }

  edgesTo(id: string): GraphEdge[] {
    const node = this.node(id);
    if (!node) return [];
    return node.kind === "file" ? (this.importers().get(id) ?? []) : this.edgesToDefinition(node);
  }

  private readonly edgesToDefinition = memoize(({ id, name }: GraphNode) => {
    const names = new Set([name]);
    for (const name of names) for (const alias of this.aliases().get(name) ?? []) names.add(alias);
    const uses = [...names].flatMap((name) => this.edgesWanting(name).get(id) ?? []);
    return [...uses.sort(byPlace), ...this.dispatched(id, "to")];
  });

  private readonly recent = new Map<SourceFile, Map<string, GraphEdge[]>>();
  private readonly nodesById = memoize((file: SourceFile) => groupBy(file.nodes, (node) => node.id));
  private readonly nodesByName = once(() =>
    groupBy(
      this.files().flatMap((file) => file.nodes),
      (node) => node.name,
    ),
  );
  private readonly usesByName = memoize((file: SourceFile) =>
    groupBy(file.readUses(), ([chain]) => wantedName(chain, file.outline)),
  );

  private readonly importers = once(() =>
    groupBy(
      this.files().flatMap((file) => this.linker.importEdges(file)),
      (edge) => edge.target,
    ),
  );

  private readonly filesWanting = once(() => {
    const files = new Map<string, SourceFile[]>();
    for (const file of this.files()) for (const name of file.wantedNames()) append(files, name, file);
    return files;
  });

  private readonly edgesWanting = memoize((name: string) => {
    const edges = (this.filesWanting().get(name) ?? []).flatMap((file) =>
      (this.usesByName(file).get(name) ?? []).flatMap((use) => this.linker.useEdges(file, use)),
    );
    return groupBy(edges, (edge) => edge.target);
  });

  /** The other names under which a name is passed on. */
  private readonly aliases = once(() => {
    const aliases = new Map<string, string[]>();
    for (const { outline } of this.files()) {
      const add = (chain: string | undefined, alias: string | undefined) => {
        if (!chain || !alias || alias === "*" || !endsInName(chain)) return;
        const [from, to] = [wantedName(chain, outline), wantedName(alias, outline)];
        if (from !== to) append(aliases, from, to);
      };
      for (const { path, as } of outline.imports) add(path && lastStep(path), as);
      for (const [name, chain] of outline.exports ?? []) add(chain, name);
      for (const { kind, name, type } of outline.definitions) if (kind === "field") add(type, name);
    }
    return aliases;
  });

  private dispatched(id: string, end: "from" | "to"): GraphEdge[] {
    const [file, node] = [this.fileOf(id), this.node(id)];
    if (!file || node?.kind !== "method") return [];
    return this.linker.dispatchEdges(file.language.family)(node.name)[end].get(id) ?? [];
  }

  private files(): SourceFile[] {
    return [...this.project.files.values()];
  }

  private edgesIn(file: SourceFile): GraphEdge[] {
    const uses = file.readUses().flatMap((use) => this.linker.useEdges(file, use));
    return [...this.linker.importEdges(file), ...uses].sort(byPlace);
  }

  /** A path may hold a `#`, and so may a name. */
  private fileOf(id: string): SourceFile | undefined {
    for (let end = id.length; end > 0; end = id.lastIndexOf("#", end - 1)) {
      const file = this.project.files.get(id.slice(0, end));
      if (file) return file;
    }
    return undefined;
  }
}
