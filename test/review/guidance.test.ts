import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onus } from "../support/cli.ts";
import { claim } from "../support/model.ts";
import { makeRepository } from "../support/repository.ts";
import { brokenMean, DIVISION, findsTheBug, isLineReader, MEAN, reviewer } from "../support/review.ts";
import { scratchFolder } from "../support/scratch.ts";

const manifest = (...rules) => JSON.stringify({ version: 1, label: "Example", rules });
const configured = (files) => makeRepository({ ...files, "mean.mjs": MEAN }).write({ "mean.mjs": `${MEAN}// more\n` });

test("rules and the manifest reach the readers in order, however the files were saved; low effort skips them", async () => {
  const repo = configured({
    ".onus/review-rules.md": "\ufeffRULE-ONE\r\n",
    ".github/copilot-instructions.md": "RULE-TWO\n",
    "copilot-instructions.md": "SHADOWED\n",
    "agents.md":
      "# Agents\r\nUNRELATED\r\n## code review\r\nRULE-THREE\r\n```\r\n# a comment\r\n```\r\n### Detail\r\nRULE-FOUR\r\n## Building\r\nUNRELATED\r\n",
    ".qwen/review-context.json": `\ufeff${manifest(
      {
        paths: ["*.mjs"],
        domains: ["statistics"],
        unverifiedDimensions: ["Windows was not run"],
        requiredAgents: ["3b"],
      },
      { paths: ["**/mean.???"], relatedPaths: ["lib/**"] },
      { paths: ["*.MJS"], domains: ["UNRELATED"] },
    )}`,
  });
  const outside = join(scratchFolder(), "secret");
  writeFileSync(outside, "## Code Review\nUNRELATED\n");
  symlinkSync(outside, join(repo.root, "CLAUDE.md"));
  const model = await reviewer();
  const { json } = await model.review(repo.root);
  expect(model.requests[0].shared).toMatch(
    /RULE-ONE[\s\S]*RULE-TWO[\s\S]*RULE-THREE[\s\S]*RULE-FOUR[\s\S]*Domains: statistics\nRelated paths: lib/,
  );
  expect(model.requests[0].shared).not.toMatch(/SHADOWED|UNRELATED|\r|\ufeff/);
  expect(model.requests.some(({ lens }) => lens.startsWith("# Your procedure\nAbstraction."))).toBe(true);
  expect(json.notes.join()).toContain("Windows was not run");
  await model.review(repo.root, ["--effort", "low"]);
  expect(model.requests.at(-1).shared).not.toMatch(/RULE-ONE|statistics/);
});

test.each([
  [
    ".onus/review-context.json",
    manifest({ paths: ["a", "a"] }),
    /review-context.json is not valid[\s\S]*"a" is listed twice/,
  ],
  [".onus/review-context.json", '{"version": 1,}', /not strict JSON/],
  [".onus/config.yaml", "gate: [build]", /config.yaml is not valid[\s\S]*"gate"/],
  [".onus/config.yaml", "gates: [", /config.yaml is not valid YAML/],
])("a bad %s is refused with its cause", async (path, content, message) => {
  const { exitCode, stderr } = await onus(configured({ [path]: content }).root, ["review"]);
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(message)]);
});

test("a repository can set gates but never the model; the user's settings can", async () => {
  const model = await reviewer();
  const settings = `Model: openai-compatible/scripted\r\nbaseUrl: ${model.url}\r\n`;
  const repo = configured({ ".onus/config.yaml": `${settings}trust: true\ngates: [Security]\n` });
  const { json } = await onus(repo.root, ["review", "--json"]);
  expect([json.model, json.gates, model.requests]).toEqual([null, ["security"], []]);
  expect(json.notes.join()).toContain("cannot set model, baseUrl, trust");

  const home = scratchFolder();
  writeFileSync(join(home, "config.yaml"), `\ufeff${settings}effort: High\nreverseAuditRounds: 1\nlanguage: Korean\n`);
  const own = await onus(repo.root, ["review", "--json"], { env: { ONUS_HOME: home } });
  expect(own.json).toMatchObject({
    effort: "high",
    verdict: "ship",
    event: "comment",
    audit: { rounds: 1, end: "cap" },
  });
  expect(model.requests[0].shared).toContain("Write your prose in Korean");
});

test("a dismissal takes effect at once, survives moved lines and new words, and can be shared", async () => {
  const repo = brokenMean();
  const [{ id }] = (await (await reviewer(findsTheBug)).review(repo.root)).json.findings;
  const decide = (...args) => onus(repo.root, ["decide", id, ...args, "--json"]);
  expect((await decide("dismiss", "--share")).stderr).toContain("--reason");
  expect((await decide("dismiss")).json.verdict).toBe("ship");
  expect((await decide("reopen")).json.verdict).toBe("block");
  await decide("dismiss", "--share", "--reason", "Empty lists: never passed");
  expect((await onus(repo.root, ["show", "--fail-on", "block"])).stdout).toMatch(
    /Dismissed \(1\)[\s\S]*never passed[\s\S]*SHIP/,
  );

  const colleague = makeRepository({ "mean.mjs": MEAN, ".onus/dismissed.yaml": repo.read(".onus/dismissed.yaml") });
  colleague.write({ "mean.mjs": `// moved\n// down\n${repo.read("mean.mjs")}` });
  const wider = claim("mean.mjs", `const sum = list.reduce((a, b) => a + b, 0);\n${DIVISION}`, {
    summary: "Other words.",
  });
  const model = await reviewer((seen) => (isLineReader(seen) ? { findings: [wider] } : undefined));
  expect((await model.review(colleague.root)).json).toMatchObject({
    verdict: "ship",
    findings: [{ id, status: "dismissed" }],
  });
  expect(model.requests.map(({ role }) => role)).not.toContain("verifier");
});

test("a dismissed suggestion does not hide a critical on the same line", async () => {
  const repo = brokenMean();
  const [{ id }] = (await (await reviewer((seen) => findsTheBug(seen, { severity: "suggestion" }))).review(repo.root))
    .json.findings;
  await onus(repo.root, ["decide", id, "dismiss"]);
  expect((await (await reviewer(findsTheBug)).review(repo.root)).json.verdict).toBe("block");
});
