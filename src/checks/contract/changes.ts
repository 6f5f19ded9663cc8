import type { ContractChange } from "../../core/contract.ts";
import { compareText, fingerprint } from "../../core/text.ts";
import type { Comparison, Mode } from "./comparison.ts";
import { type Difference, mapPair, type Pair, type SidedSpot, severityOf } from "./difference.ts";
import type { Operation } from "./operation/operations.ts";
import { placeName } from "./place-name.ts";
import type { Spec } from "./spec/load.ts";
import { findPlaces, type Place } from "./spec/places.ts";

export interface Endpoint {
  /** Absent for what concerns the spec as a whole. */
  operation?: Operation;
  comparison: Comparison;
  /** Stands in for the place of something that the spec implies but does not write. */
  at: SidedSpot;
}

interface Sighting {
  difference: Difference;
  mode: Mode;
  endpoints: Endpoint[];
}

interface Group {
  place: Place;
  side: SidedSpot["side"];
  sightings: Sighting[];
}

const ACTIONS = ["added", "removed"] as const;
const WORST_FIRST: ContractChange["severity"][] = ["breaking", "non-breaking", "informational"];

/** A difference that several operations reach, in either direction, becomes one change. */
export function collectChanges(endpoints: Endpoint[], specs: Pair<Spec>): ContractChange[] {
  const sightings = findSightings(endpoints);
  const spots = [
    ...sightings.map(({ difference }) => difference.at),
    ...new Set(sightings.flatMap((sighting) => sighting.endpoints.map(({ at }) => at))),
  ];
  const places = mapPair({ old: "old", new: "new" } as const, (side) =>
    findPlaces(
      specs[side].documents,
      spots.filter((spot) => spot.side === side),
    ),
  );
  const groups = new Map<string, Group>();
  for (const sighting of sightings) {
    const { rule, text, facts, at: written } = sighting.difference;
    const at = places[written.side].has(written) ? written : (sighting.endpoints[0] as Endpoint).at;
    const place = places[at.side].get(at) as Place;
    const key = fingerprint([place.file, place.trail, rule, text, facts], 20);
    groups.get(key)?.sightings.push(sighting) ?? groups.set(key, { place, side: at.side, sightings: [sighting] });
  }
  return [...groups]
    .map(([key, group]) => toChange(key, group, specs))
    .sort(
      (a, b) =>
        WORST_FIRST.indexOf(a.severity) - WORST_FIRST.indexOf(b.severity) ||
        compareText(a.path ?? "", b.path ?? "") ||
        compareText(a.method ?? "", b.method ?? "") ||
        compareText(a.detail, b.detail),
    );
}

function findSightings(endpoints: Endpoint[]): Sighting[] {
  const changed = changedComparisons(endpoints);
  const reachedBy = new Map<Comparison, Endpoint[]>();
  for (const endpoint of endpoints) {
    const reached = new Set([endpoint.comparison]);
    for (const comparison of reached) {
      if (comparison.differences.length > 0)
        reachedBy.get(comparison)?.push(endpoint) ?? reachedBy.set(comparison, [endpoint]);
      for (const part of comparison.parts) if (changed.has(part)) reached.add(part);
    }
  }
  return [...reachedBy].flatMap(([{ differences, mode }, endpoints]) =>
    differences.map((difference) => ({ difference, mode, endpoints })),
  );
}

/** Those with a difference at or below them. The walk from each endpoint keeps to these. */
function changedComparisons(endpoints: Endpoint[]): Set<Comparison> {
  const all = new Set(endpoints.map(({ comparison }) => comparison));
  for (const { parts } of all) for (const part of parts) all.add(part);
  const changed = new Set([...all].filter(({ differences }) => differences.length > 0));
  for (const { wholes } of changed) for (const whole of wholes) changed.add(whole);
  return changed;
}

function toChange(key: string, { sightings, place, side }: Group, specs: Pair<Spec>): ContractChange {
  const severities = sightings.map(({ difference, mode }) => severityOf(difference.effect, mode.flow));
  const severity = WORST_FIRST.find((candidate) => severities.includes(candidate)) ?? "breaking";
  const worst = sightings.filter((_, index) => severities[index] === severity);
  const { difference, mode } = worst[0] as Sighting;
  const operationsIn = (some: Sighting[]) =>
    some.flatMap(({ endpoints }) => endpoints.flatMap(({ operation }) => operation ?? []));
  const [first] = operationsIn(worst);
  // Such a change names its subject in its own words.
  const selfNamed = /^(required-)?(parameter|request-body|media-type)-/.test(difference.rule);
  const where =
    selfNamed && mode.subject !== "response" ? "" : placeName(place, place.file === specs[side].documents[0]?.path);
  const flows = [...new Set(worst.map((sighting) => `${sighting.mode.flow}s`))].sort().join(" and ");
  const direction = severity === "breaking" && mode.subject === "schema" ? ` (in ${flows})` : "";
  return {
    // A ruling on a harmless change must not carry over once the same edit breaks something.
    id: `c-${fingerprint([key, severity])}`,
    rule: difference.rule,
    subject: mode.subject,
    action: ACTIONS.find((action) => difference.rule.endsWith(action)) ?? "modified",
    severity,
    method: first?.method,
    path: first?.path,
    detail: `${where && `${where}: `}${difference.text}${direction}`,
    operations: [...new Set(operationsIn(sightings))].map(({ method, path }) => `${method} ${path}`),
    location: { file: place.file, line: place.line, side },
  };
}
