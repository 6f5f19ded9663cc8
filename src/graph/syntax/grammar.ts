import type { Chain } from "../index/chain.ts";
import type { FactsBuilder } from "../index/facts-builder.ts";
import type { Selector, SyntaxNode } from "./syntax-node.ts";

export interface SyntaxReader {
  facts: FactsBuilder;
  grammar: Grammar;
  extension: string;
  /** Records what a node defines and uses, and returns its value. A `quiet` name is recorded by the caller. */
  visit(node: SyntaxNode | undefined, quiet?: boolean): Chain;
  /** Visits the children, except those that have been dealt with. */
  visitRest(node: SyntaxNode, ...done: (SyntaxNode | undefined)[]): void;
  /** A name as the language compares it. */
  nameOf(node: SyntaxNode): string;
}

/** Returns the node's value, if it has one. */
export type Rule = (node: SyntaxNode, reader: SyntaxReader, quiet: boolean) => unknown;

interface ParameterShape {
  name: Selector;
  type?: Selector;
  /** A selector finds its default value. */
  optional?: Selector;
  variadic?: boolean;
  keywordOnly?: boolean;
}

/** How to read one language's syntax tree. A node with no rule is only passed through. */
export interface Grammar {
  /** Its name in tree-sitter-wasm. */
  wasm: string;
  rules: Record<string, Rule>;
  /** By node type. A list with a node of any other type is taken as not known for sure. */
  parameters?: Record<string, ParameterShape>;
  /** Captures the name at the start of an argument that is passed by name. */
  keywordOf?: RegExp;
  /** Matches an argument that stands for many. */
  spread?: RegExp;
  /** `head` is the definition's text before its name. By default, all that is not `private`. */
  isExported?(name: string, head: string, reader: SyntaxReader): boolean;
  /** The grammar reads all valid code, so an error in the tree is the file's. */
  exact?: boolean;
  caseInsensitive?: boolean;
  /** Blanks what the grammar stumbles on. It must keep every offset. */
  prepare?(source: string): string;
  /** Reshapes the tree before it is read. */
  regroup?(root: SyntaxNode): void;
  /** For the process that parses it. */
  engineFlag?: string;
}
