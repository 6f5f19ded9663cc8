/** Alternatives split by `|`, each a path split by `/`. A step is a field, a node type, an index, `*`, `.` or `..`. */
export type Selector = string;

const NONE: readonly SyntaxNode[] = [];
const compiled = new Map<Selector, string[][]>();

/** A named node of a tree-sitter tree, copied out of WebAssembly so that it is cheap to look at. */
export class SyntaxNode {
  children = NONE;

  constructor(
    readonly type: string,
    readonly field: string | null,
    readonly start: number,
    readonly end: number,
    public parent: SyntaxNode | undefined,
    private readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get next(): SyntaxNode | undefined {
    return this.parent?.children[this.parent.children.indexOf(this) + 1];
  }

  /** The text from its start up to a node inside it: where keywords and modifiers are. */
  textBefore(inner: SyntaxNode | undefined): string {
    return this.source.slice(this.start, inner?.start ?? this.end);
  }

  /** What the first alternative that matches anything selects. */
  all(selector: Selector | undefined): readonly SyntaxNode[] {
    if (selector === undefined) return NONE;
    let paths = compiled.get(selector);
    if (!paths) {
      paths = selector.split("|").map((path) => path.split("/"));
      compiled.set(selector, paths);
    }
    for (const path of paths) {
      const found: SyntaxNode[] = [];
      this.collect(path, 0, found);
      if (found.length > 0) return found;
    }
    return NONE;
  }

  one(selector: Selector | undefined): SyntaxNode | undefined {
    return this.all(selector)[0];
  }

  /** The outermost nodes of these types, itself included. */
  descendants(types: RegExp): SyntaxNode[] {
    return types.test(this.type) ? [this] : this.children.flatMap((child) => child.descendants(types));
  }

  /** A new parent for this node and its next sibling. */
  joinedWith(next: SyntaxNode, type: string): SyntaxNode {
    const joined = new SyntaxNode(type, this.field, this.start, next.end, this.parent, this.source);
    joined.children = [this, next];
    this.parent = next.parent = joined;
    return joined;
  }

  private collect(path: string[], depth: number, found: SyntaxNode[]): void {
    const step = path[depth];
    if (step === undefined) found.push(this);
    else if (step >= "A" || step === "*") {
      for (const child of this.children)
        if (child.field === step || child.type === step || step === "*") child.collect(path, depth + 1, found);
    } else
      (step === "." ? this : step === ".." ? this.parent : this.children.at(Number(step)))?.collect(
        path,
        depth + 1,
        found,
      );
  }
}
