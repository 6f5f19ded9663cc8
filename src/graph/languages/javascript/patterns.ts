import type { Node } from "oxc-parser";
import { type Chain, extend, STEP, UNKNOWN } from "../../index/chain.ts";
import { keyName, type ScriptReader } from "./reader.ts";

/** The identifiers that a pattern declares. */
export function declaredBy(pattern: Node | null): (Node & { name: string })[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern];
    case "AssignmentPattern":
      return declaredBy(pattern.left);
    case "RestElement":
      return declaredBy(pattern.argument);
    case "ArrayPattern":
      return pattern.elements.flatMap(declaredBy);
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => declaredBy(part.type === "Property" ? part.value : part));
    default:
      return [];
  }
}

/** A value of the annotated type. */
export function annotated(node: object, reader: ScriptReader): Chain | undefined {
  const { typeAnnotation } = node as { typeAnnotation?: Node | null };
  return typeAnnotation ? extend(reader.visit(typeAnnotation), STEP.instance) : undefined;
}

type Declare = (identifier: Node & { name: string }, value: Chain) => void;

/** Gives each name in a pattern its part of a value. */
export function destructure(pattern: Node | null, given: Chain, reader: ScriptReader, declare: Declare): void {
  if (!pattern) return;
  const value = annotated(pattern, reader) ?? given;
  for (const decorator of (pattern as { decorators?: Node[] }).decorators ?? []) reader.visit(decorator);
  if (pattern.type === "Identifier") declare(pattern, value);
  else if (pattern.type === "TSParameterProperty") destructure(pattern.parameter, value, reader, declare);
  else if (pattern.type === "RestElement") destructure(pattern.argument, value, reader, declare);
  else if (pattern.type === "AssignmentPattern") {
    reader.visit(pattern.right);
    destructure(pattern.left, value, reader, declare);
  } else if (pattern.type === "ArrayPattern") {
    for (const element of pattern.elements) destructure(element, extend(value, STEP.element), reader, declare);
  } else if (pattern.type === "ObjectPattern") {
    for (const part of pattern.properties) {
      if (part.type !== "Property") destructure(part, UNKNOWN, reader, declare);
      else {
        const name = keyName(part.key, part.computed);
        const member = name ? reader.facts.member(value, name) : UNKNOWN;
        if (/^%\d+$/.test(value)) reader.facts.use("import", member, part.start);
        destructure(part.value, member, reader, declare);
      }
    }
  }
}
