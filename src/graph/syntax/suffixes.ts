import { extend, STEP, UNKNOWN } from "../index/chain.ts";
import { mention, readArguments } from "./expressions.ts";
import type { Rule } from "./grammar.ts";

// The Swift grammar grew from Kotlin's, and they share these shapes.

export function qualifiedType(collection: RegExp): Rule {
  return (node, reader, quiet) => {
    const [first, ...rest] = node.all("type_identifier");
    const type = rest.reduce((owner, { text }) => reader.facts.member(owner, text), reader.visit(first, true));
    const given = node.all("type_arguments/*").map((argument) => reader.visit(argument));
    if (!quiet && collection.test(type)) return extend(given.at(-1) ?? UNKNOWN, STEP.listOf);
    return mention(type, node, reader, quiet);
  };
}

export const suffixCall: Rule = (node, reader) => {
  const [callee, suffix] = [node.one("0"), node.one("-1")];
  const target = reader.visit(callee, true);
  const given = suffix?.all("value_arguments/*") ?? [];
  const passed = readArguments(given, reader);
  passed.keywords = given.flatMap(
    (argument) => (argument.children.length > 1 && /^\w+(?=\s*[:=])/.exec(argument.text)) || [],
  );
  passed.positional -= passed.keywords.length;
  if (suffix) reader.visitRest(suffix, suffix.one("value_arguments"));
  if (suffix?.text.startsWith("[")) return extend(target, STEP.element);
  // A closure after the brackets may stand for any parameter.
  passed.spread =
    !!suffix?.text.endsWith("}") ||
    (node.parent?.type === node.type && !!node.next?.text.startsWith("{")) ||
    given.some(({ text }) => text[0] === "*");
  const isTrailing = callee?.type === "call_expression" && !suffix?.one("value_arguments");
  return isTrailing ? target : reader.facts.call(target, (callee ?? node).end - 1, passed);
};
