import { z } from "zod";
import judgeBrief from "../../agents/briefs/judge.md?raw";
import type { Task } from "../../agents/task.ts";
import { UserError } from "../../core/errors.ts";
import { compareText, fingerprint } from "../../core/text.ts";
import { section } from "../find/preface.ts";
import type { Run } from "../run.ts";
import type { Defect } from "./cases.ts";
import type { Remark } from "./remarks.ts";

const Matches = z.object({ matches: z.array(z.int()).describe("The numbers of the comments that report the bug") });

interface Question {
  defect: Defect;
  remarks: Remark[];
}

const QUESTION_PREFIX = "judge-question/";

/** For each defect, the remarks that report it. The judge is not told who made a remark or what became of it. */
export async function judgeRemarks(run: Run, defects: Defect[], remarks: Remark[]): Promise<Remark[][]> {
  const sorted = remarks.toSorted((a, b) => compareText(a.text, b.text));
  const questions = defects.map((defect) => ({ defect, remarks: sorted }));
  for (const question of questions) run.journal.write(QUESTION_PREFIX + fingerprint([question]), question);
  return ask(run, questions);
}

/** The questions come from the cases file, so a replay finds them in the journal. */
export function replayJudge(run: Run): Promise<Remark[][]> {
  return ask(
    run,
    run.journal.list<Question>(QUESTION_PREFIX).map(({ result }) => result),
  );
}

async function ask(run: Run, questions: Question[]): Promise<Remark[][]> {
  if (questions.every(({ remarks }) => remarks.length === 0)) return questions.map(() => []);
  const tasks = questions.map(
    ({ defect, remarks }): Task<z.infer<typeof Matches>> => ({
      name: `judge/${fingerprint([defect, remarks.map(({ text }) => text)], 6)}`,
      role: "judge",
      title: "match comments to a known bug",
      system: judgeBrief,
      shared: section(
        "Comments",
        remarks.map(({ at, text }, index) => JSON.stringify({ number: index + 1, at, text })).join("\n"),
      ),
      lens: section("The known bug", `${defect.path}:${defect.startLine}-${defect.endLine}\n${defect.summary}`),
      tools: [],
      toolBudget: 0,
      schema: Matches,
      check: async ({ matches }) =>
        matches.filter((number) => !remarks[number - 1]).map((number) => `There is no comment ${number}.`),
    }),
  );
  return (await run.ask(tasks)).map((result, index) => {
    if (result.kind !== "answered")
      throw new UserError(
        `The judge gave no answer${result.kind === "failed" ? `: ${result.error}` : ""}. Run again to go on.`,
      );
    return result.answer.matches.flatMap((number) => questions[index]?.remarks[number - 1] ?? []);
  });
}
