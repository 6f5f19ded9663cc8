import type { Comparison } from "../comparison.ts";
import { effectOf, mapPair, type Pair, valueChange } from "../difference.ts";
import { asJson, asList } from "../spec/json.ts";
import { type JsonType, keywordSpot, type Shape, valuesOf } from "./shape.ts";

/** A keyword that rules values out by itself, with no subschema. */
interface Constraint<Limit> {
  /** The first one names it. */
  keywords: string[];
  /** Every limit that the shape sets. */
  read(shape: Shape): Limit[];
  /** Whether all values within `given` are within `wanted`. */
  implies(given: Limit, wanted: Limit): boolean;
  /** Whether one value is known to be within the limit. */
  holdsFor?(value: unknown, limit: Limit): boolean;
  show?(limit: Limit): string;
}

interface Bound {
  value: number;
  exclusive: boolean;
}

function numbers(shape: Shape, keyword: string): number[] {
  return valuesOf(shape, keyword).flatMap((value) => {
    const number = typeof value === "string" ? Number.parseFloat(value) : value;
    return typeof number === "number" && !Number.isNaN(number) ? [number] : [];
  });
}

/** `sign` is 1 for an upper bound and -1 for a lower one. */
function bound(keyword: string, exclusiveKeyword: string, sign: number): Constraint<Bound> {
  const within = (given: Bound, wanted: Bound) =>
    given.value === wanted.value ? given.exclusive || !wanted.exclusive : sign * given.value < sign * wanted.value;
  return {
    keywords: [keyword, exclusiveKeyword],
    read: (shape) =>
      shape.parts
        .flatMap((part) => {
          const alone = { ...shape, parts: [part] };
          return [
            ...numbers(alone, keyword).map((value) => ({ value, exclusive: part[exclusiveKeyword] === true })),
            ...numbers(alone, exclusiveKeyword).map((value) => ({ value, exclusive: true })),
          ];
        })
        // Over integers, "under 10" and "at most 9" are one bound.
        .map(({ value, exclusive }) =>
          exclusive && shape.integer && Number.isSafeInteger(value)
            ? { value: value - sign, exclusive: false }
            : { value, exclusive },
        ),
    implies: within,
    holdsFor: (value, limit) => within({ value: value as number, exclusive: false }, limit),
    show: ({ value, exclusive }) => `${value}${exclusive ? " (exclusive)" : ""}`,
  };
}

function sizes(suffix: string, sizeOf: (value: never) => number): Constraint<number>[] {
  return [
    {
      keywords: [`max${suffix}`],
      read: (shape) => numbers(shape, `max${suffix}`),
      implies: (given, wanted) => given <= wanted,
      holdsFor: (value, limit) => sizeOf(value as never) <= limit,
    },
    {
      keywords: [`min${suffix}`],
      read: (shape) => numbers(shape, `min${suffix}`).filter((limit) => limit > 0),
      implies: (given, wanted) => given >= wanted,
      holdsFor: (value, limit) => sizeOf(value as never) >= limit,
    },
  ];
}

/** Only equal words imply each other: patterns come from the repository, and are never run. */
function word(keyword: string, saysNothing?: RegExp, wider: Record<string, string[]> = {}): Constraint<string> {
  return {
    keywords: [keyword],
    read: (shape) =>
      valuesOf(shape, keyword)
        .map(String)
        .filter((value) => !saysNothing?.test(value)),
    implies: (given, wanted) => given === wanted || asList(wider[given]).includes(wanted),
  };
}

const WIDER_FORMATS = {
  int8: ["int16", "int32", "int64", "float", "double"],
  int16: ["int32", "int64", "float", "double"],
  int32: ["int64", "double"],
  float: ["double"],
  uri: ["uri-reference", "iri"],
  email: ["idn-email"],
  hostname: ["idn-hostname"],
};
const format = word("format", /^(password)?$/, WIDER_FORMATS);

const multipleOf: Constraint<number> = {
  keywords: ["multipleOf"],
  read: (shape) => numbers(shape, "multipleOf"),
  implies: (given, wanted) => Number.isInteger(Number((given / wanted).toPrecision(12))),
  holdsFor: (value, limit) => Number.isInteger((value as number) / limit),
};

const dependentRequired: Constraint<string> = {
  ...word("dependentRequired"),
  read: (shape) =>
    valuesOf(shape, "dependentRequired").flatMap((map) =>
      Object.entries(asJson(map)).flatMap(([name, needs]) => asList(needs).map((need) => `${name} needs ${need}`)),
    ),
};

const CONSTRAINTS: Partial<Record<JsonType, Constraint<unknown>[]>> = {
  string: [
    ...sizes("Length", (value: string) => [...value].length),
    word("pattern", /^\^?(\.\*)?$|^\.\*\$$/),
    format,
    word("contentEncoding"),
    word("contentMediaType"),
  ],
  number: [bound("maximum", "exclusiveMaximum", 1), bound("minimum", "exclusiveMinimum", -1), multipleOf, format],
  array: [...sizes("Items", (value: unknown[]) => value.length), word("uniqueItems", /^false$/)],
  object: [...sizes("Properties", (value: object) => Object.keys(value).length), dependentRequired],
};

export function compareConstraints(comparison: Comparison, shapes: Pair<Shape>, type: JsonType): void {
  if (type === "number") compareWholeness(comparison, shapes);
  for (const { keywords, read, implies, holdsFor, show = String } of CONSTRAINTS[type] ?? []) {
    if (!uses(shapes.old, keywords) && !uses(shapes.new, keywords)) continue;
    const limits = mapPair(shapes, read);
    const exceeds = (side: "old" | "new", wanted: unknown[]) => {
      const listed = holdsFor && shapes[side].values;
      return wanted.some(
        (limit) =>
          !limits[side].some((given) => implies(given, limit)) &&
          !(listed && [...listed.values()].every((value) => holdsFor(value, limit))),
      );
    };
    const effect = effectOf(exceeds("old", limits.new), exceeds("new", limits.old));
    if (effect === "harmless") continue;
    const shown = mapPair(limits, (all) => all.map(show).sort().join(" and ") || undefined);
    comparison.note({
      ...valueChange(keywords[0] ?? "", shown.old, shown.new),
      effect,
      at: keywordSpot(shapes, ...keywords),
    });
  }
}

function compareWholeness(comparison: Comparison, shapes: Pair<Shape>): void {
  const whole = mapPair(
    shapes,
    ({ integer, values }) => integer || (values !== undefined && [...values.values()].every(Number.isInteger)),
  );
  const effect = effectOf(shapes.new.integer && !whole.old, shapes.old.integer && !whole.new);
  if (effect === "harmless") return;
  const text = `type changed from ${effect === "narrows" ? "number to integer" : "integer to number"}`;
  comparison.note({ rule: "type-changed", effect, text, at: keywordSpot(shapes, "type") });
}

function uses(shape: Shape, keywords: readonly string[]): boolean {
  return shape.parts.some((part) => keywords.some((keyword) => part[keyword] !== undefined));
}

const SCALAR_KEYWORDS = [
  ...[CONSTRAINTS.string, CONSTRAINTS.number].flatMap((list = []) => list.flatMap(({ keywords }) => keywords)),
  "not",
  "if",
];

/** Says nothing of a string or a number beyond its type and its list of values. */
export function isUnconstrained(shape: Shape): boolean {
  return !uses(shape, SCALAR_KEYWORDS);
}

export function isPlainString(shape: Shape): boolean {
  return shape.types.includes("string") && !shape.values && isUnconstrained(shape);
}
