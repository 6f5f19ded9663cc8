import { dump, load } from "js-yaml";
import { expect, test } from "vitest";
import { checkContract } from "../../../src/checks/contract/check.ts";
import { checkContext } from "../../support/check-context.ts";
import { makeRepository } from "../../support/repository.ts";
import { PETS } from "./specs.ts";

const RETYPED = PETS.replace("type: integer", "type: string");
const SPLIT = PETS.replaceAll("#/components/schemas/Pet", "../models/pet.yaml");

async function check(before, after, settings = {}) {
  return checkContract(await checkContext(makeRepository(before).write(after).root, { settings }));
}

test("a changed file that two unchanged specs refer to gives one change", async () => {
  const files = {
    "a/openapi.yaml": SPLIT,
    "b/swagger.v2.yml": SPLIT.replace("/pets", "/cats"),
    "models/pet.yaml": "type: object\n",
  };
  const result = await check(files, { "models/pet.yaml": "type: object\nmaxProperties: 2\n" });
  expect(result.evidence).toMatchObject({ state: "pass", note: "1 change in 2 specs, 1 breaking" });
  expect(result.contract).toMatchObject([
    {
      detail: "pet: maxProperties 2 was added (in requests)",
      location: { file: "models/pet.yaml", line: 2 },
      operations: ["GET /pets", "POST /pets", "GET /cats", "POST /cats"],
    },
  ]);
  expect(result.facts[0].text).toContain("maxProperties 2");

  const deleted = await check(files, { "models/pet.yaml": null });
  expect(deleted.evidence).toMatchObject({ state: "unavailable", note: expect.stringContaining("a/openapi.yaml:11:") });
});

test("files that only look like specs, and broken specs that the change leaves alone, do not count", async () => {
  const result = await check(
    { "openapi.yaml": SPLIT },
    { "openapitools.json": "{}", ".github/workflows/openapi.yml": "on: push", "openapi/notes.yaml": "[" },
  );
  expect(result).toMatchObject({ contract: [], evidence: { state: "not-applicable" } });
});

test("a spec that cannot be read leaves the axis partial beside one that can", async () => {
  const result = await check(
    { "openapi.yaml": PETS, "b/OpenAPI.YAML": PETS },
    { "openapi.yaml": RETYPED, "b/OpenAPI.YAML": PETS.replace("openapi: 3.0.3", "") },
  );
  expect(result.evidence).toMatchObject({
    state: "partial",
    note: expect.stringContaining("b/OpenAPI.YAML:1: not an API spec"),
  });
  expect(result.contract).toHaveLength(1);
});

test.each([
  ["deleted", { "openapi.yaml": null }, ["endpoint-removed", "endpoint-removed"]],
  ["added", { "v2/openapi.yaml": PETS }, ["endpoint-added", "endpoint-added"]],
  ["renamed to any name", { "openapi.yaml": null, "api.yaml": RETYPED }, ["type-changed"]],
  ["turned into JSON", { "openapi.yaml": null, "openapi.json": JSON.stringify(load(RETYPED)) }, ["type-changed"]],
  ["reformatted", { "openapi.yaml": dump(load(PETS), { sortKeys: true }) }, []],
])("a spec that is %s", async (_, files, rules) => {
  const result = await check({ "openapi.yaml": PETS }, files);
  expect(result.contract.map(({ rule }) => rule)).toEqual(rules);
  expect(result.evidence.state).toBe("pass");
});

test("settings name other specs, and those that are only advice", async () => {
  const result = await check(
    { "api.yaml": PETS, "gen/api.yaml": PETS },
    { "api.yaml": RETYPED, "gen/api.yaml": RETYPED },
    { specs: ["api.yaml"], derivedSpecs: ["gen/**"] },
  );
  expect(result.contract.map(({ location, derived }) => [location.file, derived])).toEqual([
    ["api.yaml", undefined],
    ["gen/api.yaml", true],
  ]);
});
