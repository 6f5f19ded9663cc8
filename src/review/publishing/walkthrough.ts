import { z } from "zod";
import walkthroughBrief from "../../agents/briefs/walkthrough.md?raw";
import type { Task } from "../../agents/task.ts";
import { promptRoom, taskTokens } from "../../agents/task-size.ts";
import type { ChangedFile } from "../../core/change.ts";
import { diffTokens } from "../../core/chunks.ts";
import type { Cohort } from "../../core/cohort.ts";
import { DiagramDraft } from "../../core/diagram.ts";
import { UserError } from "../../core/errors.ts";
import type { ReviewRecord } from "../../core/review.ts";
import { count, estimateTokens } from "../../core/text.ts";
import { HEADINGS } from "../../report/headings.ts";
import { diffText } from "../find/diff-text.ts";
import { authorsWords, languageSection, section, within } from "../find/preface.ts";
import type { Run } from "../run.ts";
import { addReviewDiagram, CohortSummary, setCohortSummary } from "./publish.ts";

const MOST_COHORTS = 12;
/** A walkthrough needs the drift of a change, not every line. */
const MOST_TOKENS = 12_000;
const LEAST_TOKENS = 500;
const LEAST_FILE_TOKENS = 200;

const Walkthrough = z.object({
  summary: CohortSummary.optional().describe("The whole change"),
  cohorts: z
    .array(z.object({ key: z.string(), summary: CohortSummary.optional(), diagram: DiagramDraft.optional() }))
    .optional(),
});

const TranslatedWalkthrough = Walkthrough.extend({
  headings: z
    .object(Object.fromEntries(HEADINGS.map((heading) => [heading, z.string().max(80)])))
    .optional()
    .describe("The report's section headings, translated into the language of your prose"),
});
type Answer = z.infer<typeof TranslatedWalkthrough>;

/** One task that explains the change to its reader. However it ends, the verdict stays as it is. */
export async function writeWalkthrough(run: Run, record: ReviewRecord): Promise<void> {
  const nothingRead = run.usage().requests === 0 || run.subject.scope?.length === 0;
  if (run.options.effort === "low" || nothingRead || record.errors.length > 0) return;
  const task = await walkthroughTask(run, record.cohorts.slice(0, MOST_COHORTS));
  if (!task) return;
  run.emit({ kind: "stage", stage: "walkthrough" });
  const [result] = await run.ask([task]);
  if (result?.kind !== "answered") {
    record.notes.push(
      `There is no written walkthrough: ${result?.kind === "failed" ? result.error.replace(/\.$/, "") : "the budget ran out"}.`,
    );
    return;
  }
  record.summary = result.answer.summary;
  record.headings = result.answer.headings;
  for (const { key, summary, diagram } of result.answer.cohorts ?? []) {
    try {
      if (summary) setCohortSummary(run, key, summary);
      if (diagram) await addReviewDiagram(run, key, diagram);
    } catch (error) {
      // An unknown cohort or a loose arrow is not worth another request.
      if (!(error instanceof UserError)) throw error;
    }
  }
}

async function walkthroughTask(run: Run, cohorts: Cohort[]): Promise<Task<Answer> | undefined> {
  const task = {
    name: "walkthrough",
    role: "guide",
    title: "write the walkthrough",
    system: walkthroughBrief,
    shared: "",
    lens: `${languageSection(run)}Write the walkthrough.`,
    tools: [],
    toolBudget: 0,
    schema: run.options.language ? TranslatedWalkthrough : Walkthrough,
  };
  let room = Math.min(promptRoom(await run.contextWindow()) - taskTokens(task), MOST_TOKENS);
  if (room < LEAST_TOKENS) return undefined;

  const intent = authorsWords(run, room / 10);
  room -= estimateTokens(intent + cohorts.map(({ key }) => section(`Cohort ${key}`, " ")).join(""));
  const files = new Map(
    run.subject.change.files.map((file) => [file.path, file.exempt ? { ...file, hunks: [] } : file]),
  );
  const members = cohorts.map((cohort) => cohort.files.flatMap((path) => files.get(path) ?? []));
  const parts = shareRoom(members, room, cohortText);
  return {
    ...task,
    shared: intent + cohorts.map(({ key }, index) => section(`Cohort ${key}`, parts[index] ?? "")).join(""),
  };
}

function excerpt(file: ChangedFile[], tokens: number): string {
  return within(tokens, diffText(file));
}

/** As many files as can each get a useful share: source before the rest, and the most changed first. */
function cohortText(files: ChangedFile[], tokens: number): string {
  const isSource = ({ kind }: ChangedFile) => Number(kind === "source");
  let needed = 0;
  const shown = files
    .toSorted((a, b) => isSource(b) - isSource(a) || b.added + b.deleted - a.added - a.deleted)
    .map((file) => [file])
    .filter((file, index) => {
      needed += Math.min(diffTokens(file), LEAST_FILE_TOKENS);
      return index === 0 || needed <= tokens;
    });
  const rest = shown.length < files.length ? `\n[Onus left out ${count(files.length - shown.length, "file")}]` : "";
  return shareRoom(shown, tokens - estimateTokens(rest), excerpt).join("\n") + rest;
}

/** Short diffs go first, and leave what they do not use to the long ones. */
function shareRoom(groups: ChangedFile[][], room: number, show: typeof excerpt): string[] {
  const parts = groups.map((files) => ({ files, size: diffTokens(files), text: "" }));
  for (const [index, part] of parts.toSorted((a, b) => a.size - b.size).entries()) {
    part.text = show(part.files, Math.floor(room / (parts.length - index)));
    room -= estimateTokens(part.text);
  }
  return parts.map(({ text }) => text);
}
