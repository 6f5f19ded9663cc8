import { expect, test } from "vitest";
import { onus } from "../support/cli.ts";
import { claim, claimsIn, receiptsFor, ruleAll } from "../support/model.ts";
import { makeRepository } from "../support/repository.ts";
import {
  axisStates,
  brokenMean,
  DIVISION,
  findsTheBug,
  functions,
  GUARD,
  isLineReader,
  reviewer,
} from "../support/review.ts";

const finders = (model) =>
  model.requests.filter(({ role, lens }) => role === "finder" && !lens.includes("Reverse audit"));
const auditors = (model) => model.requests.filter(({ lens }) => lens.includes("Reverse audit"));
const added = (count) => makeRepository({ "a.txt": "a\n" }).write({ "many.mjs": functions(count) });

test("with no model the model axes are unavailable, and a key alone selects nothing", async () => {
  const { exitCode, stdout } = await onus(brokenMean().root, ["review", "--fail-on", "hold"], {
    env: { OPENAI_API_KEY: "unused" },
  });
  expect(exitCode).toBe(3);
  expect(stdout).toMatch(/correctness +unavailable[\s\S]*HOLD[\s\S]*Add one with --model/);
  expect(stdout).toMatch(/\nReview complete: local — Hold$/);
});

test("only high effort approves; every lens runs alone on one shared prefix, and the audit converges", async () => {
  const repo = added(30);
  const [medium, high] = [await reviewer(), await reviewer()];
  expect((await medium.review(repo.root)).json).toMatchObject({ verdict: "ship", event: "comment", effort: "medium" });
  expect([finders(medium).length, auditors(medium).length]).toEqual([9, 0]);

  const { json } = await high.review(repo.root, ["--effort", "HIGH"]);
  expect(json).toMatchObject({
    verdict: "ship",
    event: "approve",
    reasons: [],
    audit: { rounds: 2, end: "converged" },
  });
  expect(json.usage.requests).toBe(high.requests.length);
  expect([finders(high).length, auditors(high).length]).toEqual([13, 2]);
  const prefixes = [...finders(high), ...auditors(high)].map(({ body, shared }) =>
    JSON.stringify([body.tools, body.messages[0], shared]),
  );
  expect(new Set(prefixes).size).toBe(1);

  const again = await medium.review(repo.root, ["--gate", "security", "--comment"]);
  expect(again.json).toMatchObject({ effort: "high", verdict: "ship", event: "comment" });
  expect(again.stderr).toMatch(/--comment is ignored[\s\S]*Effort high, as last typed/);
});

test("a tiny change shares tasks among lenses and drops none", async () => {
  const model = await reviewer();
  await model.review(brokenMean().root, ["--effort", "high"]);
  expect(finders(model)).toHaveLength(5);
  const asked = finders(model)
    .map(({ lens }) => lens)
    .join();
  for (const lens of [
    "Lines.",
    "Removed behaviour.",
    "Cross-file.",
    "Language traps.",
    "Security.",
    "Reuse.",
    "Abstraction.",
    "Consistency.",
    "Performance.",
    "Tests.",
    "attacker",
    "on call",
    "maintainer",
  ]) {
    expect(asked).toContain(lens);
  }
});

test("low effort is one task, at most ten unverified findings and no verdict", async () => {
  const findings = Array.from({ length: 12 }, (_, index) =>
    claim("many.mjs", `return value + ${index};`, { summary: `s${index}`, scenario: `t${index}` }),
  );
  const model = await reviewer(() => ({ findings }));
  const { json, exitCode } = await model.review(added(12).root, ["--effort", "low"]);
  expect([exitCode, json.verdict, json.event, model.requests.length]).toEqual([0, null, null, 1]);
  expect(json.findings.map(({ evidence }) => evidence.kind)).toEqual(Array(10).fill("unverified"));
});

