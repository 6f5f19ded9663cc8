import type { Node } from "oxc-parser";
import { type Chain, extend, FOREIGN, parameterAt, rootIndex, STEP, UNKNOWN } from "../../index/chain.ts";
import { readExport } from "./exports.ts";
import { readFunction, readResult } from "./functions.ts";
import { readFieldAssignment, readLiteral } from "./members.ts";
import { assignedExport, literalText, requiredModule } from "./modules.ts";
import { asFunction, type Handlers, keyName, type NodeOf, type ScriptReader } from "./reader.ts";

const TAKES_ELEMENT = /^(map|forEach|filter|find|findLast|findIndex|some|every|flatMap|sort|toSorted)$/;

function mention(chain: Chain, node: Node, { facts }: ScriptReader, quiet: boolean): Chain {
  if (!quiet) facts.reference(chain, node.start);
  return chain;
}

function readName(node: Node & { name: string }, reader: ScriptReader, quiet: boolean): Chain {
  return mention(reader.facts.local(node.name) ?? FOREIGN, node, reader, quiet);
}

function readMember(object: Node, property: Node, name: string, reader: ScriptReader, quiet: boolean): Chain {
  return mention(reader.facts.member(reader.visit(object), name), property, reader, quiet);
}

function readCall(node: NodeOf<"CallExpression" | "NewExpression">, reader: ScriptReader): Chain {
  const { facts } = reader;
  const module = requiredModule(node);
  if (module !== undefined) return facts.import({ module }, node.start);
  const callee = reader.visit(node.callee, true);
  const method = node.callee.type === "MemberExpression" ? node.callee.property : undefined;
  const name = method && keyName(method);
  const receiver = name && callee.endsWith(` ${name}`) ? callee.slice(0, -name.length - 1) : undefined;
  const first = receiver && TAKES_ELEMENT.test(name as string) ? extend(receiver, STEP.element) : undefined;
  reader.visit(node.typeArguments);
  for (const [place, argument] of node.arguments.entries()) {
    const callback = asFunction(argument);
    const given = (position: number) => (position === 0 && first) || parameterAt(parameterAt(callee, place), position);
    if (callback) readFunction(callback, reader, { given });
    else reader.visit(argument);
  }
  if (receiver && /^(call|apply|bind)$/.test(name as string)) facts.reference(receiver, node.start);
  const positional = node.arguments.filter(({ type }) => type !== "SpreadElement").length;
  const passed = { positional, keywords: [], spread: positional < node.arguments.length };
  const result = facts.call(callee, (method ?? node.callee).start, passed);
  const isCollection = node.callee.type === "Identifier" && /^(Map|Set|WeakMap|Array)$/.test(node.callee.name);
  const element = isCollection && node.typeArguments?.params.at(-1);
  return element ? extend(reader.visit(element), STEP.listOf) : result;
}

/** `Parser.prototype.next = function () {}` and `app.use = function () {}` define methods. */
function readMethodAssignment({ left, right, ...span }: NodeOf<"AssignmentExpression">, reader: ScriptReader): boolean {
  const { facts } = reader;
  const callable = asFunction(right);
  if (left.type !== "MemberExpression" || !callable || !facts.atTopLevel) return false;
  const { object } = left;
  const holder =
    object.type === "MemberExpression" && keyName(object.property) === "prototype" ? object.object : object;
  const owner = holder.type === "Identifier" ? rootIndex(facts.local(holder.name) ?? "", "#") : undefined;
  const name = keyName(left.property, left.computed);
  if (owner === undefined || !name) return false;
  const index = facts.within(owner, () => facts.define(name, "method", span));
  if (holder !== object) facts.definition(owner).type = `#${owner} ${STEP.instance}`;
  facts.sign(index, span.start, callable.body?.start ?? span.end);
  readFunction(callable, reader, { index, self: `#${owner} ${STEP.instance}` });
  return true;
}

function readAssignment(node: NodeOf<"AssignmentExpression">, reader: ScriptReader): Chain {
  const { left, right } = node;
  const exported = reader.facts.inFunction ? undefined : assignedExport(left);
  if (exported) return readExport(exported, right, node, reader);
  if (readMethodAssignment(node, reader)) return UNKNOWN;
  const value = reader.visit(right);
  const held = left.type === "Identifier" ? reader.facts.local(left.name) : undefined;
  if (left.type === "Identifier" && rootIndex(held ?? "", "#") === undefined) reader.facts.reassign(left.name, value);
  else reader.visit(left);
  if (left.type === "MemberExpression" && left.object.type === "ThisExpression")
    readFieldAssignment(left, value, reader);
  return value;
}

