import { describe, expect, test } from "vitest";
import { breaking, diff, json, ref, returning, sending, spec } from "./specs.ts";

const string = { type: "string" };
const integer = { type: "integer" };
const object = (properties, required?, rest?) => ({ type: "object", properties, required, ...rest });
const query = (rest, name = "q") => spec({ parameters: [{ name, in: "query", schema: string, ...rest }] });

describe("a narrower schema breaks requests alone, and a wider one responses alone", () => {
  test.each([
    ["a bound", string, { ...string, maxLength: 5 }],
    ["an integer", { type: "number" }, integer],
    ["an enum", { enum: ["a", "b"] }, { enum: ["a"] }],
    ["a format", { ...integer, format: "int64" }, { ...integer, format: "int32" }],
    ["a 3.0 exclusive bound", { maximum: 5 }, { maximum: 5, exclusiveMaximum: true }],
    ["a 3.0 nullable", { nullable: true, allOf: [string] }, string],
    ["a required property", object({ a: string }), object({ a: string }, ["a"])],
    ["a closed object", object({}), object({}, [], { additionalProperties: false })],
    [
      "a nested item",
      object({ a: { type: "array", items: { enum: [1, 2] } } }),
      object({ a: { type: "array", items: { enum: [1] } } }),
    ],
    ["an alternative", { anyOf: [object({ a: string }), object({ b: string })] }, { anyOf: [object({ a: string })] }],
    ["a condition", object({}), object({}, [], { propertyNames: { maxLength: 3 } })],
  ])("%s", async (_, wide, narrow) => {
    expect(await breaking(sending(wide), sending(narrow))).toHaveLength(1);
    expect(await breaking(returning(narrow), returning(wide))).toHaveLength(1);
    expect(await breaking(sending(narrow), sending(wide))).toEqual([]);
    expect(await breaking(returning(wide), returning(narrow))).toEqual([]);
  });
});

const headers = (map) => spec({ responses: { 200: { headers: map } } });
const secured = (security, name = "key", header = "X-Key") => ({
  ...spec({ security }),
  components: {
    securitySchemes: { [name]: { type: "apiKey", in: "header", name: header }, oauth: { type: "oauth2" } },
  },
});
const tagged = (name) =>
  sending(
    { oneOf: [ref("Dog"), ref(name)], discriminator: { propertyName: "kind" } },
    { Dog: object({ bark: string }), [name]: object({ purr: string }) },
  );
const webhook = (schema) => ({ openapi: "3.1.0", webhooks: { born: { post: { requestBody: json(schema) } } } });

test.each([
  ["endpoint-removed", spec({}), { openapi: "3.1.0", paths: {} }],
  ["parameter-removed", query({}), spec({})],
  ["required-parameter-added", spec({}), query({ required: true })],
  [
    "required-parameter-added",
    spec({}),
    { openapi: "3.1.0", paths: { "/pets": { post: {}, parameters: [{ name: "q", in: "query", required: true }] } } },
  ],
  ["parameter-became-required", query({}), query({ required: true })],
  ["default-changed", query({ schema: { ...string, default: "a" } }), query({ schema: { ...string, default: "b" } })],
  ["property-removed", returning(object({ a: string, b: string })), returning(object({ a: string }))],
  ["property-hidden", returning(object({ a: string })), returning(object({ a: { ...string, writeOnly: true } }))],
  ["type-changed", query({}), query({ schema: integer })],
  ["style-changed", query({ schema: { type: "array" } }), query({ schema: { type: "array" }, explode: false })],
  ["required-request-body-added", spec({}), spec({ requestBody: { required: true, ...json(string) } })],
  ["media-type-removed", sending(string), spec({ requestBody: { content: { "text/csv": {} } } })],
  ["property-removed", sending(object({ a: string, b: string })), sending(object({ a: string }))],
  ["property-removed", returning(object({ a: string }, ["a"])), returning(object({}))],
  [
    "property-hidden",
    returning(object({ a: string }, ["a"])),
    returning(object({ a: { ...string, writeOnly: true } }, ["a"])),
  ],
  [
    "property-added",
    returning(object({}, [], { additionalProperties: false })),
    returning(object({ a: string }, [], { additionalProperties: false })),
  ],
  [
    "alternatives-overlap",
    sending({ oneOf: [string, integer] }),
    sending({ oneOf: [string, integer, { type: "number" }] }),
  ],
  ["tag-removed", tagged("Cat"), tagged("Lynx")],
  ["response-removed", spec({ responses: { 200: {} } }), spec({ responses: { 201: {} } })],
  ["header-removed", headers({ "X-Rate": {} }), headers({})],
  ["header-became-optional", headers({ "X-Rate": { required: true } }), headers({ "X-Rate": {} })],
  ["security-changed", secured([]), secured([{ key: [] }])],
  ["security-changed", secured([{ oauth: ["read"] }]), secured([{ oauth: ["read", "admin"] }])],
  ["security-changed", secured([{ key: [] }]), secured([{ key: [] }], "key", "X-Token")],
  [
    "base-path-changed",
    spec({}, {}, { servers: [{ url: "https://a.test/v1" }] }),
    spec({}, {}, { servers: [{ url: "https://a.test/v2" }] }),
  ],
  ["property-became-optional", webhook(object({ a: string }, ["a"])), webhook(object({ a: string }))],
])("%s is breaking (%#)", async (rule, before, after) => {
  expect(await breaking(before, after)).toEqual([rule]);
});

