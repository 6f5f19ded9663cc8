import type { Node } from "oxc-parser";
import type { Parameters } from "../../graph.ts";
import { type Chain, extend, FOREIGN, STEP, UNKNOWN } from "../../index/chain.ts";
import { destructure } from "./patterns.ts";
import type { ScriptReader } from "./reader.ts";

/** A function, or a signature in a type. */
interface Callable {
  type: string;
  start: number;
  end: number;
  id?: { name: string } | null;
  params: Node[];
  typeParameters?: Node | null;
  returnType?: Node | null;
  body?: Node | null;
}

interface Role {
  /** The definition that it is the body of. */
  index?: number;
  /** What `this` is inside. */
  self?: Chain;
  /** A parameter's value, where the place of the function tells it. */
  given?(position: number): Chain;
}

function parametersOf({ params }: Callable, source: string): Parameters {
  const list = params.flatMap((written) => {
    const parameter = written.type === "TSParameterProperty" ? written.parameter : written;
    const target = parameter.type === "AssignmentPattern" ? parameter.left : parameter;
    const { optional, typeAnnotation } = target as { optional?: boolean; typeAnnotation?: Node | null };
    const name = target.type === "Identifier" ? target.name : "{…}";
    if (parameter.type === "RestElement" || name === "this") return [];
    const mayBeVoid =
      typeAnnotation && /(^:|\|)\s*void\s*($|\|)/.test(source.slice(typeAnnotation.start, typeAnnotation.end));
    return { name, required: parameter === target && !optional && !mayBeVoid };
  });
  return { list, variadic: params.at(-1)?.type === "RestElement" };
}

function isPattern(parameter: Node): boolean {
  return /^(Object|Array)Pattern$/.test(parameter.type === "AssignmentPattern" ? parameter.left.type : parameter.type);
}

/** A function type, or a call signature in an interface. */
export function readSignature(node: Callable, name: string, reader: ScriptReader): Chain {
  const index = reader.facts.define(name, "signature", node);
  readFunction(node, reader, { index });
  return `#${index} ${STEP.instance}`;
}

/** Returns what the function returns. */
export function readFunction(node: Callable, reader: ScriptReader, { index, self, given }: Role = {}): Chain {
  const { facts, inferring } = reader;
  const definition = index === undefined ? undefined : facts.definition(index);
  const takes = node.params.map((): Chain => UNKNOWN);
  const walk = () => {
    if (node.body && node.type !== "ArrowFunctionExpression") facts.bind("this", self ?? UNKNOWN);
    if (node.type === "FunctionExpression" && node.id) facts.bind(node.id.name, definition ? `#${index}` : UNKNOWN);
    reader.visit(node.typeParameters);
    for (const [position, parameter] of node.params.entries()) {
      destructure(parameter, given?.(position) ?? UNKNOWN, reader, ({ name }, value) => {
        if (name !== "this")
          takes[position] =
            parameter.type === "RestElement" ? extend(value, STEP.element) : isPattern(parameter) ? UNKNOWN : value;
        facts.bind(name, value);
        if (parameter.type !== "TSParameterProperty" || !definition) return;
        facts.within(definition.parent, () => {
          facts.definition(facts.define(name, "field", parameter)).type = value;
        });
      });
    }
    const declared = node.returnType ? extend(reader.visit(node.returnType), STEP.instance) : undefined;
    reader.inferring = declared ? undefined : index;
    if (node.body?.type === "BlockStatement") reader.visit(node.body);
    else if (node.body) readResult(node.body, reader);
    reader.inferring = inferring;
    return declared ?? definition?.type ?? UNKNOWN;
  };
  const result = facts.within(index ?? facts.scope, () => facts.inBlock(walk, "function"));
  if (definition) {
    definition.type = result === UNKNOWN ? undefined : result;
    if (takes.some((type) => type !== UNKNOWN && type !== FOREIGN) && !given) definition.takes = takes;
    if (!definition.getter) definition.parameters = parametersOf(node, facts.source);
  }
  return result;
}

/** A function with no declared type returns what its `return`s agree on. */
export function readResult(value: Node | null, reader: ScriptReader): void {
  const { inferring, facts } = reader;
  const result = reader.visit(value, inferring !== undefined && value?.type === "ObjectExpression");
  if (inferring === undefined || !value || result === FOREIGN) return;
  const definition = facts.definition(inferring);
  definition.type = (definition.type ?? result) === result ? result : UNKNOWN;
}
