import { type Chain, extend, STEP, UNKNOWN } from "../index/chain.ts";
import { FILE_SCOPE } from "../index/facts.ts";
import { isExported } from "./definitions.ts";
import type { Rule, SyntaxReader } from "./grammar.ts";
import type { Selector, SyntaxNode } from "./syntax-node.ts";

const NAME = /^(identifier|simple_identifier|variable_name|shorthand_field_identifier)$/;

/** The names that a pattern binds hide outer ones, though their values are not known. */
export function bindPattern(pattern: SyntaxNode | undefined, reader: SyntaxReader, value: Chain = UNKNOWN): void {
  const names = pattern?.descendants(NAME) ?? [];
  for (const name of names)
    reader.facts.bind(reader.nameOf(name), names.length === 1 && name.text === pattern?.text ? value : UNKNOWN);
}

export function instanceOf(type: SyntaxNode | undefined, reader: SyntaxReader): Chain | undefined {
  return type && extend(reader.visit(type), STEP.instance);
}

/** A local in a function, a field in a type, and otherwise a definition. */
export function declare(name: SyntaxNode, whole: SyntaxNode, reader: SyntaxReader, read: () => Chain): void {
  const { facts } = reader;
  const text = reader.nameOf(name);
  const holder = facts.scope === FILE_SCOPE ? undefined : facts.definition(facts.scope).kind;
  if (facts.inFunction || holder === "variable" || holder === "field") {
    facts.bind(text, read());
    return;
  }
  const isField = holder !== undefined && holder !== "namespace" && holder !== "module";
  const index = facts.define(text, isField ? "field" : "variable", whole, isExported(name, whole, reader));
  if (!isField) facts.sign(index, whole.start, name.end);
  facts.definition(index).type = extend(facts.within(index, read), STEP.instance);
}

interface VariableShape {
  name: Selector;
  type?: Selector;
  value?: Selector;
  /** The node whose text and lines the definition has. */
  whole?: Selector;
}

/** Of several names with one value, the first gets it: the rest are a Go function's other results. */
export function variable(shape: VariableShape): Rule {
  return (node, reader) => {
    const [type, values] = [node.one(shape.type), node.all(shape.value)];
    const names = node.all(shape.name).filter((name) => name !== type);
    for (const [position, name] of names.entries()) {
      const read = () => {
        const declared = type && !/^(var|auto|dynamic)$/.test(type.text) ? instanceOf(type, reader) : undefined;
        const value = reader.visit(values[position]);
        return declared ?? value;
      };
      if (name.children.length === 0 || NAME.test(name.type))
        declare(name, node.one(shape.whole) ?? node, reader, read);
      else bindPattern(name, reader, read());
    }
  };
}

/** Where a variable needs no declaration. It belongs to the whole function. */
export function assign(name: string, value: Chain, { facts }: SyntaxReader): void {
  if (facts.isOwnLocal(name)) facts.reassign(name, value);
  else facts.bind(name, value, { wholeFunction: true });
}

/** A loop whose last variable takes each element. */
export function loop(variables: Selector, items: Selector, type?: Selector): Rule {
  return (node, reader) => {
    const [patterns, collection, declared] = [node.all(variables), node.one(items), node.one(type)];
    const element = extend(reader.visit(collection), STEP.element);
    const value = declared && !/^(var|auto)$/.test(declared.text) ? instanceOf(declared, reader) : element;
    reader.facts.inBlock(() => {
      for (const pattern of patterns) bindPattern(pattern, reader, pattern === patterns.at(-1) ? value : UNKNOWN);
      reader.visitRest(node, collection, declared);
    });
  };
}

/** Binds a pattern for the rest of the block. */
export function binds(pattern: Selector): Rule {
  return (node, reader) => {
    const patterns = node.all(pattern);
    reader.visitRest(node, ...patterns);
    for (const part of patterns) bindPattern(part, reader);
  };
}

/** `self.cache = Cache()` declares a field of the type around it. */
export function assignField(name: string, value: Chain, node: SyntaxNode, { facts }: SyntaxReader): void {
  const type = facts.enclosingType();
  if (type === FILE_SCOPE || value[0] === UNKNOWN) return;
  facts.within(type, () => {
    facts.definition(facts.define(name, "field", node)).type = extend(value, STEP.instance);
  });
}
