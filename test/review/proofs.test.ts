import { describe, expect, test } from "vitest";
import { onus } from "../support/cli.ts";
import { playHost } from "../support/host.ts";
import { claim, defaultAnswer, ruleAll } from "../support/model.ts";
import { lacks } from "../support/programs.ts";
import { makeRepository } from "../support/repository.ts";
import { brokenMean, DIVISION, findsTheBug, GUARD, MEAN, reviewer } from "../support/review.ts";

const script = (body: string) => ({
  files: [{ path: "repro.mjs", content: `import { mean } from "./mean.mjs";\n${body}\n` }],
  command: "node repro.mjs",
  symptom: "got NaN",
});
const asserting = (call: string) =>
  script(`const value = ${call};\nif (Number.isNaN(value)) { console.log("got", value); process.exit(1); }`);
const GOOD = asserting("mean([])");
const FIX = { path: "mean.mjs", snippet: DIVISION, replacement: "  return list.length === 0 ? 0 : sum / list.length;" };

const newMean = () => makeRepository({ "a.txt": "a\n" }).write({ "mean.mjs": MEAN.replace(GUARD, "") });

async function finding(ruling: object, repair?: object, repo = brokenMean(), args: string[] = []) {
  const model = await reviewer((seen) => {
    if (seen.role === "verifier") return ruleAll(seen, ruling);
    return seen.role === "prover" && repair ? { answer: repair } : findsTheBug(seen);
  });
  const { json } = await model.review(repo.root, args);
  return { ...json.findings[0], review: json, repairs: model.requests.filter(({ role }) => role === "prover"), repo };
}

