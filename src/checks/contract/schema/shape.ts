import { TooComplex } from "../comparison.ts";
import { inNew, inOld, type Pair, type SidedSpot } from "../difference.ts";
import { asJson, asList, canonical, isJson, type Json, TARGET } from "../spec/json.ts";

export const JSON_TYPES = ["string", "number", "boolean", "object", "array", "null"] as const;
export type JsonType = (typeof JSON_TYPES)[number];

const MAX_SHAPES = 2_000;
/** Stands for the schema `false`. */
const NEVER: Json = Object.freeze({ type: [] });

/** One alternative of a schema, with `$ref` and `allOf` flattened: a value must fit all its parts. */
export interface Shape {
  /** Outermost first. */
  parts: Json[];
  /** The `$ref` name or the title of the union's branch that it came from. */
  name?: string;
  /** That branch. */
  branch?: Json;
  /** The branch that it took of each `oneOf`, by the schema that holds the `oneOf`. */
  picks: [holder: Json, branch: unknown][];
  types: JsonType[];
  integer: boolean;
  /** Its `enum` or `const`, by canonical text. */
  values?: Map<string, unknown>;
}

interface Draft extends Pick<Shape, "name" | "branch" | "picks"> {
  /** True for a part at or under a 3.0 `nullable`. */
  parts: Map<Json, boolean>;
  unions: { branches: unknown[]; nullable: boolean; exclusiveIn?: Json }[];
}

export function normalise(schemas: readonly unknown[]): Json[] {
  const parts = schemas.map(skipBareReferences).filter((part) => part !== undefined);
  return parts.length > 1 ? [...new Set(parts)] : parts;
}

function skipBareReferences(schema: unknown): Json | undefined {
  let node = schema;
  while (isJson(node) && node[TARGET] !== undefined && Object.keys(node).length === 1) node = node[TARGET];
  if (node === false) return NEVER;
  return isJson(node) ? node : undefined;
}

/** The alternatives of a conjunction of schemas: one for each way to pick a branch of every `oneOf` and `anyOf`. */
export function shapesOf(schemas: readonly unknown[]): Shape[] {
  const shapes: Shape[] = [];
  const drafts = [addParts(emptyDraft(), schemas, false)];
  for (let draft = drafts.pop(); draft; draft = drafts.pop()) {
    const { parts, unions } = draft;
    const union = unions.pop();
    if (!union) shapes.push(finish(draft));
    // A subtype that extends its own union has chosen its branch already.
    else if (normalise(union.branches).some((branch) => parts.has(branch))) drafts.push(draft);
    else {
      if (shapes.length + drafts.length + union.branches.length > MAX_SHAPES)
        throw new TooComplex(
          `this schema has over ${MAX_SHAPES.toLocaleString("en-US")} alternatives`,
          [...parts.keys()][0],
        );
      // A schema that is listed twice is one alternative.
      const distinct = new Map(union.branches.map((branch) => [skipBareReferences(branch), branch]));
      for (const branch of [...distinct.values()].reverse()) {
        const name = nameOf(branch) ?? draft.name;
        const picks: Shape["picks"] = union.exclusiveIn ? [...draft.picks, [union.exclusiveIn, branch]] : draft.picks;
        const fork = {
          picks,
          parts: new Map(parts),
          unions: [...unions],
          name,
          branch: isJson(branch) ? branch : undefined,
        };
        drafts.push(addParts(fork, [branch], union.nullable));
      }
    }
  }
  return shapes;
}

export function nameOf(schema: unknown): string | undefined {
  const { $ref, title } = asJson(schema);
  if (typeof $ref === "string") return $ref.slice($ref.lastIndexOf("/") + 1);
  return typeof title === "string" ? title : undefined;
}

function emptyDraft(): Draft {
  return { parts: new Map(), unions: [], picks: [] };
}

function addParts(draft: Draft, schemas: readonly unknown[], underNullable: boolean): Draft {
  const queue = schemas.map((schema): [unknown, boolean] => [schema, underNullable]);
  for (const [schema, above] of queue) {
    const part = skipBareReferences(schema);
    if (!part || draft.parts.has(part)) continue;
    const nullable = above || part.nullable === true || part["x-nullable"] === true;
    draft.parts.set(part, nullable);
    if (part[TARGET] !== undefined) queue.push([part[TARGET], nullable]);
    for (const member of asList(part.allOf)) queue.push([member, nullable]);
    // A discriminator names the one branch that is checked.
    const exclusiveIn = part.discriminator === undefined ? part : undefined;
    if (asList(part.oneOf).length > 0) draft.unions.push({ branches: asList(part.oneOf), nullable, exclusiveIn });
    if (asList(part.anyOf).length > 0) draft.unions.push({ branches: asList(part.anyOf), nullable });
  }
  return draft;
}

function finish({ parts, name, branch, picks }: Draft): Shape {
  const shape: Shape = { parts: [...parts.keys()], name, branch, picks, types: [...JSON_TYPES], integer: false };
  for (const [part, nullable] of parts) {
    const keep = (allowed: JsonType[]) => {
      shape.types = shape.types.filter((type) => allowed.includes(type) || (nullable && type === "null"));
    };
    if (part.type !== undefined) {
      // An unquoted `null` in YAML is the value, not the word.
      const declared = [part.type].flat().map(String);
      keep(declared.map((type) => TYPE_ALIASES.get(type) ?? (type as JsonType)));
      shape.integer ||= declared.includes("integer") && !declared.includes("number");
    }
    for (const list of [part.enum, "const" in part ? [part.const] : undefined]) {
      if (!Array.isArray(list)) continue;
      // Under `type: string`, an unquoted 1 or true in YAML can only mean its text.
      const values = part.type === "string" ? list.map((value) => (isScalar(value) ? String(value) : value)) : list;
      const entries = values.map((value): [string, unknown] => [canonical(value), value]);
      const earlier = shape.values;
      shape.values = new Map(entries.filter(([text]) => earlier?.has(text) ?? true));
      keep([...new Set([...shape.values.values()].map(typeOf))]);
    }
  }
  return shape;
}

const TYPE_ALIASES = new Map<string, JsonType>([
  ["integer", "number"],
  ["file", "string"],
]);

function isScalar(value: unknown): boolean {
  return typeof value === "number" || typeof value === "boolean";
}

export function typeOf(value: unknown): JsonType {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : (typeof value as JsonType);
}

/** The parts that use a keyword. */
export function owners(shape: Shape, keyword: string): Json[] {
  return shape.parts.filter((part) => part[keyword] !== undefined);
}

export function valuesOf(shape: Shape, keyword: string): unknown[] {
  return owners(shape, keyword).map((part) => part[keyword]);
}

/** Where one of the keywords is written: in the new schema if it is there, else in the old one. */
export function keywordSpot(shapes: Pair<Shape>, ...keywords: string[]): SidedSpot {
  for (const side of ["new", "old"] as const)
    for (const key of keywords) {
      const [node] = owners(shapes[side], key);
      if (node) return { side, node, key };
    }
  return shapes.new.parts[0] ? inNew(shapes.new.parts[0]) : inOld(shapes.old.parts[0] ?? {});
}

/** The parts that hold whichever alternative is taken. */
export function flattened(schemas: readonly unknown[]): Json[] {
  return [...addParts(emptyDraft(), schemas, false).parts.keys()];
}
