import type { GraphEdge, NodeKind, Parameters } from "../graph.ts";
import { type Chain, lastStep, rootIndex, WHOLE_MODULE } from "./chain.ts";

/** The index of the file itself, among those of its definitions. */
export const FILE_SCOPE = -1;

/**
 * The last four only serve resolution and are no nodes. An `extension` adds its children to the type that its
 * `type` names: a Rust `impl`, a Go receiver. A nameless `field` is an object or type literal.
 */
export type DefinitionKind = Exclude<NodeKind, "file"> | "field" | "signature" | "namespace" | "extension";

export interface Definition {
  name: string;
  kind: DefinitionKind;
  parent: number;
  line: number;
  endLine: number;
  exported: boolean;
  signature?: string;
  parameters?: Parameters;
  /** What a variable holds, a function returns or an alias stands for. */
  type?: Chain;
  bases?: Chain[];
  /** The types of a function's parameters. When it is variadic, the last holds for all the rest. */
  takes?: Chain[];
  /** The alternatives of a union. */
  either?: Chain[];
  /** What `await` gives, for a promise with members of its own. */
  promised?: Chain;
  /** A method that is read like a field. */
  getter?: boolean;
  /** Declared here, with its body elsewhere. */
  prototype?: boolean;
}

export interface Import {
  /** As written. Without it, `path` is looked up from `scope`. */
  module?: string;
  /** The members to follow from there. */
  path?: Chain;
  /** The name that it binds, or `*` for every member. */
  as?: string;
  /** Limits a `*`. */
  only?: string[];
  except?: string[];
  /** Those who import this file see it too. */
  exported?: boolean;
  /** It holds in every file of the language. */
  everywhere?: boolean;
  scope: number;
  line: number;
}

/** What other files need to know of a file. */
export interface Outline {
  lines: number;
  definitions: Definition[];
  imports: Import[];
  /** Where a language lists its exports, all that importers see. */
  exports?: [name: string, value: Chain][];
}

export type Arguments = NonNullable<GraphEdge["arguments"]>;

/** Tuples, because a large repository has a million of them. */
export type Use = [
  chain: Chain,
  kind: GraphEdge["kind"],
  line: number,
  scope: number,
  positional?: number,
  spread?: 0 | 1,
  keywords?: string[],
];

/** All that is known of a blob. It depends on no path and no other file. */
export interface Facts {
  outline: Outline;
  uses: Use[];
  /** The parser passed over text that it could not read. */
  partial?: boolean;
}

/** Thrown by a reader for a file that is to be skipped; the message is the reason. */
export class Unreadable extends Error {}

/** The name under which a chain asks for its target. */
export function wantedName(chain: Chain, outline: Outline): string {
  const last = lastStep(chain);
  if (last === WHOLE_MODULE) return "default";
  if (last !== chain) return last;
  const definition = rootIndex(chain, "#");
  if (definition !== undefined) return outline.definitions[definition]?.name ?? "";
  const imported = rootIndex(chain, "%");
  return imported === undefined ? last : lastStep(outline.imports[imported]?.path ?? "default");
}

export function isCallable({ kind, getter }: Definition): boolean {
  return (kind === "function" || kind === "method" || kind === "signature") && !getter;
}

export function isType({ kind }: Definition): boolean {
  return kind === "class" || kind === "interface" || kind === "type" || kind === "module" || kind === "extension";
}
