import { describe, expect, test } from "vitest";
import { mutationsIn } from "../../../src/checks/probes/mutations.ts";
import { checkProbes } from "../../../src/checks/probes/probes.ts";
import { behaviourOf, parseCode } from "../../../src/checks/probes/syntax.ts";
import { checkTestPlan } from "../../../src/checks/probes/test-plan.ts";
import { checkContext } from "../../support/check-context.ts";
import { lacks } from "../../support/programs.ts";
import { makeRepository } from "../../support/repository.ts";
import { build, manifest, nodeTests } from "../build/support.ts";

const source = (first, second) =>
  `exports.first = (n) => ${first};\r\n${"//\r\n".repeat(9)}exports.second = () => ${second};\r\n`;
const check = (expression) => nodeTests({ works: `const lib = require("./lib.js"); assert(${expression})` });

async function probe(change, more = {}, script = "node --test") {
  const base = { "package.json": manifest({ scripts: { test: script } }), "lib.js": source("n", 1), ...more };
  const built = await build(base, { "lib.js": source("n ?? 5", 2), ...change });
  return checkProbes({ ...built.context, earlier: [built] });
}

describe.skipIf(lacks("bwrap"))("probes", () => {
  test("are silent when the tests notice everything", async () => {
    const result = await probe({ "lib.test.js": check("lib.first() === 5 && lib.second() === 2") });
    expect(result).toMatchObject({ findings: [], notes: ["Test probes: 4 tried, 0 unnoticed by the tests."] });
  });

  test("find the hunk that no test sees, unless a far test sees it", async () => {
    const change = { "lib.test.js": check("lib.first() === 5") };
    expect((await probe(change)).findings).toMatchObject([
      {
        severity: "suggestion",
        axis: "test-gap",
        locations: [{ path: "lib.js", line: 11 }],
        evidence: { kind: "measured", output: "+exports.second = () => 1;\n-exports.second = () => 2;" },
      },
    ]);
    expect((await probe(change, { "far.test.js": check("lib.second() === 2") })).findings).toEqual([]);
  });

  test("find tests that pass without the change, or never load it", async () => {
    const summaries = async (tests) =>
      (await probe({ "lib.test.js": tests })).findings.map(({ shortSummary }) => shortSummary);
    expect(await summaries(check("lib.first(1) === 1"))).toEqual([
      "No test fails if the source change is undone",
      "No test fails if this fallback is dropped",
    ]);
    expect(await summaries(nodeTests({ empty: "" }))).toEqual([expect.stringContaining("cannot even be loaded")]);
  });

  test("claim nothing from a harness that cannot fail", async () => {
    const result = await probe({ "lib.test.js": check("true") }, {}, "node lib.test.js >/dev/null 2>&1 || true");
    expect(result).toEqual({ notes: [expect.stringContaining("passes even with")] });
  });
});

test.each([
  [
    "a.ts",
    "const é = '𝒳'; if ((a) < b) lock.release(); x = (y as T) ?? 1; // a > b",
    ["false", "(a) >= b", "{}", "(y as T)"],
  ],
  ["a.py", "if a is None:\n    file.close()\nx = y or 'a < b'\n", ["False", "a is not None", "pass", "y"]],
  ["a.go", "package a\nfunc f() { defer mu.Unlock(); if a == b {} }", ["{}", "false && (a == b)", "a != b"]],
  ["a.rs", "fn f() { if let Some(x) = y { drop(x); } z.unwrap_or(1) }", ["{}", "z.unwrap()"]],
  [
    "A.java",
    "class A { void f() { if (a > b) in.close(); o.orElse(1); } }",
    ["(false)", "a <= b", "{}", "o.orElse(null)"],
  ],
])("mutants of %s come from its syntax", async (path, text, expected) => {
  const mutations = mutationsIn(await parseCode(path, text), path.slice(1));
  expect(mutations.map(({ replacement }) => replacement)).toEqual(expected);
});

test.each([
  ["a.ts", "f('a')", 'import type { B } from "b";\nexport type A = 1; /** why */\nf("a"); // so'],
  ["a.py", "def f(a):\n    return a\n", 'import os\ndef f(a):\n    """Why."""\n    return a  # so\n'],
])("types, imports and comments are no behaviour in %s", async (path, plain, dressed) => {
  expect(await behaviourOf(path, dressed)).toBe(await behaviourOf(path, plain));
  expect(await behaviourOf(path, plain.replace("f(", "g("))).not.toBe(await behaviourOf(path, plain));
});

test("a test plan's paths and scripts are looked up", async () => {
  const files = { "package.json": manifest({ scripts: { "test:unit": "x" } }), "app/test/a.test.ts": "" };
  const context = await checkContext(makeRepository(files).root);
  const body = `See docs/else.md\r\n## Test plan\r\n- \`npm run test:unit test/a.test.ts\`, as in https://example.com/a/b.html
\`\`\`\n# then\nnpm run test:e2e -- ./test/gone.test.ts\n\`\`\`\n## Notes\nsrc/other.ts`;
  const { notes } = await checkTestPlan({ ...context, subject: { ...context.subject, pull: { body } } });
  expect(notes).toEqual([
    "The test plan names what the head does not have: the file `test/gone.test.ts`, the script `test:e2e`.",
  ]);
});
