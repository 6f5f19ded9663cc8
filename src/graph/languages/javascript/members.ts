import type { Node } from "oxc-parser";
import { type Chain, extend, FOREIGN, STEP, UNKNOWN } from "../../index/chain.ts";
import { readFunction } from "./functions.ts";
import { annotated } from "./patterns.ts";
import { asFunction, keyName, type NodeOf, type ScriptReader } from "./reader.ts";

/** What the members of classes, interfaces and object literals have in common. */
interface Member {
  type: string;
  start: number;
  end: number;
  key?: Node;
  computed?: boolean;
  kind?: string;
  value?: Node | null;
  accessibility?: string | null;
  decorators?: Node[];
  typeAnnotation?: { typeAnnotation: Node } | null;
}

function callableIn(member: Member) {
  if (member.type === "TSMethodSignature") return member as NodeOf<"TSMethodSignature">;
  if (member.value?.type === "TSEmptyBodyFunctionExpression") return member.value;
  const type = member.typeAnnotation?.typeAnnotation;
  return asFunction(member.value) ?? (type?.type === "TSFunctionType" && !member.value ? type : undefined);
}

/** Defines members under the current definition. */
export function readMembers(members: readonly Node[], reader: ScriptReader): void {
  const { facts } = reader;
  const self = extend(`#${facts.scope}`, STEP.instance);
  for (const member of members as readonly Member[]) {
    const name = member.key && keyName(member.key, member.computed);
    if (!name) {
      reader.visit(member as Node);
      continue;
    }
    const callable = callableIn(member);
    const isPublicField =
      member.type === "PropertyDefinition" && (member.accessibility ?? "public") === "public" && name[0] !== "#";
    const index = facts.define(name, callable ? "method" : isPublicField ? "variable" : "field", member);
    const definition = facts.definition(index);
    facts.within(index, () => {
      for (const decorator of member.decorators ?? []) reader.visit(decorator);
      const declared = callable && !member.value ? undefined : annotated(member, reader);
      if (!callable) {
        if (isPublicField) facts.sign(index, member.start, member.value?.start ?? member.end);
        const value = reader.visit(member.value, member.value?.type === "ObjectExpression");
        // A class's field may be set again, so it is no alias of its first value.
        definition.type = declared ?? (member.type === "Property" ? value : extend(value, STEP.instance));
        return;
      }
      if (member.kind === "get" || member.kind === "set") definition.getter = true;
      facts.sign(
        index,
        member.decorators?.at(-1)?.end ?? member.start,
        ("body" in callable && callable.body?.start) || member.end,
      );
      readFunction(callable, reader, { index, self });
      if (declared) definition.parameters = definition.takes = undefined;
    });
  }
}

/** A literal with no name of its own. */
export function readLiteral(node: Node, members: readonly Node[], reader: ScriptReader): Chain {
  if (members.length === 0) return FOREIGN;
  const index = reader.facts.define("", "field", node);
  reader.facts.within(index, () => readMembers(members, reader));
  return extend(`#${index}`, STEP.instance);
}

export function readClass(node: NodeOf<"ClassDeclaration">, index: number, reader: ScriptReader): void {
  const { facts } = reader;
  facts.sign(index, node.start, node.body.start);
  const walk = () => {
    if (node.id) facts.bind(node.id.name, `#${index}`);
    facts.bind("this", extend(`#${index}`, STEP.instance));
    for (const part of [...node.decorators, node.typeParameters, node.superTypeArguments]) reader.visit(part);
    const base = node.superClass ? reader.visit(node.superClass, true) : UNKNOWN;
    facts.bind("super", base);
    if (node.superClass) facts.inherit(base, node.superClass.start);
    for (const { expression, start } of node.implements ?? []) facts.inherit(reader.visit(expression, true), start);
    readMembers(node.body.body, reader);
  };
  facts.within(index, () => facts.inBlock(walk));
}

/** `this.cache = new Cache()` in a constructor declares a field. */
export function readFieldAssignment(target: NodeOf<"MemberExpression">, value: Chain, { facts }: ScriptReader): void {
  const constructing = facts.outline.definitions[facts.scope];
  const name = keyName(target.property, target.computed);
  if (!name || constructing?.name !== "constructor" || value[0] === UNKNOWN || value === FOREIGN) return;
  facts.within(constructing.parent, () => {
    facts.definition(facts.define(name, "field", target)).type = extend(value, STEP.instance);
  });
}