function either(a: Chain, b: Chain): Chain {
  if (a === FOREIGN || a === b) return b;
  return b === FOREIGN ? a : UNKNOWN;
}

const inner = ({ expression }: { expression: Node }, reader: ScriptReader, quiet: boolean) =>
  reader.visit(expression, quiet);

function readCast({ expression, typeAnnotation }: NodeOf<"TSAsExpression" | "TSTypeAssertion">, reader: ScriptReader) {
  const value = reader.visit(expression);
  const isConstant = reader.facts.source.slice(typeAnnotation.start, typeAnnotation.end) === "const";
  return isConstant ? value : extend(reader.visit(typeAnnotation), STEP.instance);
}

export const EXPRESSIONS: Handlers = {
  Identifier: readName,
  Literal: () => FOREIGN,
  ThisExpression: (_, { facts }) => facts.local("this"),
  Super: (_, { facts }) => facts.local("super"),
  MemberExpression({ object, property, computed }, reader, quiet) {
    const name = keyName(property, computed);
    if (name) return readMember(object, property, name, reader, quiet);
    reader.visit(property);
    return extend(reader.visit(object), STEP.element);
  },
  TSQualifiedName: ({ left, right }, reader, quiet) => readMember(left, right, right.name, reader, quiet),
  CallExpression: readCall,
  NewExpression: readCall,
  TaggedTemplateExpression({ tag, quasi, start }, reader) {
    reader.visit(quasi);
    return reader.facts.call(reader.visit(tag, true), start);
  },
  ImportExpression({ source, start }, reader) {
    const module = literalText(source);
    return module === undefined ? void reader.visit(source) : reader.facts.import({ module }, start);
  },
  AssignmentExpression: readAssignment,
  ArrowFunctionExpression: (node, reader) => extend(readFunction(node, reader), STEP.returning),
  FunctionExpression: (node, reader) => extend(readFunction(node, reader), STEP.returning),
  ReturnStatement: ({ argument }, reader) => readResult(argument, reader),
  // Only an object that outlives its statement, and so is read quietly, is worth definitions.
  ObjectExpression(node, reader, quiet) {
    if (quiet) return readLiteral(node, node.properties, reader);
    for (const part of node.properties) reader.visit(part);
    return UNKNOWN;
  },
  Property({ key, computed, value }, reader) {
    if (computed) reader.visit(key);
    reader.visit(value);
  },
  AwaitExpression: ({ argument }, reader) =>
    argument.type === "ImportExpression" ? reader.visit(argument) : extend(reader.visit(argument), STEP.awaited),
  ChainExpression: inner,
  TSNonNullExpression: inner,
  TSInstantiationExpression: inner,
  TSAsExpression: readCast,
  TSTypeAssertion: readCast,
  TSSatisfiesExpression({ expression, typeAnnotation }, reader) {
    reader.visit(typeAnnotation);
    return reader.visit(expression);
  },
  LogicalExpression({ left, right, operator }, reader) {
    const [a, b] = [reader.visit(left), reader.visit(right)];
    return operator === "&&" ? b : either(a, b);
  },
  ConditionalExpression({ test, consequent, alternate }, reader) {
    reader.visit(test);
    return either(reader.visit(consequent), reader.visit(alternate));
  },
  LabeledStatement: ({ body }, reader) => reader.visit(body),
  BreakStatement() {},
  ContinueStatement() {},
  MetaProperty: () => FOREIGN,
  JSXOpeningElement({ name, attributes }, reader) {
    const isTag = name.type === "JSXIdentifier" && /^[a-z]/.test(name.name);
    if (!isTag) reader.facts.call(reader.visit(name, true), name.start);
    for (const attribute of attributes) reader.visit(attribute.type === "JSXAttribute" ? attribute.value : attribute);
  },
  JSXClosingElement() {},
  JSXIdentifier: readName,
  JSXMemberExpression: ({ object, property }, reader, quiet) =>
    readMember(object, property, property.name, reader, quiet),
};
