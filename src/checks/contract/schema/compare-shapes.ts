import { compareAnnotations } from "../annotations.ts";
import type { Comparison } from "../comparison.ts";
import { type Effect, listed, mapPair, missingFrom, type Pair, valueChange } from "../difference.ts";
import { asJson, asList, canonical } from "../spec/json.ts";
import { compareClauses } from "./clauses.ts";
import { compareConstraints } from "./constraints.ts";
import { compareProperties } from "./properties.ts";
import { type JsonType, keywordSpot, nameOf, owners, type Shape, valuesOf } from "./shape.ts";

/** Compares what two alternatives say about values of one type. */
export function compareShapes(comparison: Comparison, shapes: Pair<Shape>, type: JsonType): void {
  compareEnums(comparison, shapes);
  compareConstraints(comparison, shapes, type);
  if (type === "object") {
    compareProperties(comparison, shapes);
    compareDiscriminators(comparison, shapes);
  }
  if (type === "array") compareItems(comparison, shapes);
  compareClauses(comparison, shapes, type);
  compareAnnotations(
    comparison,
    mapPair(shapes, (shape) => shape.parts),
  );
  compareDefaults(comparison, shapes);
}

function compareEnums(comparison: Comparison, shapes: Pair<Shape>): void {
  const note = (rule: string, effect: Effect, values: string[], text: (list: string) => string) => {
    const at = keywordSpot(shapes, "enum", "const", "x-extensible-enum", "oneOf", "anyOf");
    if (values.length > 0) comparison.note({ rule, effect, at, text: text(listed(values.sort())), facts: values });
  };
  const { old: before, new: after } = mapPair(shapes, (shape) => shape.values);
  if (before && after) {
    note("enum-value-removed", "narrows", missingFrom(before.keys(), after), (list) => `may no longer be ${list}`);
    note("enum-value-added", "widens", missingFrom(after.keys(), before), (list) => `may now be ${list}`);
  } else if (after) note("enum-added", "narrows", [...after.keys()], (list) => `is now limited to ${list}`);
  else if (before) note("enum-removed", "widens", [...before.keys()], (list) => `is no longer limited to ${list}`);

  // An open list: readers expect new values, but writers rely on the listed ones.
  const open = mapPair(shapes, (shape) => valuesOf(shape, "x-extensible-enum").flatMap(asList).map(canonical));
  if (open.new.length > 0)
    note(
      "enum-value-removed",
      "narrows",
      missingFrom(open.old, new Set(open.new)),
      (list) => `may no longer be ${list}`,
    );
}

function compareItems(comparison: Comparison, shapes: Pair<Shape>): void {
  const tuples = [...shapes.old.parts, ...shapes.new.parts].map(
    (part) => asList(part.prefixItems ?? part.items).length,
  );
  const itemsAt = (shape: Shape, index: number) =>
    shape.parts.flatMap((part) => {
      const rest = Array.isArray(part.items) ? part.additionalItems : part.items;
      return [asList(part.prefixItems ?? part.items)[index] ?? rest].filter((schema) => schema !== undefined);
    });
  const longest = tuples.reduce((most, length) => Math.max(most, length), 0);
  for (let index = 0; index <= longest; index++) comparison.descend(mapPair(shapes, (shape) => itemsAt(shape, index)));
}

function compareDiscriminators(comparison: Comparison, shapes: Pair<Shape>): void {
  const { old: before, new: after } = mapPair(shapes, (shape) => {
    const [discriminator] = valuesOf(shape, "discriminator");
    return typeof discriminator === "string" ? discriminator : asJson(discriminator).propertyName;
  });
  if (before === undefined && after === undefined) return;
  const at = keywordSpot(shapes, "discriminator");
  if (before !== after) {
    const effect = before !== undefined && after !== undefined ? "shifts" : "harmless";
    comparison.note({ ...valueChange("discriminator", before, after), effect, at });
    return;
  }
  const tags = mapPair(shapes, tagsOf);
  const [gone, gained] = [missingFrom(tags.old, tags.new), missingFrom(tags.new, tags.old)];
  if (gone.length > 0)
    comparison.note({
      rule: "tag-removed",
      effect: "narrows",
      at,
      text: `${before} may no longer be ${listed(gone)}`,
      facts: gone,
    });
  if (gained.length > 0)
    comparison.note({
      rule: "tag-added",
      effect: "widens",
      at,
      text: `${before} may now be ${listed(gained)}`,
      facts: gained,
    });
}

/** The values that select this alternative: its keys in the discriminator's mapping, or else its name. */
function tagsOf(shape: Shape): Set<string> {
  const mapping = Object.entries(asJson(asJson(valuesOf(shape, "discriminator")[0]).mapping));
  const name = asJson(shape.branch).$ref === undefined ? undefined : shape.name;
  const own = mapping
    .filter(([, target]) => name === undefined || nameOf({ $ref: target }) === name)
    .map(([tag]) => tag);
  return new Set(own.length > 0 || name === undefined ? own.sort() : [name]);
}

function compareDefaults(comparison: Comparison, shapes: Pair<Shape>): void {
  const { old: before, new: after } = mapPair(
    shapes,
    (shape) => owners(shape, "default").map((part) => canonical(part.default))[0],
  );
  if (before === after) return;
  const { subject, alwaysSent, text } = comparison.mode;
  const asSent = (value: string) => (text ? value.replaceAll('"', "") : value);
  // A client that leaves the parameter out now asks for something else.
  const reliedOn = subject === "parameter" && !alwaysSent && before && after && asSent(before) !== asSent(after);
  const effect = reliedOn ? "narrows" : "informs";
  comparison.note({ ...valueChange("default", before, after), effect, at: keywordSpot(shapes, "default") });
}
