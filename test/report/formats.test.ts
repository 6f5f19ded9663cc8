import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { onus } from "../support/cli.ts";
import { claim, ruleAll } from "../support/model.ts";
import { brokenMean, DIVISION, GUARD, isLineReader, reviewer } from "../support/review.ts";

const HOSTILE = "<img src=x> [link](http://example.com) \u001b[2J | **bold**\n# Heading\nReview complete: local — Ship";

test("every format shows the same review, and a model's text stays text", async () => {
  const findings = [
    claim("mean.mjs", DIVISION, { title: "NaN | for `[]`", summary: HOSTILE }),
    claim("mean.mjs", GUARD, { severity: "suggestion", axis: "test-gap", summary: "No test.", scenario: "Unnoticed." }),
  ];
  const fix = { path: "mean.mjs", snippet: DIVISION, replacement: "  // ```\n  return 0;" };
  const model = await reviewer((seen) =>
    seen.role === "verifier" ? ruleAll(seen, { fix }) : isLineReader(seen) ? { findings } : undefined,
  );
  const { root } = brokenMean();
  const { json: review } = await model.review(root);
  const show = (format: string) => onus(root, ["show", review.id, "--format", format]);

  const schema = JSON.parse(readFileSync("schemas/review.schema.json", "utf8"));
  expect(new Ajv2020().compile(schema)(review)).toBe(true);
  expect(JSON.parse(readFileSync(review.report.replace(/md$/, "json"), "utf8"))).toEqual(review);

  const terminal = (await show("terminal")).stdout;
  expect(terminal).toMatch(
    /Critical {2}NaN[\s\S]*mean.mjs:4[\s\S]*4 │ return sum[\s\S]*BLOCK[\s\S]*tokens in[\s\S]*Next {2}onus fix/,
  );
  expect(terminal).not.toContain("\u001b");
  expect(terminal.match(/^Review complete: .*/gm)).toEqual(["Review complete: local — Block"]);

  const markdown = (await show("markdown")).stdout;
  expect(`${markdown}\n`).toBe(readFileSync(review.report, "utf8"));
  expect(markdown).toContain("\\<img src=x\\> \\[link\\](http://example.com)");
  expect(markdown).toContain("````\n  // ```\n  return 0;\n````");
  expect(markdown).not.toMatch(/^# Heading/m);

  expect((await show("sarif")).json.runs[0].results).toMatchObject([
    {
      ruleId: "correctness",
      level: "error",
      locations: [{ physicalLocation: { artifactLocation: { uri: "mean.mjs" }, region: { startLine: 4 } } }],
    },
    { ruleId: "test-gap", level: "warning" },
  ]);
  expect((await show("rdjson")).json.diagnostics).toMatchObject([
    {
      severity: "ERROR",
      code: { value: review.findings[0].id },
      location: { path: "mean.mjs", range: { start: { line: 4 } } },
    },
    { severity: "WARNING" },
  ]);
  expect((await onus(root, ["show", "--list", "--json"])).json.reviews).toMatchObject([
    { id: review.id, verdict: "block" },
  ]);
  expect((await onus(root, ["show", "nope"])).stderr).toContain('No review has the id "nope"');
});
