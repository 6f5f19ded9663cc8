import type { TaskResult } from "../../agents/task.ts";
import { formatLocation } from "../../core/finding.ts";
import type { Review } from "../../core/review.ts";
import type { Journal } from "../../store/journal.ts";
import { TASK_PREFIX } from "../ask.ts";
import { FinderAnswer } from "../find/answer.ts";

/** From how far a bug got to how early it was lost. */
export const FATES = ["proven", "critical", "minor", "proof", "verify", "anchor", "merge"] as const;
export type Fate = (typeof FATES)[number];

export function isReported(fate: string): boolean {
  return fate === "proven" || fate === "critical" || fate === "minor";
}

/** Something that was said of a change, and what became of it. */
export interface Remark {
  at: string;
  text: string;
  fate: Fate;
}

/** Everything that any stage of a review said. A reader's raw claim counts as lost in merging unless a later remark matches too. */
export function reviewRemarks({ findings, discarded, effort }: Review, journal: Journal): Remark[] {
  const reported = findings.map(
    ({ severity, confidence, evidence, heldByMeasurement, locations, summary, failureScenario }): Remark => {
      const doubted = confidence === "low" && effort !== "low";
      const byProof = heldByMeasurement || ("note" in evidence && /reproduction|withdrew/.test(evidence.note ?? ""));
      const weight = severity !== "critical" ? "minor" : evidence.kind === "proven" ? "proven" : "critical";
      return {
        at: locations.map(formatLocation).join(", "),
        text: `${summary} ${failureScenario}`,
        fate: doubted ? (byProof ? "proof" : "verify") : weight,
      };
    },
  );
  const thrownOut = discarded.map(
    ({ locations, summary, stage }): Remark => ({
      at: locations.map(formatLocation).join(", "),
      text: summary,
      fate: stage === "round" ? "merge" : stage,
    }),
  );
  const said = new Set([...findings, ...discarded].map(({ summary }) => summary));
  const raw = journal
    .list<TaskResult<unknown>>(TASK_PREFIX)
    .flatMap(({ result }) =>
      result.kind === "answered" ? (FinderAnswer.safeParse(result.answer).data?.findings ?? []) : [],
    )
    .filter(({ summary }) => !said.has(summary))
    .map(
      ({ locations, summary, scenario }): Remark => ({
        at: locations[0]?.path ?? "",
        text: `${summary} ${scenario}`,
        fate: "merge",
      }),
    );
  return [...reported, ...thrownOut, ...raw];
}
