import finderBrief from "../../agents/briefs/finder.md?raw";
import type { Task } from "../../agents/task.ts";
import { chunkFiles, diffTokens } from "../../core/chunks.ts";
import type { Finding } from "../../core/finding.ts";
import type { ReviewRecord } from "../../core/review.ts";
import { allOrWaiting } from "../ask.ts";
import { withoutRepeats } from "../pull/reconcile.ts";
import { recordFailure } from "../record.ts";
import type { Run } from "../run.ts";
import { FinderAnswer } from "./answer.ts";
import { anchorProblems, toCandidates } from "./claims.ts";
import type { Reading, Scope } from "./reading.ts";
import { receiptProblems } from "./receipts.ts";
import type { Assignment } from "./roster.ts";
import { scopeText } from "./scope-text.ts";

/** How often a scope is halved when the model's server says that it is too long. */
const MAX_HALVINGS = 4;

export interface Outcome extends Assignment {
  end: "answered" | "failed" | "cut";
  claims: FinderAnswer["findings"];
  error?: string;
}

const texts = new WeakMap<Scope, Promise<string>>();

export async function readerTask(
  run: Run,
  reading: Reading,
  { name, role, lens, scope }: Assignment,
): Promise<Task<FinderAnswer>> {
  const shared = texts.get(scope) ?? scopeText(run, reading, scope);
  texts.set(scope, shared);
  return {
    name: `${name}/${scope.name}`,
    role,
    title: scope.name === "all" ? lens.title : `${lens.title} (${scope.name})`,
    system: finderBrief,
    shared: await shared,
    lens: `# Your procedure\n${lens.brief}Give a receipt for every ${lens.ownsLines ? "hunk" : "file"}.`,
    tools: reading.tools,
    toolBudget: reading.plan.toolBudget,
    schema: FinderAnswer,
    check: async ({ receipts, findings }) => [
      ...receiptProblems(scope.files, receipts, lens.ownsLines ?? false),
      ...(await anchorProblems(reading.locator, scope, findings)),
    ],
  };
}

/** Has each assignment read. Findings of a reader whose receipts were false are kept; its scope still counts as unread. */
export async function read(
  run: Run,
  record: ReviewRecord,
  reading: Reading,
  assignments: Assignment[],
): Promise<{ outcomes: Outcome[]; candidates: Finding[] }> {
  const outcomes = await ask(run, reading, assignments, 0);
  const candidates: Finding[] = [];
  for (const { scope, lens, claims, error } of outcomes) {
    if (error) recordFailure(record, error);
    candidates.push(...(await toCandidates(record, reading, scope, lens.id, claims)));
  }
  return { outcomes, candidates: withoutRepeats(record, candidates, run.subject.scope) };
}

async function ask(run: Run, reading: Reading, assignments: Assignment[], halvings: number): Promise<Outcome[]> {
  const tasks: Task<FinderAnswer>[] = [];
  // In turn, so that a large change never has hundreds of git processes building its packs.
  for (const assignment of assignments) tasks.push(await readerTask(run, reading, assignment));
  const results = await run.ask(tasks);
  const outcomes = results.map(async (result, index): Promise<Outcome[]> => {
    const assignment = assignments[index] as Assignment;
    if (result.kind === "answered") return [{ ...assignment, end: "answered", claims: result.answer.findings }];
    if (result.kind === "cut") return [{ ...assignment, end: "cut", claims: [] }];
    const halves = result.tooLong && halvings < MAX_HALVINGS ? halve(assignment.scope) : [];
    if (halves.length > 1)
      return ask(
        run,
        reading,
        halves.map((scope) => ({ ...assignment, scope })),
        halvings + 1,
      );
    return [{ ...assignment, end: "failed", claims: result.rejected?.findings ?? [], error: result.error }];
  });
  return (await allOrWaiting(outcomes)).flat();
}

function halve({ name, files }: Scope): Scope[] {
  const { chunks, oversized } = chunkFiles([files], { lines: Infinity, tokens: Math.ceil(diffTokens(files) * 0.6) });
  return oversized.length > 0 ? [] : chunks.map((part, index) => ({ name: `${name}.${index + 1}`, files: part }));
}
