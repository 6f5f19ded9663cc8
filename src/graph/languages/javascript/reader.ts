import type { Node } from "oxc-parser";
import type { Chain } from "../../index/chain.ts";
import type { FactsBuilder } from "../../index/facts-builder.ts";

export interface ScriptReader {
  facts: FactsBuilder;
  /** Records what a node defines and uses, and returns its value. A `quiet` name is recorded by the caller. */
  visit(node: Node | null | undefined, quiet?: boolean): Chain;
  /** The definitions that were made on entering a block, by the node that declares them. */
  hoisted: Map<Node, number>;
  exports: Map<string, Chain>;
  /** The function whose return type is being inferred. */
  inferring?: number;
}

export type NodeOf<Type extends string> = Node extends infer N
  ? N extends { type: infer Types }
    ? Type extends Types
      ? N
      : never
    : never
  : never;

export type Handlers = {
  [Type in Node["type"]]?: (node: NodeOf<Type>, reader: ScriptReader, quiet: boolean) => unknown;
};

/** The name of a property, unless it is computed. */
export function keyName(key: Node, computed = false): string | undefined {
  if (key.type === "Literal") return typeof key.value === "string" && /^[^ ]+$/.test(key.value) ? key.value : undefined;
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

export type FunctionNode = NodeOf<"FunctionExpression" | "ArrowFunctionExpression">;

export function asFunction(node: Node | null | undefined): FunctionNode | undefined {
  if (node?.type === "TSSatisfiesExpression") return asFunction(node.expression);
  return node?.type === "ArrowFunctionExpression" || node?.type === "FunctionExpression" ? node : undefined;
}
