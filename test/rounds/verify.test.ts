import { afterAll, expect, test, vi } from "vitest";
import { readRound } from "../../src/review/round/read-round.ts";
import { Round } from "../../src/rounds/round.ts";
import { listRuns } from "../../src/store/runs.ts";
import { openWorkspace } from "../../src/store/workspace.ts";
import { onus } from "../support/cli.ts";
import { startGitHub } from "../support/github.ts";
import { playHost } from "../support/host.ts";
import { claim, claimsIn, ruleAll, startModel } from "../support/model.ts";
import { lacks } from "../support/programs.ts";
import { scratchFolder } from "../support/scratch.ts";
import * as say from "./fixtures.ts";
import { CODEX, COPILOT, GEMINI, RABBIT } from "./fixtures.ts";

const price = (sign: string) =>
  `exports.price = (amount, discount = { value: 0 }) =>\n  amount ${sign} discount.value;\n`;
const github = await startGitHub({ "price.js": price("-") });
afterAll(() => github.close());
const { env } = github;
for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);

/** By default from outside any clone. */
const verify = ({ url }, model?, cwd = scratchFolder()) =>
  readRound(cwd, {
    pull: url,
    verify: true,
    model: model && "openai-compatible/scripted",
    baseUrl: model?.url,
  });

function pullWith(...titles: string[]) {
  const pull = github.openPull({ files: { "price.js": price("+") } });
  const comments = titles.map((title) => ({ path: "price.js", line: 2, body: say.codexFinding(title) }));
  pull.review(CODEX, { body: say.codexReview(pull.head), comments });
  return pull;
}

const outcomes = ({ verification }) =>
  verification.claims.map(({ outcome, title, sources }) => `${outcome}: ${title} (${sources.length})`);

test.skipIf(lacks("bwrap"))(
  "open findings are merged, proven, refuted or left to a person; nothing is posted or paid for twice",
  async () => {
    const pull = pullWith("Subtract the discount", "Made-up quote", "Already handled");
    pull.lineComments.at(-1).resolved = true;
    pull.review(COPILOT, { body: say.copilotSuppressed });
    pull.review(RABBIT, { body: say.rabbitReview });
    pull.review(GEMINI, { body: say.geminiReview, comments: [{ path: "price.js", line: 1, body: "Name it better" }] });
    const reproduction = {
      files: [
        {
          path: "proof.js",
          content: 'require("assert").equal(require("./price.js").price(5, { value: 1 }), 4, "too dear");',
        },
      ],
      command: "node proof.js",
      symptom: "too dear",
    };
    const reject = (quote: string) => ({
      ruling: "rejected",
      contradiction: { ground: "code", path: "price.js", quote },
    });
    const model = await startModel(({ prompt, role }) => {
      if (role !== "verifier") return undefined;
      const claims = claimsIn(prompt);
      const rulings = {
        "Subtract the discount": { reproduction },
        "The discount is added.": {
          ruling: "duplicate",
          duplicateOf: claims.find(({ summary }) => summary.startsWith("Subtract")).id,
        },
        "A missing rate crashes.": reject("exports.price = (amount, discount = { value: 0 }) =>"),
        "Made-up quote": reject("if (!discount) return amount;"),
      };
      return {
        answer: {
          rulings: claims.map(({ id, summary }) => ({
            id,
            ruling: "confirmed",
            trace: "Traced.",
            ...rulings[summary],
          })),
        },
      };
    });
    const clone = github.clone();
    const result = await verify(pull, model, clone.root);
    expect(outcomes(result)).toEqual([
      "proven: Subtract the discount (2)",
      "confirmed: Name it better (1)",
      "needs-person: Made-up quote (1)",
      "needs-person: Reword this. (1)",
      "needs-person: Drop this. (1)",
      "needs-person: Rounds twice. (1)",
      "refuted: A missing rate crashes. (1)",
    ]);
    const { claims } = Round.parse(result).verification;
    expect(claims[0].finding.evidence.proof).toMatchObject({ head: { exitCode: 1 }, base: { exitCode: 0 } });
    expect(claims.at(-1).contradiction).toMatchObject({ path: "price.js", line: 1 });

    const again = await onus(clone.root, ["round", pull.url, "--verify", ...model.flags]);
    expect(again.stdout).toMatch(
      /Proven \(1\)[\s\S]*raised by Codex, Copilot[\s\S]*Refuted \(1\)[\s\S]*│ exports\.price/,
    );
    expect([again.exitCode, model.requests.length, github.writes, clone.git("status", "--porcelain")]).toEqual([
      3,
      1,
      [],
      "",
    ]);
    expect(listRuns((await openWorkspace(clone.root)).db, {})).toEqual([]);
    model.close();
  },
);

test("outside a clone, many claims are merged by the model; a failing model is exit 1, and none is refused", async () => {
  const pull = pullWith(...Array.from({ length: 9 }, (_, index) => `Claim ${index}`));
  let broken = true;
  const model = await startModel((seen) => {
    if (seen.role === "merger") return { answer: { groups: [claimsIn(seen.prompt).map(({ id }) => id)] } };
    return broken ? { status: 400 } : ruleAll(seen);
  });
  await expect(verify(pull)).rejects.toThrow("needs a model");
  const failed = await onus(scratchFolder(), ["round", pull.url, "--verify", "--json", ...model.flags]);
  expect([failed.exitCode, outcomes(failed.json)]).toEqual([1, ["needs-person: Claim 0 (9)"]]);
  broken = false;
  expect(outcomes(await verify(pull, model))).toEqual(["confirmed: Claim 0 (9)"]);
  model.close();
});

test("a host answers the verifier's task", async () => {
  const pull = pullWith("Subtract the discount");
  const result = await playHost(
    github.clone().root,
    ["round", String(pull.number), "--verify", "--no-run", "--model", "host"],
    undefined,
    env,
  );
  expect([result.answered.map(({ role }) => role), outcomes(result.json)]).toEqual([
    ["verifier"],
    ["confirmed: Subtract the discount (1)"],
  ]);
});

test("a review that Onus posted is read from its ledger, and is not verified again", async () => {
  const pull = pullWith();
  const model = await startModel(({ role }) =>
    role === "finder" ? { findings: [claim("price.js", "amount + discount.value;")] } : undefined,
  );
  await onus(scratchFolder(), ["review", pull.url, "--comment", ...model.flags]);
  const { bots, verification } = await verify(pull, model);
  expect(bots.at(-1)).toMatchObject({ login: "onus", state: "findings", findings: [{ path: "price.js", line: 2 }] });
  expect(verification.claims).toEqual([]);
  model.close();
});
