import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findArtifact, reportArtifactId } from "../../../src/store/artifacts.ts";
import { openWorkspace } from "../../../src/store/workspace.ts";
import { onus } from "../../support/cli.ts";
import { startModel } from "../../support/model.ts";
import { functions } from "../../support/review.ts";
import { CHECKOUT_FLOW, shop } from "./shop.ts";

async function reviewWith(reply, flags = ["--effort", "medium"], { root } = shop()) {
  const isGuide = ({ fields }) => fields.includes("cohorts");
  const model = await startModel((seen) => (isGuide(seen) ? reply(seen) : undefined));
  const run = await onus(root, ["review", "--json", "--no-run", ...(reply ? model.flags : []), ...flags]);
  model.close();
  const { db } = await openWorkspace(root);
  return { ...run, report: findArtifact(db, reportArtifactId(run.json.id)), asked: model.requests.filter(isGuide) };
}

test("one task writes the summaries and diagrams, and each arrow is checked against the code", async () => {
  const { json, report, asked } = await reviewWith(({ prompt }) => ({
    answer: {
      summary: "Adds tax at checkout.",
      cohorts: [
        { key: /^# Cohort (.+)/m.exec(prompt)[1], summary: "`checkout` now calls `tax`.", diagram: CHECKOUT_FLOW },
        { key: "invented", summary: "Passed over." },
      ],
    },
  }));
  expect(asked).toHaveLength(1);
  expect(asked[0].prompt).toContain("+  return total + tax(total);");
  expect(json).toMatchObject({
    verdict: "ship",
    summary: "Adds tax at checkout.",
    cohorts: [{ summary: "`checkout` now calls `tax`." }],
  });
  expect(report.blocks[0]).toEqual({ kind: "markdown", text: "Adds tax at checkout." });
  expect(report.blocks.at(-1).diagram.messages.map(({ support }) => support)).toEqual([
    { path: "cart.js", line: 3 },
    null,
  ]);
});

test("a long file does not crowd the rest of its cohort out of the prompt", async () => {
  const repository = shop();
  repository.write({ "tax.js": repository.read("tax.js") + functions(1000) });
  const { json, asked } = await reviewWith(() => ({ answer: {} }), undefined, repository);
  expect(json.cohorts.map(({ files }) => files)).toEqual([["tax.js", "cart.js"]]);
  expect(asked[0].prompt).toMatch(/tax\.js.*Onus shortened.*\+ {2}return total \+ tax\(total\);/s);
});

test("small files are all shown while they fit, and the rest are counted", async () => {
  const shown = async (count) => {
    const notes = Array.from({ length: count }, (_, index) => [`notes/${index}.txt`, `note ${index}\n`]);
    const { asked } = await reviewWith(() => ({ answer: {} }), undefined, shop().write(Object.fromEntries(notes)));
    const leftOut = [...asked[0].prompt.matchAll(/Onus left out (\d+)/g)].map(([, files]) => Number(files));
    return [asked[0].prompt.match(/^\+note /gm).length, leftOut.reduce((a, b) => a + b, 0)];
  };
  expect(await shown(100)).toEqual([100, 0]);
  const [read, leftOut] = await shown(400);
  expect([read + leftOut, leftOut > 0]).toEqual([400, true]);
});

test("--language has the saved report's headings translated, and they stay text", async () => {
  const { json } = await reviewWith(
    ({ body }) => {
      const asked = body.tools.at(-1).function.parameters.properties.headings.properties;
      const headings = Object.fromEntries(Object.keys(asked).map((heading) => [heading, ""]));
      return { answer: { headings: { ...headings, "Reading order": "읽는 순서\n# <b>" } } };
    },
    ["--effort", "medium", "--language", "Korean", "--gate", "security"],
  );
  expect(
    readFileSync(json.report, "utf8")
      .match(/^##? .*/gm)
      .slice(1),
  ).toEqual(["## 읽는 순서 \\# \\<b\\>", "## Notes"]);
});

test("a walkthrough that fails leaves the verdict and the exit code alone", async () => {
  const { json, exitCode, report } = await reviewWith(() => ({ status: 400, message: "No guide today" }));
  expect([exitCode, json.status, json.verdict]).toEqual([0, "complete", "ship"]);
  expect(json.notes.join()).toContain("No guide today");
  expect(report.title).toBe("Walkthrough");
});

test.each([
  ["at low effort", () => undefined, ["--effort", "low"]],
  ["with no model", undefined, []],
])("%s nothing is asked, and the report still gives the reading order", async (_, reply, flags) => {
  const { report, asked } = await reviewWith(reply, flags);
  expect(asked).toEqual([]);
  expect(report.blocks.find(({ kind }) => kind === "table").rows).toEqual([
    ["tax.js", "added", "+3 −0"],
    ["cart.js", "modified", "+2 −1"],
  ]);
});
