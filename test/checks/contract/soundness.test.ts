import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { breaking, diff, returning, sending } from "./specs.ts";

const SCALARS = [null, true, false, -1, 0, 1, 1.5, 2, 3, 4, 6, "", "a", "b", "ab", "abc"];
const containers = (items, some) => [
  [],
  {},
  ...items.flatMap((item) => [[item], { a: item }, { b: item }]),
  ...some.flatMap((a) => some.flatMap((b) => [[a, b], [a, b, a], { a, b }])),
];
const FLAT = containers(SCALARS, SCALARS);
const VALUES = [
  ...SCALARS,
  ...FLAT,
  ...containers(
    FLAT.filter((_, index) => index < 50 || index % 11 === 0),
    [1, "a", [], {}, [1], { a: "a" }],
  ),
];

// Schemas are generated as [old, new], mostly alike, so that many pairs are compatible and the rest nearly so.
const both = (arbitrary) =>
  fc.oneof(
    { weight: 6, arbitrary: arbitrary.map((one) => [one, one]) },
    { weight: 1, arbitrary: fc.tuple(arbitrary, arbitrary) },
  );
const maybe = (...values) => both(fc.constantFrom(undefined, undefined, ...values));
const sides = (build) => [0, 1].map(build);
const record = (fields) =>
  fc
    .record(fields)
    .map((pairs) => sides((side) => Object.fromEntries(Object.entries(pairs).map(([key, pair]) => [key, pair[side]]))));
const list = (items) =>
  fc
    .tuple(fc.tuple(...items), both(fc.integer({ min: 1, max: items.length })))
    .map(([pairs, lengths]) => sides((side) => pairs.slice(0, lengths[side]).map((pair) => pair[side])));
const optional = (schema) =>
  fc.tuple(schema, both(fc.boolean())).map(([pair, kept]) => sides((side) => (kept[side] ? pair[side] : undefined)));
const types = (...choices) => both(fc.constantFrom(...choices));

const string = record({
  type: types("string", ["string", "null"]),
  minLength: maybe(1, 2),
  maxLength: maybe(1, 2),
  pattern: maybe("^a", "b$"),
  enum: maybe(["a"], ["a", "ab"], ["", "b", null]),
});
const number = record({
  type: types("number", "integer", ["integer", "boolean"]),
  minimum: maybe(0, 1.5, 2),
  exclusiveMinimum: maybe(1, 1.5),
  maximum: maybe(2, 3),
  exclusiveMaximum: maybe(3, 4),
  multipleOf: maybe(0.5, 2, 3),
  enum: maybe([1, 2], [1.5, 2], [2, true]),
});
const constant = record({ const: both(fc.constantFrom(...SCALARS)) });
const scalar = fc.oneof(string, number, constant);

function schemaPairs(depth) {
  if (depth === 0) return scalar;
  const inner = schemaPairs(depth - 1);
  const array = record({
    type: types("array"),
    items: optional(inner),
    prefixItems: optional(list([inner, inner])),
    contains: optional(scalar),
    minItems: maybe(1, 2),
    maxItems: maybe(1, 2),
    uniqueItems: maybe(true),
  });
  // An open object declares both names: a new optional property is the one narrowing that counts as harmless.
  const limits = {
    type: types("object"),
    required: maybe(["a"], ["b"], ["a", "b"]),
    maxProperties: maybe(1),
    dependentRequired: maybe({ a: ["b"] }),
  };
  const open = record({ ...limits, properties: record({ a: inner, b: inner }) });
  const bounded = record({
    ...limits,
    properties: record({ a: optional(inner), b: optional(inner) }),
    additionalProperties: fc.oneof(fc.constant([false, false]), scalar),
  });
  const kinds = fc.oneof(
    scalar,
    array,
    open,
    bounded,
    record({ anyOf: list([inner, inner, inner]) }),
    record({ allOf: fc.oneof(list([string, string]), list([number, number]), list([open, open])) }),
    // The old alternatives do not overlap; an added one may.
    fc
      .tuple(string, number, inner)
      .map(([one, two, extra]) => [{ oneOf: [one[0], two[0]] }, { oneOf: [one[1], two[1], extra[1]] }]),
    record({ not: optional(scalar) }),
    // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
    record({ if: scalar, then: optional(scalar), else: optional(scalar) }),
  );
  return fc.oneof(
    { weight: 8, arbitrary: kinds },
    { weight: 1, arbitrary: fc.tuple(kinds, kinds).map(([one, other]) => [one[0], other[1]]) },
  );
}

// Without `allErrors`, Ajv skips `contains` for an array that is shorter than its `prefixItems`.
const ajv = new Ajv({ allErrors: true, strict: false, validateSchema: false, meta: false, code: { optimize: false } });
const numRuns = Number(process.env.ONUS_TEST_RUNS ?? 1500);

test.each([
  ["a request that is called compatible still takes every old value", sending, 0, 1],
  ["a response that is called compatible gives only values that were valid", returning, 1, 0],
])("%s", async (_, inSpec, from, to) => {
  let exercised = 0;
  await fc.assert(
    fc.asyncProperty(fc.oneof(schemaPairs(1), schemaPairs(2)), async (generated) => {
      const pair = JSON.parse(JSON.stringify(generated));
      if (JSON.stringify(pair[0]) === JSON.stringify(pair[1])) return;
      if ((await breaking(inSpec(pair[0]), inSpec(pair[1]))).length > 0) return;
      const [source, target] = [ajv.compile(pair[from]), ajv.compile(pair[to])];
      const valid = VALUES.filter((value) => source(value));
      exercised += Number(valid.length > 0);
      expect(valid.find((value) => !target(value))).toBeUndefined();
    }),
    { seed: 6, numRuns },
  );
  expect(exercised).toBeGreaterThan(numRuns / 10);
});

test("a schema never differs from itself, inline or behind a $ref", () =>
  fc.assert(
    fc.asyncProperty(schemaPairs(2), fc.constantFrom(sending, returning), async ([, schema], inSpec) => {
      expect(await diff(inSpec(schema), inSpec({ $ref: "#/components/schemas/Moved" }, { Moved: schema }))).toEqual([]);
    }),
    { seed: 6, numRuns: numRuns / 5 },
  ));
