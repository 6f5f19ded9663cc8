import { type Chain, extend, FOREIGN, STEP, UNKNOWN } from "../index/chain.ts";
import { type Arguments, FILE_SCOPE } from "../index/facts.ts";
import type { Rule, SyntaxReader } from "./grammar.ts";
import type { Selector, SyntaxNode } from "./syntax-node.ts";

/** Gives several node types, split by spaces, one rule. */
export function each<T = Rule>(types: string, rule: T): Record<string, T> {
  return Object.fromEntries(types.split(/\s+/).map((type) => [type, rule]));
}

export const foreign: Rule = () => FOREIGN;

/** A built-in value with the repository's code inside: a list, a string with substitutions. */
export const literal: Rule = (node, reader) => {
  reader.visitRest(node);
  return FOREIGN;
};

export const block: Rule = (node, reader) => reader.facts.inBlock(() => reader.visitRest(node));

export function mention(chain: Chain, node: SyntaxNode, { facts }: SyntaxReader, quiet: boolean): Chain {
  if (!quiet) facts.reference(chain, node.start);
  return chain;
}

export function name(node: SyntaxNode, reader: SyntaxReader, quiet: boolean): Chain {
  const text = reader.nameOf(node);
  return mention(reader.facts.local(text) ?? text, node, reader, quiet);
}

export function self(_: SyntaxNode, { facts }: SyntaxReader): Chain {
  const type = facts.enclosingType();
  return type === FILE_SCOPE ? UNKNOWN : `#${type} ${STEP.instance}`;
}

export const parentClass: Rule = (node, reader) => extend(self(node, reader), STEP.inherited);

export function member(object: Selector, property: Selector): Rule {
  return (node, reader, quiet) => {
    const [owner, key] = [reader.visit(node.one(object)), node.one(property)];
    return key && mention(reader.facts.member(owner, reader.nameOf(key)), key, reader, quiet);
  };
}

/** Has the value of one part, after these steps. */
export function through(part: Selector, ...steps: string[]): Rule {
  return (node, reader, quiet) => {
    const inner = node.one(part);
    const value = reader.visit(inner, quiet && steps.length === 0);
    if (!inner || inner.parent === node) reader.visitRest(node, inner);
    return steps.reduce(extend, value);
  };
}

/** Reads these parts alone, because the rest are labels and not uses. */
export function only(parts: Selector): Rule {
  return (node, reader) => node.all(parts).map((part) => reader.visit(part))[0];
}

/** A generic type. A wrapper counts as its first argument, and a collection as a list of its last. */
export function generic(base: Selector, given: Selector, known: { wrappers?: RegExp; collections: RegExp }): Rule {
  return (node, reader, quiet) => {
    const type = reader.visit(node.one(base), quiet);
    const values = node.all(given).map((argument) => reader.visit(argument));
    const word = /\w*$/.exec(type)?.[0] ?? "";
    if (!quiet && known.wrappers?.test(word)) return values[0];
    return !quiet && known.collections.test(word) ? extend(values.at(-1) ?? UNKNOWN, STEP.listOf) : type;
  };
}

export function readArguments(nodes: readonly SyntaxNode[], reader: SyntaxReader): Arguments {
  const { keywordOf, spread, caseInsensitive } = reader.grammar;
  const passed: Arguments = { positional: 0, keywords: [], spread: false };
  for (const node of nodes) {
    const keyword = keywordOf?.exec(node.text)?.[1];
    if (keyword) passed.keywords.push(caseInsensitive ? keyword.toLowerCase() : keyword);
    else if (spread?.test(node.text)) passed.spread = true;
    else passed.positional++;
    if (keyword) reader.visit(node.children.at(-1));
    else reader.visit(node);
  }
  return passed;
}

/** Its line is that of the last name before its arguments. */
export function call(callee: Selector, given: Selector): Rule {
  return (node, reader) => {
    const target = node.one(callee);
    const value = reader.visit(target, true);
    return reader.facts.call(value, (target ?? node).end - 1, readArguments(node.all(given), reader));
  };
}

/** A call that names its method apart from its receiver. With no receiver, a local of that name does not hide it. */
export function methodCall(receiver: Selector, method: Selector, given: Selector): Rule {
  return (node, reader) => {
    const [object, key] = [node.one(receiver), node.one(method)];
    const owner = object && reader.visit(object);
    const passed = readArguments(node.all(given), reader);
    if (!key) return UNKNOWN;
    const callee = owner ? reader.facts.member(owner, reader.nameOf(key)) : reader.nameOf(key);
    return reader.facts.call(callee, key.start, passed);
  };
}

/** Runs rules in turn, and has the value of the first. */
export function both(first: Rule, second: Rule): Rule {
  return (node, reader, quiet) => [first(node, reader, quiet), second(node, reader, false)][0];
}

/** `a.b.c` or `a::b::c` as a chain. */
export function dotted(text: string): Chain {
  return text
    .split(/[\s.:\\]+/)
    .filter(Boolean)
    .join(" ");
}

export function unquoted(node: SyntaxNode | undefined): string {
  return node?.text.replace(/^["'`<]|["'`>]$/g, "") ?? "";
}
