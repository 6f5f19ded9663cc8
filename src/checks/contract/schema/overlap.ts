import type { Comparison } from "../comparison.ts";
import { inNew, mapPair, type Pair } from "../difference.ts";
import type { Json } from "../spec/json.ts";
import { propertiesOf, requiredOf } from "./properties.ts";
import { JSON_TYPES, type JsonType, owners, type Shape, shapesOf, valuesOf } from "./shape.ts";

/**
 * `oneOf` refuses a value that fits two alternatives, so a new alternative can break a request. An old `oneOf` whose
 * alternatives already overlapped was evidently meant as `anyOf`, and is read so.
 */
export function noteOverlap(comparison: Comparison, shapes: Pair<Shape[]>): void {
  if (comparison.mode.flow !== "request" || !shapes.new.some(({ picks }) => picks.length > 0)) return;
  const { old: before, new: after } = mapPair(shapes, (all) => all.map(summarise));
  const holder = ambiguousOneOf(before, after);
  if (!holder || ambiguousOneOf(before, before)) return;
  const text = "a value that was valid may now fit two alternatives, which oneOf refuses";
  comparison.note({
    rule: "alternatives-overlap",
    effect: "narrows",
    at: inNew(holder, "oneOf"),
    text,
    facts: holder.oneOf,
  });
}

/** A `oneOf` among the targets, of which one source's value may fit two branches. */
function ambiguousOneOf(sources: Summary[], targets: Summary[]): Json | undefined {
  for (const source of sources) {
    const fitting = targets.filter((target) => target.shape.picks.length > 0 && mayFit(source, target));
    for (const one of fitting)
      for (const [holder, branch] of one.shape.picks) {
        const isRival = ({ shape }: Summary) => shape.picks.some((pick) => pick[0] === holder && pick[1] !== branch);
        if (fitting.some((other) => isRival(other) && mayShareValues(one, other))) return holder;
      }
  }
  return undefined;
}

type Summary = ReturnType<typeof summarise>;

function summarise(shape: Shape) {
  const others = valuesOf(shape, "additionalProperties");
  return {
    shape,
    properties: new Map([...propertiesOf(shape)].map(([name, schemas]) => [name, shapesOf(schemas)])),
    required: [...requiredOf(shape)],
    closed: others.includes(false),
    isMap: others.some((schema) => typeof schema === "object"),
  };
}

/** False only when no value made from `source`, with the properties that it declares, fits `target`. */
function mayFit(source: Summary, target: Summary): boolean {
  if (!mayShareValues(source, target)) return false;
  if (sharedTypes(source.shape, target.shape).join() !== "object") return true;
  const canBeSent = (name: string) => source.isMap || source.properties.has(name) || source.required.includes(name);
  return (
    target.required.every(canBeSent) && !(target.closed && source.required.some((name) => !target.properties.has(name)))
  );
}

/** False when their types differ, or a required property, such as a tag, tells them apart. */
function mayShareValues(first: Summary, second: Summary): boolean {
  const shared = sharedTypes(first.shape, second.shape);
  if (shared.join() !== "object") return shared.length > 0;
  return [...first.required, ...second.required].every((name) => {
    const [mine, theirs] = [first.properties.get(name), second.properties.get(name)];
    return !mine || !theirs || mine.some((one) => theirs.some((other) => sharedTypes(one, other).length > 0));
  });
}

function sharedTypes(one: Shape, other: Shape): JsonType[] {
  const { values } = other;
  if (one.values && values && ![...one.values.keys()].some((value) => values.has(value))) return [];
  // Branches that only list required properties leave the type to their context.
  const types = one.types.filter((type) => other.types.includes(type));
  return types.length === JSON_TYPES.length && owners(other, "required").length > 0 ? ["object"] : types;
}
