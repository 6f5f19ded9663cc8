import type { GraphNode } from "../graph.ts";
import type { StoredFacts } from "../index/fact-store.ts";
import { type Definition, type DefinitionKind, FILE_SCOPE, type Outline, type Use } from "../index/facts.ts";
import type { Language } from "../languages/language.ts";

const NO_NODE = new Set<DefinitionKind>(["field", "signature", "namespace", "extension"]);

/** A blob's facts at a path. */
export class SourceFile {
  private parsedOutline?: Outline;
  private knownIds?: (string | undefined)[];
  private knownNodes?: GraphNode[];

  constructor(
    readonly path: string,
    readonly language: Language,
    private readonly facts: StoredFacts,
  ) {}

  get outline(): Outline {
    this.parsedOutline ??= JSON.parse(this.facts.outline) as Outline;
    return this.parsedOutline;
  }

  readUses(): Use[] {
    return JSON.parse(this.facts.uses) as Use[];
  }

  wantedNames(): string[] {
    return this.facts.names.split(" ");
  }

  definition(index: number): Definition {
    return this.outline.definitions[index] as Definition;
  }

  /** Undefined for a definition that is no node. */
  idOf(index: number): string | undefined {
    this.knownIds ??= this.makeIds();
    return this.knownIds[index];
  }

  /** The innermost node around a scope. */
  idAround(scope: number): string {
    return scope === FILE_SCOPE ? this.path : (this.idOf(scope) ?? this.idAround(this.definition(scope).parent));
  }

  get nodes(): GraphNode[] {
    this.knownNodes ??= this.makeNodes();
    return this.knownNodes;
  }

  private makeIds(): (string | undefined)[] {
    const prefixes: string[] = [];
    return this.outline.definitions.map(({ name, kind, parent }) => {
      const prefix = prefixes[parent] ?? `${this.path}#`;
      prefixes.push(name && kind !== "namespace" && kind !== "signature" ? `${prefix}${name}.` : prefix);
      return NO_NODE.has(kind) ? undefined : prefix + name;
    });
  }

  private makeNodes(): GraphNode[] {
    const { path } = this;
    const first = new Map<string, GraphNode>();
    const nodes = this.outline.definitions.flatMap(
      ({ name, kind, line, endLine, exported, signature, parameters }, index) => {
        const id = this.idOf(index);
        if (!id) return [];
        const node = { id, name, kind, path, line, endLine, exported, signature, parameters } as GraphNode;
        const twin = first.get(id);
        if (twin) twin.parameters = node.parameters = undefined;
        else first.set(id, node);
        return node;
      },
    );
    const name = path.slice(path.lastIndexOf("/") + 1);
    const file: GraphNode = {
      id: path,
      name,
      kind: "file",
      path,
      line: 1,
      endLine: this.outline.lines,
      exported: false,
    };
    return [file, ...nodes.sort((a, b) => a.line - b.line)];
  }
}