test("a large change is read in chunks that split no function, with whole-change and whole-file readers", async () => {
  const model = await reviewer();
  const { json } = await model.review(added(250).root, ["--effort", "high"]);
  const chunks = finders(model)
    .filter(isLineReader)
    .map(({ shared }) => shared.match(/^\+.*/gm));
  expect(chunks.map((lines) => lines.length).sort()).toEqual([200, 400, 400]);
  for (const lines of chunks) expect(lines[0]).toMatch(/^\+export function/);
  expect(new Set(chunks.flat().filter((line) => line.includes("export"))).size).toBe(250);
  const others = finders(model)
    .filter((seen) => !isLineReader(seen))
    .map(({ lens }) => /^(\w+-?\w*)/.exec(lens.split("\n")[1])[1]);
  expect(others.sort()).toEqual(["Behaviour-to", "Cross-file", "This", "This", "This"]);
  expect([auditors(model).length, json.event]).toEqual([6, "approve"]);
});

test("in a large change, removed behaviour is read chunk by chunk, wherever old source is altered", async () => {
  const model = await reviewer();
  const old = { "altered.mjs": functions(75, "a"), "gone.mjs": functions(75, "g"), "a.test.mjs": functions(75, "t") };
  const repo = makeRepository(old).write({
    "altered.mjs": old["altered.mjs"].replaceAll("+", "-"),
    "a.test.mjs": old["a.test.mjs"].replaceAll("+", "-"),
    "new.mjs": "export {};\n".repeat(300),
  });
  repo.git("rm", "gone.mjs");
  await model.review(repo.root, ["--effort", "medium"]);
  const scopes = finders(model)
    .filter(({ lens }) => lens.includes("Removed behaviour."))
    .map(({ shared }) => shared);
  const paths = scopes.map((shared) => [...shared.matchAll(/^## F\d+ (\S+)/gm)].map(([, path]) => path));
  expect(paths.sort()).toEqual([["altered.mjs"], ["gone.mjs"]]);
  const chunks = finders(model).filter(isLineReader);
  expect(chunks.map(({ shared }) => shared)).toEqual(expect.arrayContaining(scopes));
  expect(chunks).toHaveLength(4);
});

test("a confirmed critical blocks, duplicates merge, and a claim with no scenario is dropped", async () => {
  const model = await reviewer((seen) => {
    if (seen.role !== "finder") return undefined;
    return {
      findings: [claim("mean.mjs", DIVISION, { title: "T".repeat(90) }), claim("mean.mjs", GUARD, { scenario: " " })],
    };
  });
  const { json, exitCode, stderr } = await model.review(brokenMean().root, ["--fail-on", "request-changes"]);
  expect([exitCode, json.verdict, json.event, axisStates(json).correctness]).toEqual([
    3,
    "block",
    "request-changes",
    "fail",
  ]);
  expect(json.findings).toMatchObject([
    { confidence: "high", evidence: { kind: "traced" }, locations: [{ line: 4, side: "new" }] },
  ]);
  expect(json.findings[0].shortSummary).toHaveLength(60);
  expect(stderr).toMatch(/Review complete: local — Block$/);
});

test("a deleted line can be an anchor; a snippet that is nowhere is asked for again", async () => {
  const model = await reviewer((seen) =>
    isLineReader(seen)
      ? { findings: [claim("mean.mjs", seen.turn === 0 ? "no such line" : `-  ${GUARD}`)] }
      : undefined,
  );
  const { json } = await model.review(brokenMean().root);
  expect(json.findings[0].locations).toMatchObject([{ line: 2, side: "old" }]);
  expect(model.requests.find(({ turn }) => turn === 1).last).toContain("the snippet is not in");
});

test.each([
  ["no quote", undefined, "hold"],
  ["an invented quote", { ground: "code", path: "mean.mjs", quote: GUARD }, "hold"],
  ["a true quote", { ground: "code", path: "mean.mjs", quote: "list.reduce((a, b) => a + b, 0)" }, "ship"],
  [
    "a comment in the diff",
    { ground: "intended", path: "mean.mjs", quote: "Callers pass at least one number." },
    "ship",
  ],
])("rejecting a critical with %s", async (_, contradiction, verdict) => {
  const model = await reviewer((seen) =>
    seen.role === "verifier" ? ruleAll(seen, { ruling: "rejected", contradiction }) : findsTheBug(seen),
  );
  const { json } = await model.review(brokenMean().root, ["--no-run", "--gate", "correctness"]);
  expect(json.verdict).toBe(verdict);
  expect([json.findings.map(({ confidence }) => confidence), json.discarded.length]).toEqual(
    verdict === "hold" ? [["low"], 0] : [[], 1],
  );
});

test("verifiers take at most eight claims; one pattern in two places is one finding", async () => {
  const findings = Array.from({ length: 19 }, (_, index) =>
    claim("many.mjs", `return value + ${index};`, { summary: `s${index}`, scenario: `t${index}` }),
  );
  const model = await reviewer((seen) => {
    if (seen.role === "merger")
      return {
        answer: {
          groups: [
            claimsIn(seen.prompt)
              .slice(0, 2)
              .map(({ id }) => id),
          ],
        },
      };
    return isLineReader(seen) ? { findings } : undefined;
  });
  const { json } = await model.review(added(19).root, ["--no-run"]);
  expect(model.requests.filter(({ role }) => role === "verifier").map(({ prompt }) => claimsIn(prompt).length)).toEqual(
    [6, 6, 6],
  );
  expect(new Set(json.findings.map(({ id }) => id)).size).toBe(18);
  expect(json.findings[0].locations.map(({ line }) => line)).toEqual([2, 6]);
});

test("a missing receipt is asked for again, and then the scope is unread", async () => {
  const repo = makeRepository({ "many.mjs": functions(9) }).write({
    "many.mjs": functions(9).replace("+ 0", "- 0").replace("+ 8", "- 8"),
  });
  const model = await reviewer((seen) =>
    isLineReader(seen) ? { answer: { receipts: receiptsFor(seen.prompt).slice(0, 1), findings: [] } } : undefined,
  );
  const { json, exitCode } = await model.review(repo.root);
  expect(model.requests.filter(isLineReader).map(({ last }) => /No receipt for F1\.2/.test(last))).toEqual([
    false,
    true,
    true,
  ]);
  expect([exitCode, json.status, json.verdict, json.files[0].coverage, axisStates(json).correctness]).toEqual([
    1,
    "failed",
    "hold",
    "unread",
    "partial",
  ]);
});

test("what the audit finds is verified, and reaching the cap is only disclosed", async () => {
  let round = 0;
  const model = await reviewer(({ lens }) => {
    if (!lens.includes("Reverse audit")) return undefined;
    round++;
    return {
      findings: [
        claim("many.mjs", `return value + ${round};`, {
          severity: "suggestion",
          summary: `s${round}`,
          scenario: `t${round}`,
        }),
      ],
    };
  });
  const { json } = await model.review(added(12).root, ["--effort", "high"]);
  expect(json).toMatchObject({ verdict: "ship", event: "comment", audit: { rounds: 10, end: "cap" } });
  expect(json.findings.map(({ evidence }) => evidence.kind)).toEqual(Array(10).fill("traced"));
  expect(json.notes.join()).toContain("had not converged");
  expect(auditors(model)[1].lens).toContain("s1");
});

test("the token cap is kept, and what it cut holds the verdict", async () => {
  const repo = brokenMean();
  const model = await reviewer();
  const early = await model.review(repo.root, ["--effort", "high", "--max-tokens", "7000"]);
  expect([early.exitCode, early.json.verdict, early.json.files[0].coverage]).toEqual([0, "hold", "unread"]);
  expect(early.json.usage.inputTokens + early.json.usage.outputTokens).toBeLessThanOrEqual(7000);
  expect(early.json.reasons.join()).toContain("the budget ran out");

  const passed = await model.review(repo.root, [], {
    QWEN_REVIEW_DEADLINE_EPOCH: "1",
    ONUS_DEADLINE_RESERVE_SECONDS: "soon",
  });
  expect(passed.json).toMatchObject({ verdict: "hold", audit: { end: "budget" }, usage: { requests: 0 } });
  expect(passed.json.notes.join()).toContain('ONUS_DEADLINE_RESERVE_SECONDS is ignored: "soon"');
});
