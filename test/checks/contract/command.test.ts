import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { diffSpecs } from "../../../src/checks/contract/diff-specs.ts";
import { openSpec } from "../../../src/checks/contract/open-spec.ts";
import { onus } from "../../support/cli.ts";
import { makeRepository } from "../../support/repository.ts";
import { scratchFolder } from "../../support/scratch.ts";
import { PETS } from "./specs.ts";

const RETYPED = PETS.replace("type: integer", "type: string");
const withReference = (target) => PETS.replace('"#/components/schemas/Pet"', JSON.stringify(target));

test("a shared schema gives one change with its line, and --fail-on gates on it", async () => {
  const repository = makeRepository({ "api/openapi.yaml": PETS }).write({ "api/openapi.yaml": RETYPED });
  const run = await onus(repository.root, ["contract", "HEAD:api/openapi.yaml", "api/openapi.yaml", "--json"]);
  expect(run.exitCode).toBe(0);
  expect(run.json.changes).toEqual([
    {
      id: expect.stringMatching(/^c-\w{10}$/),
      rule: "type-changed",
      subject: "schema",
      action: "modified",
      severity: "breaking",
      method: "GET",
      path: "/pets",
      detail: "Pet.age: type changed from integer to string (in requests and responses)",
      operations: ["GET /pets", "POST /pets"],
      location: { file: "api/openapi.yaml", line: 28, side: "new" },
    },
  ]);

  const gate = ["--fail-on", "breaking"];
  const gated = await onus(join(repository.root, "api"), ["contract", "HEAD:./openapi.yaml", "openapi.yaml", ...gate]);
  expect(gated.exitCode).toBe(3);
  expect(gated.stdout).toContain(`api/openapi.yaml:28  ${run.json.changes[0].id}`);

  repository.write({ "api/openapi.yaml": `${PETS}        "\\e[2Jtag": { type: string }\n` });
  const harmless = await onus(repository.root, ["contract", "HEAD:api/openapi.yaml", "api/openapi.yaml", ...gate]);
  expect(harmless.exitCode).toBe(0);
  expect(harmless.stdout).toContain("property \\u{1b}[2Jtag was added");

  const unreadable = await onus(repository.root, ["contract", "HEAD:nothing.yaml", "api/openapi.yaml", "--json"]);
  expect(unreadable).toMatchObject({
    exitCode: 1,
    stdout: "",
    stderr: expect.stringContaining("HEAD:nothing.yaml is not a file"),
  });
});

const repository = makeRepository();
async function compare(name, text) {
  repository.write({ "old.yaml": PETS, [name]: text });
  return diffSpecs({ old: await openSpec(repository.root, "old.yaml"), new: await openSpec(repository.root, name) });
}

test("an id survives edits elsewhere, and lapses when its change changes", async () => {
  const id = async (text) => (await compare("openapi.yaml", text)).find(({ rule }) => rule === "type-changed").id;
  expect(await id(`# Moved down\n${RETYPED.replace("All pets", "Pets")}`)).toBe(await id(RETYPED));
  expect(await id(PETS.replace("type: integer", "type: boolean"))).not.toBe(await id(RETYPED));
});

const asJson = JSON.stringify({ "x-note": 'a " } [ \\', ...load(RETYPED) }, null, 2);
test.each([
  ["a byte-order mark and CRLF", "openapi.yaml", `\ufeff${RETYPED.replaceAll("\n", "\r\n")}`, 28],
  ["unquoted status codes", "openapi.yml", RETYPED.replace(/"(20\d)"/g, "$1"), 28],
  [
    "anchors and merges",
    "OPENAPI.YAML",
    RETYPED.replace("name:\n", "name: &text\n").replace(/type: string\n$/, "<<: *text\n"),
    27,
  ],
  [
    "JSON with a byte-order mark",
    "OPENAPI.JSON",
    `\ufeff${asJson}`,
    asJson.split("\n").findIndex((line) => line.includes('"age"')) + 2,
  ],
  ["a $ref in sample data", "openapi.yaml", `${RETYPED}      example: { $ref: "https://a.test" }\n`, 28],
])("%s reads the same", async (_, name, text, line) => {
  expect(await compare(name, text)).toMatchObject([
    { rule: "type-changed", severity: "breaking", location: { file: name, line } },
  ]);
});

