import { posix } from "node:path";
import { z } from "zod";
import type { Tool } from "../../agents/task.ts";
import { findSnippet } from "../../core/anchors.ts";
import type { Suggestion } from "../../core/finding.ts";
import { applyEdits, suggestedEdit } from "../../core/line-edit.ts";
import { type ProofRun, Reproduction } from "../../core/proof.ts";
import { outcomeOf, passes } from "../../core/proof-outcome.ts";
import { fenced, fingerprint } from "../../core/text.ts";
import { refusalToRun } from "../../sandbox/permission.ts";
import type { Reading } from "../find/reading.ts";
import type { Run } from "../run.ts";

export const Fix = z.object({
  path: z.string(),
  snippet: z.string().describe("Whole adjacent lines after the change, copied exactly; unique in the file"),
  replacement: z.string().describe("The lines to put in their place, with their indentation"),
});
export type Fix = z.infer<typeof Fix>;

/** What running a reproduction showed. Only `proven` is evidence for the finding. */
export interface Trial {
  outcome: "proven" | "passes-at-head" | "old" | "broken" | "not-run";
  explanation: string;
  head?: ProofRun;
  base?: ProofRun;
  fixed?: ProofRun;
}

/** Undefined when a model's commands may not be run here. */
export async function proofEnvironment(run: Run): Promise<string | undefined> {
  const described = await run.journal.step("proof-environment", async () => {
    if (await whyNoProofs(run)) return null;
    return (await import("../../checks/proofs/describe-environment.ts")).describeProofEnvironment(run);
  });
  return described ?? undefined;
}

export async function whyNoProofs(run: Run): Promise<string | undefined> {
  if (run.subject.light) return "only the diff was at hand";
  const refusal = await refusalToRun(run, "model");
  return refusal && `${refusal.reason.replace(/\.$/, "")}. ${refusal.remedy}`;
}

/** A suggestion is offered only if it applies: its snippet is whole lines, at one place. */
export async function toSuggestion(
  { locator }: Reading,
  { path, snippet, replacement }: Fix,
): Promise<Suggestion | undefined> {
  const lines = await locator.lines(path, "new");
  const squeeze = (text: string) => text.replace(/\s+/g, "");
  const text = ({ line, endLine }: { line: number; endLine: number }) => lines.slice(line - 1, endLine).join("\n");
  const [range, ...others] = findSnippet(lines, snippet).filter((found) => squeeze(text(found)) === squeeze(snippet));
  const edited = replacement.replaceAll("\r\n", "\n").replace(/\n$/, "");
  return range && others.length === 0 && edited !== text(range)
    ? { path, ...range, replacement: edited, checked: false }
    : undefined;
}

/** Runs a reproduction at the head, at the base, and with the suggested fix. The same trial is never run twice. */
export function tryReproduction(run: Run, reproduction: Reproduction, suggestion?: Suggestion): Promise<Trial> {
  const { files, command, symptom } = reproduction;
  return run.journal.step(`trial/${fingerprint([files, command, symptom, suggestion], 16)}`, () =>
    conduct(run, reproduction, suggestion),
  );
}

async function conduct(run: Run, reproduction: Reproduction, suggestion?: Suggestion): Promise<Trial> {
  const { base: baseCommit, head: headCommit, whole } = run.subject.change;
  const existing = await run.trees.head.entries();
  const overwritten = reproduction.files.find(({ path }) => existing.has(posix.normalize(path)));
  if (overwritten)
    return { outcome: "broken", explanation: `${overwritten.path} exists already; a reproduction may only add files.` };

  const { runReproduction } = await import("../../checks/proofs/run-reproduction.ts");
  const attempt = await runReproduction(run, { commit: headCommit, reproduction });
  if (!attempt.ran)
    return { outcome: "not-run", explanation: `${attempt.reason.replace(/\.$/, "")}. ${attempt.remedy}` };
  const head = attempt.run;
  const atHead = outcomeOf(head, reproduction);
  if (atHead === "passes")
    return { outcome: "passes-at-head", explanation: "It passes after the change, so it shows no bug.", head };
  if (atHead === "fails-to-load")
    return {
      outcome: "broken",
      explanation:
        "It fails with a syntax, import or build error. If a TypeScript type error (not a missing module) is the bug, put its code in the symptom, and cause no error with another code.",
      head,
    };
  if (atHead === "fails-otherwise") {
    const explanation =
      head.exitCode === null
        ? "It was stopped at its limit before it showed the symptom. What it compiled is kept: send a changed command that runs less."
        : "It fails after the change, but the output lacks the symptom. A quoted line of its own source does not count.";
    return { outcome: "broken", explanation, head };
  }

  const runAt = async (commit: string, edits?: { path: string; content: Buffer }[]) => {
    const result = await runReproduction(run, { commit, reproduction, edits });
    return result.ran ? result.run : undefined;
  };
  const base = whole ? undefined : await runAt(baseCommit);
  const atBase = base && outcomeOf(base, reproduction);
  if (atBase === "shows-symptom")
    return { outcome: "old", explanation: "It shows the same symptom before the change.", head, base };
  const source = suggestion && (await run.trees.head.bytes(suggestion.path));
  const fixed = source
    ? await runAt(headCommit, [{ path: suggestion.path, content: applyEdits(source, [suggestedEdit(suggestion)]) }])
    : undefined;
  if (atBase === "passes")
    return { outcome: "proven", explanation: "It fails after the change and passes before it.", head, base, fixed };
  if (fixed && passes(fixed))
    return { outcome: "proven", explanation: "It fails after the change and passes with the fix.", head, base, fixed };
  const withFix = fixed ? "it fails with the fix too" : "no fix that applies was given";
  return {
    outcome: "broken",
    explanation: `It shows the symptom, but does not pass before the change, and ${withFix}.`,
    head,
    base,
    fixed,
  };
}

export function describeTrial({ outcome, explanation, head, base, fixed }: Trial): string {
  const runs = Object.entries({ "After the change": head, "Before the change": base, "With the fix": fixed });
  const outputs = runs.flatMap(([label, result]) =>
    result
      ? [
          `${label} (${result.exitCode === null ? "stopped at its limit" : `exit ${result.exitCode}`}):\n${fenced(result.output)}`,
        ]
      : [],
  );
  return [`${outcome === "proven" ? "Proven" : "Not proven"}. ${explanation}`, ...outputs].join("\n");
}

const TrialInput = z.object({ reproduction: Reproduction, fix: Fix.optional() });

export function reproductionTool(run: Run, reading: Reading): Tool<z.infer<typeof TrialInput>> {
  return {
    name: "try_reproduction",
    description: "Run a reproduction in the sandbox: after the change, before it, and with the fix.",
    input: TrialInput,
    async run({ reproduction, fix }) {
      const suggestion = fix && (await toSuggestion(reading, fix));
      const warning =
        fix && !suggestion
          ? "The fix does not apply: its snippet must be whole lines that occur once in the file.\n"
          : "";
      return warning + describeTrial(await tryReproduction(run, reproduction, suggestion));
    },
  };
}