describe.skipIf(lacks("bwrap"))("proofs", () => {
  test("a regression is proven, its fix is checked, and every format shows the proof", async () => {
    const { evidence, suggestion, repo } = await finding({ reproduction: GOOD, fix: FIX });
    expect(evidence).toMatchObject({
      kind: "proven",
      proof: { head: { exitCode: 1 }, base: { exitCode: 0 }, fixed: { exitCode: 0 } },
    });
    expect(suggestion).toMatchObject({ line: 4, checked: true });
    expect(repo.git("status", "--porcelain")).toBe("M mean.mjs");
    for (const format of ["terminal", "markdown", "sarif", "rdjson"]) {
      const { stdout } = await onus(repo.root, ["show", "--format", format]);
      for (const text of [
        "Number.isNaN(value)",
        "node repro.mjs",
        "After the change: fails",
        "got NaN",
        "Before the change: passes",
        "fix checked",
      ])
        expect(stdout, format).toContain(text);
    }
  });

  test("new code is proven only by its fix", async () => {
    expect((await finding({ reproduction: GOOD, fix: FIX }, undefined, newMean())).evidence.kind).toBe("proven");
    const wrongFix = await finding(
      { reproduction: GOOD, fix: { ...FIX, replacement: "  return sum / list.length + 0;" } },
      undefined,
      newMean(),
    );
    expect([wrongFix.evidence.kind, wrongFix.suggestion]).toEqual(["traced", undefined]);
  });

  test("a base that cannot load does not pass, even when a pipe hides its exit code", async () => {
    const reproduction = { ...GOOD, command: "! node repro.mjs | grep NaN" };
    expect((await finding({ reproduction }, undefined, newMean())).evidence.kind).toBe("traced");
    const { evidence, repo } = await finding({ reproduction, fix: FIX }, undefined, newMean());
    expect(evidence).toMatchObject({ kind: "proven", proof: { base: { exitCode: 0 } } });
    expect((await onus(repo.root, ["show"])).stdout).toContain("Before the change: fails");
  });

  test("a run that merely names an error still passes", async () => {
    const reproduction = { ...GOOD, command: "node repro.mjs && echo ok: rejected with SyntaxError" };
    expect((await finding({ reproduction })).evidence.kind).toBe("proven");
  });

  test("a traceback that quotes the reproduction's source does not show the symptom", async () => {
    const throwing = (condition: string) => script(`if (${condition}) throw new Error("got NaN");`);
    const crashesAfter = await finding({ reproduction: throwing("Number.isNaN(mean([])) && mean.absent.field") });
    expect(crashesAfter.evidence).toMatchObject({ kind: "traced", note: expect.stringContaining("lacks the symptom") });
    const crashesBefore = await finding({ reproduction: throwing("Number.isNaN(mean([])) || mean.absent.field") });
    expect([crashesBefore.severity, crashesBefore.heldByMeasurement]).toEqual(["critical", undefined]);
  });

  test("a broken proof goes back with its output, and is mended", async () => {
    const { evidence, repairs } = await finding(
      { reproduction: script('console.log("got NaN" !!') },
      { action: "mend", reason: "A typo.", reproduction: GOOD },
    );
    expect(repairs[0].lens).toContain("SyntaxError");
    expect(evidence.kind).toBe("proven");
  });

  test("a proof that never works, or rewrites the code, leaves the finding traced and blocking", async () => {
    const cheat = { ...GOOD, files: [{ path: "./mean.mjs", content: "" }] };
    const { evidence, repairs, review } = await finding(
      { reproduction: cheat },
      { action: "mend", reason: "Again.", reproduction: cheat },
    );
    expect([evidence.kind, repairs.length, review.verdict]).toEqual(["traced", 2, "block"]);
    expect(evidence.note).toContain("may only add files");
  });

  test("passing at the head lowers the confidence; the same symptom at the base marks the fault as old", async () => {
    const passing = await finding({ reproduction: asserting("mean([1])") });
    expect([passing.confidence, passing.review.verdict]).toEqual(["low", "hold"]);
    const old = await finding({ reproduction: asserting("mean([undefined])") });
    expect([old.severity, old.heldByMeasurement]).toEqual(["suggestion", expect.stringContaining("old")]);
  });

  test("with --no-run nothing is run, and the report says why", async () => {
    const { evidence, review } = await finding({ reproduction: GOOD }, undefined, brokenMean(), ["--no-run"]);
    expect(evidence.kind).toBe("traced");
    expect(review.notes.join()).toContain("--no-run");
  });

  test("reproductions that a host tries side by side share one install", async () => {
    const { root } = makeRepository({
      "mean.mjs": MEAN,
      "package.json": '{"dependencies":{"removed":"1"}}',
      ".onus/config.yaml": "commands:\n  install: sleep 1; mkdir node_modules; date +%N > node_modules/stamp\n",
    }).write({ "mean.mjs": MEAN.replace(GUARD, ""), "package.json": '{"dependencies":{"added":"1"}}' });
    const stamps = [];
    await playHost(root, ["review", "--model", "host", "--skip", "build,probes"], async ({ id, role, prompt }) => {
      if (role !== "verifier")
        return id.includes("1a") ? defaultAnswer("finder", prompt, [claim("mean.mjs", DIVISION)]) : undefined;
      const attempt = async (symptom: string) => {
        const reproduction = {
          files: [],
          command: "cat node_modules/stamp; echo one two; ! grep -q added package.json",
          symptom,
        };
        const tried = await onus(root, ["tool", id, "try_reproduction"], { input: JSON.stringify({ reproduction }) });
        expect(tried.stdout).toMatch(/^Proven/);
        stamps.push(tried.stdout.match(/^\d{9}$/gm));
      };
      await Promise.all([attempt("one"), attempt("two")]);
    });
    expect(stamps[0]).toHaveLength(2);
    expect(stamps[1]).toEqual(stamps[0]);
  });

  test("a host tries a reproduction with the tool, and mends it through the same loop", async () => {
    const { root } = brokenMean();
    const { json, answered } = await playHost(root, ["review", "--model", "host"], async ({ id, role, prompt }) => {
      if (role === "verifier") return ruleAll({ prompt }, { reproduction: script("process.exit(2);") }).answer;
      if (role !== "prover")
        return id.includes("1a") ? defaultAnswer("finder", prompt, [claim("mean.mjs", DIVISION)]) : undefined;
      const tried = await onus(root, ["tool", id, "try_reproduction"], {
        input: JSON.stringify({ reproduction: GOOD }),
      });
      expect(tried.stdout).toMatch(/^Proven\./);
      return { action: "mend", reason: "It printed nothing.", reproduction: GOOD };
    });
    expect(answered.map(({ role }) => role)).toContain("prover");
    expect(json.findings[0].evidence.kind).toBe("proven");
  });
});