const bomb = Array.from(
  { length: 30 },
  (_, level) => `x-${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`)}]`,
).join("\n");
test.each([
  ["bad YAML", "a.yaml", PETS.replace("    post:", "   post:"), /^a.yaml:12: not valid YAML/],
  [
    "a conflict marker",
    "a.yaml",
    PETS.replace("components:", "<<<<<<< HEAD\ncomponents:"),
    /^a.yaml:(19|20): not valid YAML/,
  ],
  ["a trailing comma", "a.json", '{\n"openapi": "3.1.0",\n"paths": {},\n}', /^a.json:4: not valid JSON/],
  [
    "a bare word",
    "a.json",
    '{\n"openapi": "3.1.0",\n"paths": none,\n"info": {"title": "Pets"}}',
    /^a.json:3: not valid JSON/,
  ],
  ["JSON cut short", "a.json", '{\n"openapi": "3.1.0",\n"paths":', /^a.json:3: not valid JSON/],
  ["an empty file", "a.yaml", "", /^a.yaml:1: not an API spec/],
  ["an unknown version", "a.yaml", "\nopenapi: 4.0.0", /^a.yaml:2: unknown version/],
  ["paths that are no map", "a.yaml", "openapi: 3.0.0\npaths: [/pets]", /^a.yaml:2: "paths" must be a map/],
  ["a missing $ref", "a.yaml", withReference("#/components/schemas/Cat"), /^a.yaml:11: .* points at nothing/],
  ["an inherited key", "a.yaml", withReference("#/__proto__"), /^a.yaml:11: .* points at nothing/],
  ["a missing file", "a.yaml", withReference("./cat.yaml"), /^a.yaml:11: .* names cat.yaml, which is not a file/],
  ["a remote $ref", "a.yaml", withReference("https://a.test/pet.yaml"), /^a.yaml:11: .* is remote/],
  [
    "a $ref out of the repository",
    "a.yaml",
    withReference("x/%2e%2e/../pet.yaml"),
    /^a.yaml:11: .* leads out of the repository/,
  ],
  ["an absolute $ref", "a.yaml", withReference("/pet.yaml"), /^a.yaml:11: .* leads out of the repository/],
  [
    "a $ref to itself",
    "a.yaml",
    `${PETS}    Loop: { $ref: "#/components/schemas/Loop" }`,
    /^a.yaml:29: .* leads only back to itself/,
  ],
  ["an alias bomb", "a.yaml", `${PETS}x-0: &a0 [1]\n${bomb}`, /^a.yaml:30: YAML aliases/],
  ["an alias loop", "a.yaml", `${PETS}x-0: &a { b: *a }`, /^a.yaml:29: /],
  ["deep YAML", "a.yaml", `${PETS}x-0: ${"[".repeat(50_000)}${"]".repeat(50_000)}`, /^a.yaml:29: /],
  [
    "deep JSON",
    "a.json",
    `{"openapi": "3.1.0",\n"a": ${'{"items":'.repeat(50_000)}1${"}".repeat(50_001)}`,
    /^a.json:2: nested over 500/,
  ],
])("%s is refused, with file and line", async (_, name, text, message) => {
  await expect(compare(name, text)).rejects.toThrow(message);
});

test("a link that leads out of the repository is not followed", async () => {
  const outside = join(scratchFolder(), "pet.yaml");
  writeFileSync(outside, "type: object");
  symlinkSync(outside, join(repository.root, "linked.yaml"));
  await expect(compare("a.yaml", withReference("linked.yaml"))).rejects.toThrow(
    /^a.yaml:11: .* not a file in the repository/,
  );
});
