import { groupBy } from "../../../core/collections.ts";
import type { Comparison } from "../comparison.ts";
import { type Difference, inNew, inOld, listed, type Pair } from "../difference.ts";
import { asJson, canonical } from "../spec/json.ts";
import { compareShapes } from "./compare-shapes.ts";
import { propertiesOf } from "./properties.ts";
import { type JsonType, type Shape, shapesOf, valuesOf } from "./shape.ts";

/** Every alternative that the writer of a message may use needs one on the other side that takes all its values. */
export function compareAlternatives(comparison: Comparison, shapes: Pair<Shape[]>, type: JsonType): void {
  const [onlyOld, onlyNew] = [shapes.old[0], shapes.new[0]];
  if (onlyOld && onlyNew && shapes.old.length + shapes.new.length === 2) {
    compareShapes(comparison, { old: onlyOld, new: onlyNew }, type);
    return;
  }
  const [from, to] = comparison.mode.flow === "request" ? (["old", "new"] as const) : (["new", "old"] as const);
  const compared = (source: Shape, target: Shape) => {
    const branch = comparison.branch();
    compareShapes(branch, from === "old" ? { old: source, new: target } : { old: target, new: source }, type);
    return branch;
  };

  let sources = shapes[from];
  const targets = new Set(shapes[to]);
  // In XML an object's name is its element's name.
  const nameIsSent = (shape: Shape) =>
    comparison.mode.xml && type === "object" && asJson(shape.branch).$ref !== undefined;
  for (const identify of [
    (shape: Shape) => shape.name,
    (shape: Shape) => (nameIsSent(shape) ? undefined : outline(shape)),
  ]) {
    if (sources.length === 0) break;
    const twins = groupBy(targets, identify);
    const peers = groupBy(sources, identify);
    sources = sources.filter((source) => {
      const identity = identify(source);
      const [twin, another] = twins.get(identity) ?? [];
      if (identity === undefined || !twin || another || peers.get(identity)?.length !== 1) return true;
      comparison.include(compared(source, twin));
      return !targets.delete(twin);
    });
  }

  // Of the rest, equally many on both sides are taken to be edited in place.
  const edited = targets.size === sources.length ? [...targets] : [];
  let unsettled = sources.length;
  const noteUnused = () => {
    for (const target of targets) comparison.note(alternativeChange(target, to, type));
  };
  if (unsettled === 0) noteUnused();
  sources.forEach((source, index) => {
    const likely = nameIsSent(source) ? undefined : edited[index];
    const tried = new Map<Comparison, Shape>();
    function* candidates() {
      if (nameIsSent(source)) return;
      const others = [...targets, ...shapes[to]].filter(
        (target) => type !== "object" || canStandIn(target, source, targets.has(target)),
      );
      for (const target of new Set([...(likely ? [likely] : []), ...others])) {
        const candidate = compared(source, target);
        tried.set(candidate, target);
        yield candidate;
      }
    }
    comparison.choose(candidates(), (winner) => {
      const shown = winner ?? (likely && tried.keys().next().value);
      if (shown && targets.delete(tried.get(shown) as Shape)) comparison.include(shown);
      else comparison.note({ ...alternativeChange(source, from, type), ...(winner && { effect: "harmless" }) });
      if (--unsettled === 0) noteUnused();
    });
  });
}

/** Objects with optional properties all fit one another, yet a reader of one would lose the other's data. */
function canStandIn(target: Shape, source: Shape, unpaired: boolean): boolean {
  const known = propertiesOf(target);
  if (known.size === 0) return true;
  // Clients know a named object by its name, so a sibling that happens to look alike will not do.
  return (unpaired || !source.name) && [...propertiesOf(source).keys()].every((name) => known.has(name));
}

/** Tells unnamed alternatives apart: their properties, and the fixed values that tag them. */
function outline(shape: Shape): string | undefined {
  const properties = [...propertiesOf(shape)].map(([name, schemas]) => {
    const values = shapesOf(schemas)[0]?.values;
    return values?.size === 1 ? `${name}=${[...values.keys()]}` : name;
  });
  return properties.length > 0 ? canonical([properties.sort(), valuesOf(shape, "required").flat().sort()]) : undefined;
}

function alternativeChange(shape: Shape, side: "old" | "new", type: JsonType): Difference {
  const members = [...(shape.values ?? propertiesOf(shape)).keys()];
  const name = shape.name ?? (members.length > 0 ? `${type} (${listed(members, 3)})` : type);
  const node = shape.branch ?? shape.parts[0] ?? {};
  return side === "old"
    ? {
        rule: "alternative-removed",
        effect: "narrows",
        at: inOld(node),
        text: `alternative ${name} was removed`,
        facts: members,
      }
    : {
        rule: "alternative-added",
        effect: "widens",
        at: inNew(node),
        text: `alternative ${name} was added`,
        facts: members,
      };
}
