import { type Comparison, ComparisonGraph } from "../comparison.ts";
import { effectOf, inNew, inOld, mapPair, type Pair } from "../difference.ts";
import type { Json } from "../spec/json.ts";
import { compareAlternatives } from "./alternatives.ts";
import { isPlainString, isUnconstrained } from "./constraints.ts";
import { noteOverlap } from "./overlap.ts";
import { JSON_TYPES, type JsonType, normalise, type Shape, shapesOf, typeOf } from "./shape.ts";

export function createComparisonGraph(): ComparisonGraph {
  return new ComparisonGraph({
    normalise,
    compare: (comparison, schemas) => compare(comparison, schemas as Pair<Json[]>),
  });
}

/** Values of different types never meet, so each type is compared by itself. */
function compare(comparison: Comparison, schemas: Pair<Json[]>): void {
  const shapes = mapPair(schemas, shapesOf);
  const gone: JsonType[] = [];
  const gained: JsonType[] = [];
  for (const type of JSON_TYPES) {
    const ofType = mapPair(shapes, (all) => all.filter((shape) => shape.types.includes(type)));
    if (ofType.old.length === 0 && ofType.new.length > 0) gained.push(type);
    else if (ofType.new.length === 0 && ofType.old.length > 0) gone.push(type);
    else if (ofType.old.length > 0 && type !== "null")
      compareAlternatives(
        comparison,
        mapPair(ofType, (some) => alternatives(some, type)),
        type,
      );
  }
  if (gone.length + gained.length > 0) noteTypes(comparison, schemas, shapes, gone, gained);
  noteOverlap(comparison, shapes);
}

/** Alternatives that only list values are pooled, so that `oneOf` of `const`s equals an `enum`. */
function alternatives(shapes: Shape[], type: JsonType): Shape[] {
  const narrowed = shapes.map((shape) => {
    if (!shape.values) return shape;
    const values = new Map([...shape.values].filter(([, value]) => typeOf(value) === type));
    return { ...shape, values: type === "boolean" && values.size === 2 ? undefined : values };
  });
  const lists = narrowed.filter(
    (shape) => shape.values && type !== "object" && type !== "array" && isUnconstrained(shape),
  );
  const [first] = lists;
  if (!first || lists.length === 1) return narrowed;
  const values = new Map(lists.flatMap((shape) => [...(shape.values ?? [])]));
  const parts = first.parts.filter((part) => lists.every((shape) => shape.parts.includes(part)));
  const pooled = { parts, picks: [], types: [type], integer: lists.some((shape) => shape.integer), values };
  return [pooled, ...narrowed.filter((shape) => !lists.includes(shape))];
}

function noteTypes(
  comparison: Comparison,
  schemas: Pair<Json[]>,
  shapes: Pair<Shape[]>,
  gone: JsonType[],
  gained: JsonType[],
): void {
  const matter = (types: JsonType[], other: Shape[]) => {
    // Where strings and numbers were both listed, the reader told them apart.
    const replacedByText = [...gone, ...gained].includes("string");
    const anyText = comparison.mode.text && replacedByText && other.some(isPlainString);
    return types.some((type) => !(anyText && (type === "number" || type === "boolean")));
  };
  const effect = effectOf(matter(gone, shapes.new), matter(gained, shapes.old));
  const [newPart] = schemas.new.filter((part) => !Object.isFrozen(part));
  const at = newPart ? inNew(newPart, "type") : inOld(schemas.old[0] ?? {}, "type");
  if ([...gone, ...gained].join() !== "null")
    comparison.note({
      rule: "type-changed",
      effect,
      at,
      text: `type changed from ${typeName(shapes.old)} to ${typeName(shapes.new)}`,
    });
  else if (gained.length > 0) comparison.note({ rule: "null-added", effect, at, text: "may now be null" });
  else comparison.note({ rule: "null-removed", effect, at, text: "may no longer be null" });
}

function typeName(shapes: Shape[]): string {
  if (shapes.some((shape) => shape.types.length === JSON_TYPES.length)) return "any";
  const names = shapes.flatMap(({ types, integer }) =>
    types.map((type) => (type === "number" && integer ? "integer" : type)),
  );
  return [...new Set(names)].sort().join(" or ") || "nothing";
}
