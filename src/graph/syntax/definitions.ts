import type { Parameters } from "../graph.ts";
import { type Chain, extend, lastStep, STEP, UNKNOWN } from "../index/chain.ts";
import { type Definition, type DefinitionKind, FILE_SCOPE, isType } from "../index/facts.ts";
import { dotted } from "./expressions.ts";
import type { Rule, SyntaxReader } from "./grammar.ts";
import type { Selector, SyntaxNode } from "./syntax-node.ts";

export interface DefinitionShape {
  /** `name` unless given. */
  name?: Selector;
  /** In place of the written name. */
  called?: string;
  /** `body` unless given. */
  body?: Selector;
  parameters?: Selector;
  type?: Selector;
  bases?: Selector;
  /** The type that it belongs to, when it is written outside that type. */
  owner?: Selector;
  /** With no body, the body is elsewhere. */
  prototype?: boolean;
  /** Runs inside the definition, before its body. */
  refine?(definition: Definition, node: SyntaxNode, reader: SyntaxReader): void;
}

export function isExported(name: SyntaxNode, whole: SyntaxNode, reader: SyntaxReader): boolean {
  const head = whole.textBefore(name);
  if (reader.facts.inFunction) return false;
  return reader.grammar.isExported?.(name.text, head, reader) ?? !/\b(file)?private\b/.test(head);
}

/** Binds the parameters. Returns what a call must pass, when every one of them is understood. */
export function readParameters(nodes: readonly SyntaxNode[], reader: SyntaxReader): Parameters | undefined {
  const parameters: Parameters = { list: [], variadic: false };
  let sure = true;
  for (const node of nodes) {
    const shape = reader.grammar.parameters?.[node.type];
    if (!shape) {
      sure = false;
      continue;
    }
    const [type, fallback] = [node.one(shape.type), node.one(shape.optional)];
    const value = type ? extend(reader.visit(type), shape.variadic ? STEP.listOf : STEP.instance) : UNKNOWN;
    if (fallback !== node) reader.visit(fallback);
    // Some grammars give the type the field of the name, and put a default value beside its parameter.
    const names = node
      .all(shape.name)
      .filter((part) => part !== type && !/_type$/.test(part.type))
      .map(reader.nameOf);
    const required = !fallback && !/=(?!>)/.test(reader.facts.source.slice(node.start, node.end + 3));
    for (const name of names) reader.facts.bind(name, value);
    if (shape.variadic) parameters.variadic = true;
    else
      for (const name of names.length > 0 ? names : ["_"])
        parameters.list.push({ name, required, keywordOnly: shape.keywordOnly });
  }
  return sure ? parameters : undefined;
}

/** Walks inside an extension of the type that a chain names. */
export function extending<T>(type: Chain, node: SyntaxNode, { facts }: SyntaxReader, walk: () => T): T {
  const index = facts.define(lastStep(type), "extension", node);
  facts.definition(index).type = type;
  return facts.within(index, walk);
}

function readDefinition(kind: DefinitionKind, shape: DefinitionShape, node: SyntaxNode, reader: SyntaxReader): Chain {
  const { facts } = reader;
  const name = node.one(shape.name ?? "name");
  const body = node.one(shape.body ?? "body");
  const holder = facts.scope === FILE_SCOPE ? undefined : facts.definition(facts.scope);
  const isFunction = kind === "function" || kind === "method";
  const isMethod = isFunction && holder && isType(holder) && holder.kind !== "module";
  const text = (shape.called ?? (name ? reader.nameOf(name) : "")).replace(/\s+/g, "");
  const span = { start: node.start, end: Math.max(node.end, body?.end ?? 0) };
  const index = facts.define(
    text,
    text ? (isMethod ? "method" : kind) : "field",
    span,
    isExported(name ?? node, node, reader),
  );
  const definition = facts.definition(index);
  facts.sign(index, node.start, body?.start ?? node.end);
  if (shape.prototype && !body) definition.prototype = true;
  if (text && facts.inFunction && !isMethod) facts.bind(text, `#${index}`);
  const walk = () => {
    const [type, bases, parameters] = [node.one(shape.type), node.all(shape.bases), node.all(shape.parameters)];
    const generics = node.one("type_parameters|type_parameter_list");
    reader.visit(generics);
    for (const base of bases) facts.inherit(reader.visit(base, true), base.start);
    if (shape.parameters) definition.parameters = readParameters(parameters, reader);
    if (type) definition.type = reader.visit(type);
    shape.refine?.(definition, node, reader);
    const topmost = (part?: SyntaxNode): SyntaxNode | undefined =>
      !part || part.parent === node ? part : topmost(part.parent);
    const done = [name, generics, type, bases[0], parameters[0], node.one(shape.owner), body].map(topmost);
    reader.visitRest(node, ...done, ...bases, ...parameters);
    reader.visit(body);
  };
  facts.within(index, () => facts.inBlock(walk, isFunction ? "function" : "type"));
  return `#${index}`;
}

export function define(kind: DefinitionKind, shape: DefinitionShape = {}): Rule {
  return (node, reader) => {
    const owner = node.one(shape.owner);
    const read = () => readDefinition(kind, shape, node, reader);
    return owner ? extending(reader.visit(owner, true), node, reader, read) : read();
  };
}

/** Adds members, and perhaps bases, to a type that is defined elsewhere. */
export function extension(type: Selector, bases?: Selector): Rule {
  return (node, reader) => {
    const [extended, traits] = [node.one(type), node.all(bases)];
    const walk = () => {
      for (const trait of traits) reader.facts.inherit(reader.visit(trait, true), trait.start);
      reader.visitRest(node, extended, ...traits);
    };
    extending(reader.visit(extended, true), node, reader, () => reader.facts.inBlock(walk, "type"));
  };
}

/** A function with no name. */
export function closure(parameters: Selector): Rule {
  return (node, reader) => {
    reader.facts.inBlock(() => {
      readParameters(node.all(parameters), reader);
      reader.visitRest(node);
    }, "function");
  };
}

/** One with no body lasts to the end of the file. */
export function namespace(name: Selector, body?: Selector): Rule {
  return (node, reader) => {
    const { facts } = reader;
    const [outer, inside] = [facts.scope, node.one(body)];
    for (const part of dotted(node.one(name)?.text ?? "").split(" "))
      if (part) facts.scope = facts.define(part, "namespace", node, true);
    if (!inside) return;
    reader.visit(inside);
    facts.scope = outer;
  };
}

/** A type parameter stands for its bound, and hides any type of its name. */
export function typeParameter(name: Selector, bound?: Selector): Rule {
  return (node, reader) => {
    const value = extend(reader.visit(node.one(bound)), STEP.instance);
    for (const { text } of node.all(name)) reader.facts.bind(text, value);
  };
}
