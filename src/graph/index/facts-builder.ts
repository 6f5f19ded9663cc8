import { shorten } from "../../core/text.ts";
import { type Chain, endsInName, extend, STEP, UNKNOWN } from "./chain.ts";
import {
  type Arguments,
  type Definition,
  type DefinitionKind,
  FILE_SCOPE,
  type Import,
  isType,
  type Outline,
  type Use,
} from "./facts.ts";

const MAX_SIGNATURE = 240;

interface Span {
  start: number;
  end: number;
}

interface Block {
  names?: Map<string, Chain>;
  outer?: Block;
  /** Absent for a plain block, which is part of the body around it. */
  body?: "function" | "type";
}

/** Collects a file's facts while a reader walks its syntax, and keeps track of local names. */
export class FactsBuilder {
  readonly outline: Outline = { lines: 0, definitions: [], imports: [] };
  readonly uses: Use[] = [];
  /** The innermost definition around the walk. */
  scope = FILE_SCOPE;
  private block: Block = {};
  private readonly referenced = new Map<number, Set<Chain>>();
  private readonly lineStarts = [0];

  constructor(readonly source: string) {
    for (let at = source.indexOf("\n"); at >= 0; at = source.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
    this.outline.lines = this.lineAt(source.length - 1);
  }

  lineAt(offset: number): number {
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.lineStarts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  definition(index: number): Definition {
    return this.outline.definitions[index] as Definition;
  }

  define(name: string, kind: DefinitionKind, { start, end }: Span, exported = false): number {
    const [line, endLine] = [this.lineAt(start), this.lineAt(Math.max(start, end - 1))];
    return this.outline.definitions.push({ name, kind, parent: this.scope, line, endLine, exported }) - 1;
  }

  sign(index: number, start: number, end: number): void {
    const head = this.source.slice(start, Math.min(end, start + 4 * MAX_SIGNATURE)).replace(/\s+/g, " ");
    this.definition(index).signature = shorten(head.replace(/ ?[{;:=]? ?$/, ""), MAX_SIGNATURE);
  }

  import(entry: Omit<Import, "scope" | "line">, offset: number): Chain {
    return `%${this.outline.imports.push({ ...entry, scope: this.scope, line: this.lineAt(offset) }) - 1}`;
  }

  /** Only the first mention in each definition is kept. */
  reference(chain: Chain, offset: number): void {
    if (chain[0] === UNKNOWN || !endsInName(chain)) return;
    let seen = this.referenced.get(this.scope);
    if (!seen) {
      seen = new Set();
      this.referenced.set(this.scope, seen);
    }
    if (seen.size < seen.add(chain).size) this.uses.push([chain, "reference", this.lineAt(offset), this.scope]);
  }

  use(kind: "import" | "inherit", chain: Chain, offset: number): void {
    if (endsInName(chain)) this.uses.push([chain, kind, this.lineAt(offset), this.scope]);
  }

  /** Returns the call's result. */
  call(callee: Chain, offset: number, passed?: Arguments): Chain {
    if (endsInName(callee)) {
      const use: Use = [callee, "call", this.lineAt(offset), this.scope];
      if (passed) use.push(passed.positional);
      if (passed?.spread || passed?.keywords.length) use.push(passed.spread ? 1 : 0, passed.keywords);
      this.uses.push(use);
    }
    return callee[0] === UNKNOWN ? UNKNOWN : extend(callee, STEP.call);
  }

  /** A member of an unknown value keeps its name, for a guess. */
  member(object: Chain, name: string): Chain {
    if (name.includes(" ")) return UNKNOWN;
    return object[0] === UNKNOWN ? `${UNKNOWN} ${name}` : extend(object, name);
  }

  inherit(base: Chain, offset: number): void {
    const heir = this.definition(this.scope);
    heir.bases = [...(heir.bases ?? []), base];
    this.use("inherit", base, offset);
  }

  within<T>(scope: number, walk: () => T): T {
    const outer = this.scope;
    this.scope = scope;
    const result = walk();
    this.scope = outer;
    return result;
  }

  inBlock<T>(walk: () => T, body?: Block["body"]): T {
    const outer = this.block;
    this.block = { outer, body };
    const result = walk();
    this.block = outer;
    return result;
  }

  get inFunction(): boolean {
    return this.bodyBlock().body === "function";
  }

  get atTopLevel(): boolean {
    return !this.block.outer;
  }

  /** The nearest type around the walk. */
  enclosingType(): number {
    let scope = this.scope;
    while (scope !== FILE_SCOPE && !isType(this.definition(scope))) scope = this.definition(scope).parent;
    return scope;
  }

  bind(name: string, value: Chain, { wholeFunction = false } = {}): void {
    const block = wholeFunction ? this.bodyBlock() : this.block;
    block.names ??= new Map();
    block.names.set(name, value[0] === UNKNOWN ? UNKNOWN : value);
  }

  /** For a variable with no declared type: once it is given two different values, it may hold either. */
  reassign(name: string, value: Chain): void {
    const names = this.blockOf(name)?.names;
    if (names && names.get(name) !== value && !names.get(name)?.endsWith(STEP.instance)) names.set(name, UNKNOWN);
  }

  isOwnLocal(name: string): boolean {
    return this.bodyBlock().names?.has(name) ?? false;
  }

  local(name: string): Chain | undefined {
    return this.blockOf(name)?.names?.get(name);
  }

  private blockOf(name: string): Block | undefined {
    let block: Block | undefined = this.block;
    while (block && !block.names?.has(name)) block = block.outer;
    return block;
  }

  private bodyBlock(): Block {
    let block = this.block;
    while (!block.body && block.outer) block = block.outer;
    return block;
  }
}
