import type { Comparison } from "../comparison.ts";
import {
  type Difference,
  effectOf,
  type Flow,
  inNew,
  inOld,
  mapPair,
  type Pair,
  type SidedSpot,
} from "../difference.ts";
import { asJson, asList } from "../spec/json.ts";
import { flattened, keywordSpot, owners, type Shape, valuesOf } from "./shape.ts";

/** Each property's schemas, from all parts. */
export function propertiesOf(shape: Shape): Map<string, unknown[]> {
  const properties = new Map<string, unknown[]>();
  for (const part of shape.parts) {
    const declared = asJson(part.properties);
    for (const name in declared) properties.get(name)?.push(declared[name]) ?? properties.set(name, [declared[name]]);
  }
  return properties;
}

export function requiredOf(shape: Shape): Set<string> {
  return new Set(shape.parts.flatMap((part) => asList(part.required).map(String)));
}

const HIDDEN_BY: Record<Flow, string> = { request: "readOnly", response: "writeOnly" };

/** An object as it travels in one direction. */
function viewOf(shape: Shape, flow: Flow) {
  const properties = propertiesOf(shape);
  const required = requiredOf(shape);
  const hidden = new Set<string>();
  for (const [name, schemas] of properties) {
    if (!flattened(schemas).some((part) => part[HIDDEN_BY[flow]] === true)) continue;
    hidden.add(name);
    properties.delete(name);
    required.delete(name);
  }
  const others = valuesOf(shape, "additionalProperties").filter((schema) => schema !== true);
  return {
    properties,
    required,
    hidden,
    others,
    closed: others.includes(false) || valuesOf(shape, "unevaluatedProperties").includes(false),
  };
}

export function compareProperties(comparison: Comparison, shapes: Pair<Shape>): void {
  const { flow, exact } = comparison.mode;
  const { old: before, new: after } = mapPair(shapes, (shape) => viewOf(shape, flow));
  const names = new Set([
    ...before.properties.keys(),
    ...after.properties.keys(),
    ...before.required,
    ...after.required,
  ]);
  for (const name of names) {
    const schemas = { old: before.properties.get(name), new: after.properties.get(name) };
    const [was, is] = [before.required.has(name), after.required.has(name)];
    const note = (rule: string, effect: Difference["effect"], text: string, side: "old" | "new" = "new") =>
      comparison.note({ rule, effect, text: `property ${name} ${text}`, at: propertySpot(shapes, name, side) });

    if (schemas.old && !schemas.new && !exact && !is) {
      // A server that no longer knows a property drops it, unless it now takes any object at all.
      const takesAnything = !after.closed && valuesOf(shapes.new, "properties").length === 0;
      const narrows = flow === "request" && !takesAnything;
      // Clients read optional properties too.
      const effect = effectOf(narrows, true);
      if (after.hidden.has(name)) note("property-hidden", effect, `is now ${HIDDEN_BY[flow]}`);
      else note("property-removed", effect, was ? "was removed" : "(optional) was removed", "old");
      if (!after.closed && after.others.length > 0) comparison.descend({ old: schemas.old, new: after.others });
    } else if (schemas.new && !schemas.old && !exact && !was) {
      const added = before.hidden.has(name) ? `is no longer ${HIDDEN_BY[flow]}` : "was added";
      if (flow === "response" && before.closed)
        note("property-added", "widens", `${added}, in an object that allowed no others`);
      else if (is) note("required-property-added", "narrows", `${added}, and is required`);
      else note("property-added", "harmless", added);
      // The name could already appear, under the schema for other properties.
      if (!before.closed && before.others.length > 0) comparison.descend({ old: before.others, new: schemas.new });
    } else {
      if (is && !was) note("property-became-required", "narrows", "is now required");
      if (was && !is) note("property-became-optional", "widens", "is no longer required");
      comparison.descend({ old: schemas.old ?? before.others, new: schemas.new ?? after.others });
    }
  }

  if (before.others.includes(false) === after.others.includes(false)) {
    if (!before.others.includes(false)) comparison.descend({ old: before.others, new: after.others });
    return;
  }
  const at = keywordSpot(shapes, "additionalProperties");
  if (after.others.includes(false))
    comparison.note({
      rule: "other-properties-forbidden",
      effect: "narrows",
      at,
      text: "other properties are no longer allowed",
    });
  else
    comparison.note({
      rule: "other-properties-allowed",
      effect: "widens",
      at,
      text: "other properties are now allowed",
    });
}

/** Where the property is declared; failing that, where it is required. */
function propertySpot(shapes: Pair<Shape>, name: string, side: "old" | "new"): SidedSpot {
  const declaring = shapes[side].parts.find((part) => Object.hasOwn(asJson(part.properties), name));
  if (declaring) return { side, node: asJson(declaring.properties), key: name };
  const requiring = (shape: Shape) => owners(shape, "required").find((part) => asList(part.required).includes(name));
  const added = requiring(shapes.new);
  return added ? inNew(added, "required") : inOld(requiring(shapes.old) ?? {}, "required");
}
