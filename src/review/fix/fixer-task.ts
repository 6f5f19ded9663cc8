import { posix } from "node:path";
import { z } from "zod";
import fixerBrief from "../../agents/briefs/fixer.md?raw";
import type { Task } from "../../agents/task.ts";
import type { Finding } from "../../core/finding.ts";
import { conflict, type LineEdit, narrowedEdit, suggestedEdit } from "../../core/line-edit.ts";
import { fingerprint, shorten, splitLines } from "../../core/text.ts";
import { section, within } from "../find/preface.ts";
import type { Reading } from "../find/reading.ts";
import type { Run } from "../run.ts";
import { claimContext } from "../verify/claim-context.ts";
import { Fix, toSuggestion } from "../verify/trial.ts";
import { describeClaim } from "../verify/verifier-task.ts";
import { whyNotEditable } from "./working-tree.ts";

const MAX_EDITS = 100;
const MAX_OUTPUT_LENGTH = 1500;

const FixerAnswer = z.object({
  outcomes: z.array(
    z.object({
      id: z.string(),
      outcome: z.enum(["fixed", "skipped", "no_change_needed"]),
      reason: z.string().trim().min(1).describe("One sentence for the author: what you changed, or why nothing"),
      edits: z.array(Fix).max(MAX_EDITS).default([]),
    }),
  ),
});
export type FixerAnswer = z.infer<typeof FixerAnswer>;

/** An edit of the head's lines, or what is wrong with the model's. */
async function toEdit(run: Run, reading: Reading, fix: Fix): Promise<LineEdit | string> {
  const path = posix.normalize(fix.path);
  const refusal = await whyNotEditable(run.repo.root, path);
  if (refusal) return refusal;
  const entry = (await run.trees.head.entries()).get(path);
  if (!entry && fix.snippet === "") return { path, line: 1, endLine: 0, lines: splitLines(fix.replacement) };
  if (!entry) return `${path} does not exist. To add it, give an empty snippet.`;
  const suggestion = await toSuggestion(reading, { ...fix, path });
  if (!suggestion)
    return `In ${path}, ${JSON.stringify(shorten(fix.snippet, 60))} must be whole lines, occur once, and differ from its replacement.`;
  const before = (await reading.locator.lines(path, "new")).slice(suggestion.line - 1, suggestion.endLine);
  return narrowedEdit(suggestedEdit(suggestion), before);
}

export async function toEdits(
  run: Run,
  reading: Reading,
  fixes: Fix[],
): Promise<{ edits: LineEdit[]; problems: string[] }> {
  const edits: LineEdit[] = [];
  const problems: string[] = [];
  for (const fix of fixes) {
    const edit = await toEdit(run, reading, fix);
    if (typeof edit === "string") problems.push(edit);
    else if (edits.some((other) => conflict(other, edit)))
      problems.push(`Two edits overlap in ${edit.path}. Merge them.`);
    else edits.push(edit);
  }
  return { edits, problems };
}

function describeEvidence({ id, evidence, suggestion }: Finding): string {
  return JSON.stringify({
    id,
    trace: "trace" in evidence ? evidence.trace : undefined,
    proposedFix: suggestion,
    output: evidence.kind === "measured" && evidence.output ? shorten(evidence.output, MAX_OUTPUT_LENGTH) : undefined,
    reproduction: evidence.kind === "proven" ? evidence.proof.reproduction : undefined,
  });
}

export async function fixerTask(run: Run, reading: Reading, findings: Finding[]): Promise<Task<FixerAnswer>> {
  const ids = findings.map(({ id }) => id);
  return {
    name: `fix/${fingerprint(ids, 6)}`,
    role: "fixer",
    title: `fix ${findings.length === 1 ? findings[0]?.shortSummary : `${findings.length} findings`}`,
    system: fixerBrief,
    shared: reading.preface + (await claimContext(run, reading, findings)),
    lens: [
      section("Claims", findings.map(describeClaim).join("\n")),
      section("Evidence", within(reading.extrasRoom / 2, findings.map(describeEvidence).join("\n"))),
      "Give an outcome for every claim.",
    ].join(""),
    tools: reading.tools,
    toolBudget: reading.plan.toolBudget,
    schema: FixerAnswer,
    async check({ outcomes }) {
      const problems = outcomes.flatMap(({ id }) => (ids.includes(id) ? [] : `${id} is not one of the claims.`));
      for (const id of ids) {
        const [own, ...more] = outcomes.filter((outcome) => outcome.id === id);
        if (!own || more.length > 0) problems.push(`Give exactly one outcome for ${id}.`);
        else if ((own.outcome === "fixed") !== own.edits.length > 0)
          problems.push(`${id}: \`fixed\` needs edits, and no other outcome may have any.`);
        else problems.push(...(await toEdits(run, reading, own.edits)).problems.map((problem) => `${id}: ${problem}`));
      }
      return problems;
    },
  };
}
