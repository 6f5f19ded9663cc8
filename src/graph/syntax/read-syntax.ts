import { UNKNOWN } from "../index/chain.ts";
import { type Facts, Unreadable } from "../index/facts.ts";
import { FactsBuilder } from "../index/facts-builder.ts";
import type { Grammar, SyntaxReader } from "./grammar.ts";
import { parseTree } from "./parse-tree.ts";

export async function readSyntax(source: string, extension: string, grammar: Grammar): Promise<Facts> {
  const { root, hasError } = await parseTree(grammar.prepare?.(source) ?? source, grammar.wasm);
  if (hasError && grammar.exact) throw new Unreadable("syntax error");
  const facts = new FactsBuilder(source);
  const rules = new Map(Object.entries(grammar.rules));
  const reader: SyntaxReader = {
    facts,
    grammar,
    extension,
    visit(node, quiet = false) {
      if (!node) return UNKNOWN;
      const rule = rules.get(node.type);
      if (!rule) for (const child of node.children) reader.visit(child);
      const value = rule?.(node, reader, quiet);
      return typeof value === "string" ? value : UNKNOWN;
    },
    visitRest(node, ...done) {
      for (const child of node.children) if (!done.includes(child)) reader.visit(child);
    },
    nameOf: grammar.caseInsensitive ? ({ text }) => text.toLowerCase() : ({ text }) => text,
  };
  grammar.regroup?.(root);
  reader.visit(root);
  if (hasError && facts.outline.definitions.length === 0 && facts.outline.imports.length === 0)
    throw new Unreadable("syntax error");
  return { outline: facts.outline, uses: facts.uses, partial: hasError };
}
