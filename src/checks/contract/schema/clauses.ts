import type { Comparison } from "../comparison.ts";
import { inNew, inOld, mapPair, type Pair, valueChange } from "../difference.ts";
import { asJson, type Json } from "../spec/json.ts";
import { sameSchema } from "./same-schema.ts";
import { type JsonType, type Shape, valuesOf } from "./shape.ts";

/** "Whatever `guard` selects must fit `schema`." Two clauses can be compared only when their guards are the same. */
interface Clause {
  keyword: string;
  label: string;
  owner: Json;
  guard?: unknown;
  schema: unknown;
}

type ClauseReader = (part: Json, keyword: string) => Pick<Clause, "guard" | "schema">[];

const whole: ClauseReader = (part, keyword) => (part[keyword] === true ? [] : [{ schema: part[keyword] }]);
/** The other keyword evaluates everything, and leaves this one nothing to do. */
const unless =
  (other: string): ClauseReader =>
  (part, keyword) =>
    part[other] === undefined ? whole(part, keyword) : [];
const conditional: ClauseReader = (part, keyword) =>
  part.if === undefined ? [] : [{ guard: part.if, schema: part[keyword] }];
const byName: ClauseReader = (part, keyword) =>
  Object.entries(asJson(part[keyword])).map(([guard, schema]) => ({ guard, schema }));

const CLAUSES: { keyword: string; type?: JsonType; read: ClauseReader }[] = [
  { keyword: "not", read: (part) => [{ guard: part.not, schema: false }] },
  { keyword: "then", read: conditional },
  { keyword: "else", read: conditional },
  { keyword: "contentSchema", type: "string", read: whole },
  { keyword: "patternProperties", type: "object", read: byName },
  { keyword: "dependentSchemas", type: "object", read: byName },
  { keyword: "propertyNames", type: "object", read: whole },
  { keyword: "unevaluatedProperties", type: "object", read: unless("additionalProperties") },
  { keyword: "unevaluatedItems", type: "array", read: unless("items") },
  // With an upper limit on the matches, a wider schema is no longer a weaker demand.
  {
    keyword: "contains",
    type: "array",
    read: ({ contains, maxContains }) => [
      { guard: maxContains === undefined ? undefined : contains, schema: contains },
    ],
  },
];

function clausesOf(shape: Shape, type: JsonType): Clause[] {
  const clauses: Clause[] = [];
  for (const owner of shape.parts)
    for (const { keyword, type: only = type, read } of CLAUSES) {
      if (owner[keyword] === undefined || only !== type) continue;
      for (const clause of read(owner, keyword))
        clauses.push({
          ...clause,
          keyword,
          owner,
          label: typeof clause.guard === "string" ? `${keyword} ${clause.guard}` : keyword,
        });
    }
  return clauses;
}

export function compareClauses(comparison: Comparison, shapes: Pair<Shape>, type: JsonType): void {
  const clauses = mapPair(shapes, (shape) => clausesOf(shape, type));
  const added = new Set(clauses.new);
  const closed = mapPair(
    shapes,
    (shape) =>
      clauses.old.length + added.size > 0 && valuesOf(shape, "additionalProperties").some((schema) => schema !== true),
  );
  // What a pattern does not select falls to `additionalProperties`, so a pattern also lets names in.
  const lets = (clause: Clause, side: "old" | "new") => clause.keyword === "patternProperties" && closed[side];

  for (const before of clauses.old) {
    const after = [...added].find(
      ({ keyword, guard }) => keyword === before.keyword && sameSchema(guard, before.guard),
    );
    if (after) {
      added.delete(after);
      comparison.descend({ old: [before.schema], new: [after.schema] }, { exact: true });
      if (before.keyword === "contains") compareMatchCounts(comparison, { old: before.owner, new: after.owner });
    } else {
      const at = inOld(before.owner, before.keyword);
      const effect = lets(before, "new") ? "shifts" : "widens";
      comparison.note({
        rule: "condition-removed",
        effect,
        at,
        text: `condition ${before.label} was removed or replaced`,
        facts: [before.guard, before.schema],
      });
    }
  }
  for (const after of added) {
    const at = inNew(after.owner, after.keyword);
    const effect = lets(after, "old") ? "shifts" : "narrows";
    comparison.note({
      rule: "condition-added",
      effect,
      at,
      text: `condition ${after.label} was added or replaced`,
      facts: [after.guard, after.schema],
    });
  }
}

function compareMatchCounts(comparison: Comparison, parts: Pair<Json>): void {
  for (const [keyword, unset, sign] of [
    ["minContains", 1, -1],
    ["maxContains", Infinity, 1],
  ] as const) {
    const limits = mapPair(parts, (part) => Number(part[keyword] ?? unset));
    if (Object.is(limits.old, limits.new)) continue;
    const effect = sign * limits.new < sign * limits.old ? "narrows" : "widens";
    comparison.note({
      ...valueChange(keyword, parts.old[keyword], parts.new[keyword]),
      effect,
      at: inNew(parts.new, keyword),
    });
  }
}
