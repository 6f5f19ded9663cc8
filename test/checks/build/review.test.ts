import { expect, test } from "vitest";
import { onus } from "../../support/cli.ts";
import { claim, startModel } from "../../support/model.ts";
import { lacks } from "../../support/programs.ts";
import { makeRepository } from "../../support/repository.ts";
import { manifest, nodeTests } from "./support.ts";

const base = {
  "package.json": manifest({ scripts: { test: "node --test" } }),
  "value.js": "module.exports = 1;\n",
  "value.test.js": nodeTests({ "is one": 'assert.equal(require("./value.js"), 1)' }),
  "dates.test.js": nodeTests({ "was red": "assert.fail()" }),
};
const buildAxis = ({ axes }) => axes.find(({ axis }) => axis === "build");

test.skipIf(lacks("bwrap"))(
  "a newly failing test blocks a review that has no model, unless nothing may run",
  async () => {
    const { root } = makeRepository(base).write({ "value.js": "module.exports = 2;\n" });
    const { json, exitCode } = await onus(root, ["review", "--json", "--fail-on", "block"]);
    expect([exitCode, json.verdict, buildAxis(json).state]).toEqual([3, "block", "fail"]);
    expect(json.findings).toMatchObject([{ shortSummary: "Test fails: is one", evidence: { kind: "measured" } }]);
    const unrun = await onus(root, ["review", "--json", "--no-run"]);
    expect([unrun.json.verdict, buildAxis(unrun.json).state]).toEqual(["hold", "unavailable"]);
  },
);

test.skipIf(lacks("bwrap"))("a model is told of an old failure, and cannot block on it", async () => {
  const { root } = makeRepository(base).write({ "value.js": "module.exports = 2 - 1;\n" });
  const prompts = [];
  const findings = [claim("value.js", "module.exports = 2 - 1;", { summary: "This breaks dates.test.js." })];
  const model = await startModel(({ role, prompt }) => {
    prompts.push(prompt);
    return role === "finder" ? { findings } : undefined;
  });
  const { json } = await onus(root, ["review", "--json", ...model.flags]);
  expect(prompts[0]).toContain("`was red` (dates.test.js) fails without this change too");
  expect(buildAxis(json).state).toBe("warn");
  expect(json.findings).toMatchObject([
    { severity: "suggestion", heldByMeasurement: expect.stringContaining("was red") },
  ]);
  expect(json.notes.join()).toContain("lowered from critical");
});
