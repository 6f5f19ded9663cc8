import fc from "fast-check";
import { expect, test } from "vitest";
import { computeCohorts } from "../../src/graph/cohorts/cohorts.ts";
import { cohortImpact } from "../../src/graph/impact.ts";
import { makeChange, readChange } from "./change.ts";

/** A module with one function that calls those of the modules that it imports. */
function module(name, value, ...imports) {
  const nameOf = (path) => path.split("/").at(-1);
  const head = imports.map((path) => `import { ${nameOf(path)} } from "${path}";\n`).join("");
  return `${head}export function ${name}() {\n  return [${[value, ...imports.map((path) => `${nameOf(path)}()`)]}];\n}\n`;
}

const shop = (value) => ({
  "lib/log.ts": module("log", value),
  "pay/tax.ts": module("tax", value, "../lib/log"),
  "api/charge.ts": module("charge", value, "../pay/tax", "../lib/log"),
  "test/tax.test.ts": module("checksTax", value, "../pay/tax", "../lib/log"),
  "ui/theme.ts": module("theme", value, "../lib/log"),
  "ui/button.ts": module("button", value, "./theme", "../lib/log"),
  "pay/unused.ts": module("unused", value),
  "README.md": `Version ${value}\n`,
  "deploy/site.tf": `count = ${value}\n`,
});
const untouched = {
  "api/order.ts": module("order", 0, "./charge"),
  "api/refund.ts": module("refund", 0, "./charge"),
  "api/route.ts": module("route", 0, "./order"),
};

test("groups by the graph, riskiest first, foundations before consumers and tests; a hub bridges nothing", async () => {
  const { files, graphs } = await makeChange({ ...shop(1), ...untouched }, shop(2));
  const cohorts = computeCohorts({ files, graphs, previous: [] });
  expect(cohorts.map((cohort) => [cohort.derivation, ...cohort.files])).toEqual([
    ["graph", "lib/log.ts", "pay/tax.ts", "api/charge.ts", "test/tax.test.ts"],
    ["graph", "ui/theme.ts", "ui/button.ts"],
    ["graph", "pay/unused.ts"],
    ["path", "deploy/site.tf"],
    ["path", "README.md"],
  ]);
  expect(cohorts[0]).toMatchObject({ impact: 5, reason: "Reaches 5 dependents in 5 files, most through charge." });
  expect(cohorts[3].reason).toContain("does not cover");

  const impact = cohortImpact({ files: files.filter(({ path }) => path === "api/charge.ts"), graphs });
  const functions = impact.nodes.filter(({ kind }) => kind === "function");
  expect(functions.map(({ name, depth }) => `${name} ${depth}`)).toEqual([
    "charge 0",
    "order 1",
    "refund 1",
    "route 2",
  ]);

  const byPath = computeCohorts({ files, graphs: {}, previous: [] });
  expect(byPath.every(({ derivation, reason }) => derivation === "path" && /no code graph/.test(reason))).toBe(true);
  expect(byPath.map((cohort) => cohort.files)).toContainEqual(["pay/tax.ts", "pay/unused.ts", "test/tax.test.ts"]);
});

test("a comment in a widely used function has no impact; a removed function has its former users'", async () => {
  const charge = module("charge", 1);
  const { repository, ...change } = await makeChange(
    { "api/charge.ts": charge, ...untouched },
    { "api/charge.ts": charge.replace("  return", "  // Why.\n  return") },
  );
  expect(computeCohorts({ ...change, previous: [] })).toMatchObject([{ impact: 0 }]);
  repository.write({ "api/charge.ts": "export {};\n" });
  expect(computeCohorts({ ...(await readChange(repository)), previous: [] })).toMatchObject([{ impact: 3 }]);
});

const changed = (path, rest = {}) => ({
  path,
  status: "modified",
  kind: "source",
  added: 1,
  deleted: 0,
  hunks: [],
  ...rest,
});
const byPath = (files, previous = []) => computeCohorts({ files, graphs: {}, previous });

test("a key follows its files through a push that adds, drops, renames and moves some", () => {
  const first = byPath(["a/x.c", "a/y.c", "b/z.c", "c/new.c"].map((path) => changed(path)));
  const second = byPath(
    [
      changed("a/x.c"),
      changed("a/more.c"),
      changed("d/renamed.c", { status: "renamed", oldPath: "b/z.c" }),
      changed("e/new.c", { status: "added" }),
      changed("f/other.c"),
    ],
    first,
  );
  const keyOf = (cohorts, path) => cohorts.find(({ files }) => files.includes(path)).key;
  expect(["a/x.c", "d/renamed.c", "e/new.c"].map((path) => keyOf(second, path))).toEqual(
    ["a/x.c", "b/z.c", "c/new.c"].map((path) => keyOf(first, path)),
  );
  expect(first.map(({ key }) => key)).not.toContain(keyOf(second, "f/other.c"));
});

test("every file is in one cohort, keys are distinct, and the order of the input does not matter", () => {
  const path = fc.tuple(
    fc.constantFrom("", "a/", "a/b/", "test/"),
    fc.constantFrom("x", "y", "z"),
    fc.constantFrom(".ts", ".test.ts", ".md"),
  );
  const kindOf = (name) => (name.includes("test") ? "test" : name.endsWith(".md") ? "docs" : "source");
  const change = fc
    .uniqueArray(path.map((parts) => parts.join("")))
    .map((paths) => paths.map((name) => changed(name, { kind: kindOf(name) })));
  fc.assert(
    fc.property(change, change, (earlier, files) => {
      const previous = byPath(earlier);
      const cohorts = byPath(files, previous);
      expect(cohorts.flatMap((cohort) => cohort.files).sort()).toEqual(files.map((file) => file.path).sort());
      expect(new Set(cohorts.map(({ key }) => key)).size).toBe(cohorts.length);
      expect(byPath(files.toReversed(), previous)).toEqual(cohorts);
      expect(byPath(files, cohorts)).toEqual(cohorts);
    }),
    { seed: 3 },
  );
});
