import type { Node } from "oxc-parser";
import { type Chain, extend, FOREIGN, SIGNATURE, STEP, UNKNOWN } from "../../index/chain.ts";
import { readSignature } from "./functions.ts";
import { readLiteral } from "./members.ts";
import { literalText } from "./modules.ts";
import type { Handlers, ScriptReader } from "./reader.ts";

// A promise counts as its value, since `await` is not tracked.
const KEEPS_MEMBERS =
  /^(Promise|Awaited|Readonly|Partial|Required|NonNullable|Pick|Omit|InstanceType|Mocked|MockedObject)$/;
const COLLECTS_LAST = /^((Readonly)?(Array|Set|Map)|WeakMap|Record|(Async)?Iterable(Iterator)?)$/;

const foreign = () => FOREIGN;
const inner = ({ typeAnnotation }: { typeAnnotation: Node }, reader: ScriptReader) => reader.visit(typeAnnotation);

function union(node: Node, types: readonly Node[], reader: ScriptReader): Chain {
  const either = [...new Set(types.map((type) => reader.visit(type)))].filter((type) => type !== FOREIGN);
  if (either.length < 2) return either[0] ?? FOREIGN;
  const index = reader.facts.define("", "field", node);
  reader.facts.definition(index).either = either;
  return `#${index} ${STEP.instance}`;
}

export const TYPES: Handlers = {
  TSTypeAnnotation: inner,
  TSTypeOperator: inner,
  TSNamedTupleMember: ({ elementType }, reader) => reader.visit(elementType),
  TSTypePredicate: ({ typeAnnotation }, reader) => void reader.visit(typeAnnotation),
  TSStringKeyword: foreign,
  TSNumberKeyword: foreign,
  TSBooleanKeyword: foreign,
  TSVoidKeyword: foreign,
  TSNullKeyword: foreign,
  TSUndefinedKeyword: foreign,
  TSLiteralType: foreign,
  TSThisType: (_, { facts }) => facts.local("this"),
  TSTypeReference({ typeName, typeArguments }, reader) {
    const type = reader.visit(typeName);
    const given = typeArguments?.params.map((argument) => reader.visit(argument)) ?? [];
    const name = typeName.type === "Identifier" && given.length > 0 && type[0] !== "#" ? typeName.name : "";
    if (KEEPS_MEMBERS.test(name)) return given[0];
    if (name === "ReturnType") return extend(given[0] ?? UNKNOWN, STEP.call);
    return type === FOREIGN && COLLECTS_LAST.test(name) ? extend(given.at(-1) ?? UNKNOWN, STEP.listOf) : type;
  },
  TSArrayType: ({ elementType }, reader) => extend(reader.visit(elementType), STEP.listOf),
  TSTypeQuery: ({ exprName }, reader) => reader.visit(exprName),
  TSTypeLiteral: (node, reader) => readLiteral(node, node.members, reader),
  TSFunctionType: (node, reader) => readSignature(node, "", reader),
  TSConstructorType: (node, reader) => readSignature(node, "", reader),
  TSCallSignatureDeclaration: (node, reader) => readSignature(node, SIGNATURE, reader),
  TSConstructSignatureDeclaration: (node, reader) => readSignature(node, SIGNATURE, reader),
  TSRestType: (node, reader) => extend(inner(node, reader), STEP.element),
  TSTupleType: (node, reader) => extend(union(node, node.elementTypes, reader), STEP.listOf),
  TSUnionType: (node, reader) => union(node, node.types, reader),
  TSIntersectionType(node, reader) {
    const bases = node.types.map((type) => reader.visit(type));
    const index = reader.facts.define("", "field", node);
    const promise = node.types.findIndex(({ start }) => reader.facts.source.startsWith("Promise<", start));
    Object.assign(reader.facts.definition(index), { bases, promised: bases[promise] });
    return `#${index}`;
  },
  TSIndexedAccessType({ objectType, indexType }, reader) {
    const object = reader.visit(objectType);
    reader.visit(indexType);
    const name = indexType.type === "TSLiteralType" ? literalText(indexType.literal) : undefined;
    return name ? reader.facts.member(object, name) : extend(object, STEP.element);
  },
  TSTypeParameter({ name, constraint, default: fallback }, reader) {
    reader.facts.bind(name.name, extend(reader.visit(constraint), STEP.instance));
    reader.visit(fallback);
  },
  TSImportType({ source, qualifier, start }, { facts }) {
    const module = facts.import({ module: source.value }, start);
    const type = qualifier?.type === "Identifier" ? extend(module, qualifier.name) : qualifier ? UNKNOWN : module;
    facts.reference(type, start);
    return type;
  },
};