test.each([
  ["an optional parameter", spec({}), query({})],
  [
    "a required parameter's default",
    query({ required: true, schema: { default: 1 } }),
    query({ required: true, schema: { default: 2 } }),
  ],
  [
    "a default that is sent as the same text",
    query({ schema: { ...integer, default: "10" } }),
    query({ schema: { ...integer, default: 10 } }),
  ],
  ["an optional property", sending(object({})), sending(object({ a: string }))],
  [
    "a required property that is read-only",
    sending(object({})),
    sending(object({ id: { ...string, readOnly: true } }, ["id"])),
  ],
  ["a number parameter that takes any text", query({ schema: integer }), query({})],
  ["a parameter that takes a list", query({}), query({ schema: { type: "array", items: string } })],
  ["parameters gathered in an object", query({}), query({ schema: object({ q: string, page: integer }) }, "filter")],
  ["a wider media type", sending(string), spec({ requestBody: { content: { "*/*": {} } } })],
  ["an error response removed", spec({ responses: { 200: {}, 404: {} } }), spec({ responses: { 200: {} } })],
  ["another way to sign in", secured([{ key: [] }]), secured([{ key: [] }, { oauth: [] }])],
  ["a webhook that promises more", webhook(object({ a: string })), webhook(object({ a: string }, ["a"]))],
])("%s is not breaking", async (_, before, after) => {
  expect(await breaking(before, after)).toEqual([]);
});

const byPath = (name) => ({
  openapi: "3.0.3",
  paths: { [`/pets/{${name}}`]: { get: { parameters: [{ name, in: "path", required: true, schema: integer }] } } },
});
const swagger = {
  swagger: "2.0",
  basePath: "/v1",
  securityDefinitions: { login: { type: "basic" } },
  security: [{ login: [] }],
  paths: {
    "/pets": {
      post: {
        parameters: [
          { name: "tags", in: "query", type: "array", items: string, collectionFormat: "multi" },
          { name: "age", in: "formData", type: "integer", required: true },
        ],
        responses: { 200: { schema: { ...string, "x-nullable": true }, headers: { Age: integer } } },
      },
    },
  },
};
const upgraded = {
  ...spec({
    parameters: [{ name: "tags", in: "query", schema: { type: "array", items: string } }],
    requestBody: {
      required: true,
      content: { "application/x-www-form-urlencoded": { schema: object({ age: integer }, ["age"]) } },
    },
    responses: { 200: { ...json({ type: ["string", "null"] }), headers: { age: { schema: integer } } } },
  }),
  servers: [{ url: "https://a.test/v1" }],
  security: [{ basic: [] }],
  components: { securitySchemes: { basic: { type: "http", scheme: "Basic" } } },
};

test.each([
  ["a renamed path variable", byPath("id"), byPath("petId")],
  ["a header's case", query({ in: "header" }, "X-Id"), query({ in: "header" }, "x-id")],
  ["a renamed security scheme", secured([{ key: [] }]), secured([{ token: [] }], "token")],
  [
    "reordering",
    returning({ oneOf: [object({ a: { enum: [1, 2] } }), object({ b: string })] }),
    returning({ oneOf: [object({ b: string }), object({ a: { enum: [2, 1] } })] }),
  ],
  [
    "splitting into allOf",
    sending(object({ a: string, b: string })),
    sending({ allOf: [ref("A"), object({ b: string })] }, { A: object({ a: string }) }),
  ],
  ["an enum as constants", sending({ enum: ["a", "b"] }), sending({ oneOf: [{ const: "b" }, { const: "a" }] })],
  ["an upgrade from Swagger 2 to OpenAPI 3.1", swagger, upgraded],
])("%s changes nothing", async (_, before, after) => {
  expect(await diff(before, after)).toEqual([]);
  expect(await diff(after, before)).toEqual([]);
});

test("descriptions and deprecation are informational", async () => {
  const changes = await diff(spec({ description: "Old" }), spec({ description: "New", deprecated: true }));
  expect(changes.map(({ rule, severity }) => [rule, severity])).toEqual([
    ["description-changed", "informational"],
    ["deprecated", "informational"],
  ]);
});

test("a change is found through mutual recursion, and through a subtype of its own union", async () => {
  const schemas = (age) => ({
    Pet: { ...object({ owner: ref("Owner") }), oneOf: [ref("Cat"), ref("Dog")] },
    Cat: { allOf: [ref("Pet"), object({ lives: integer })] },
    Dog: { allOf: [ref("Pet"), object({ age })] },
    Owner: object({ pets: { type: "array", items: ref("Pet") } }),
  });
  const changes = await diff(returning(ref("Cat"), schemas(integer)), returning(ref("Cat"), schemas(string)));
  expect(changes.map(({ detail }) => detail)).toEqual(["Dog.age: type changed from integer to string (in responses)"]);
});

test("long chains and exponential fans of references end", async () => {
  const chain = (last) => {
    const links = Array.from({ length: 5000 }, (_, index) => [
      `S${index}`,
      object({ left: ref(`S${index + 1}`), right: { anyOf: [ref(`S${index + 1}`), string] } }),
    ]);
    return returning(ref("S0"), { ...Object.fromEntries(links), S5000: last });
  };
  expect(await breaking(chain({ ...integer, maximum: 1 }), chain(integer))).toEqual(["maximum-removed"]);
});

test("a schema with too many alternatives is refused, with its line", async () => {
  const many = sending({
    allOf: Array.from({ length: 40 }, () => ({ anyOf: [{ required: ["a"] }, { required: ["b"] }] })),
  });
  await expect(diff(many, many)).rejects.toThrow(/openapi.json:9: this schema has over 2,000 alternatives/);
});
