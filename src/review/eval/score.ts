import { addUsage, NO_USAGE, type Usage } from "../../core/review.ts";
import type { Case } from "./cases.ts";
import type { ContestantName, Performance } from "./contestants.ts";
import { FATES, type Fate, isReported, type Remark } from "./remarks.ts";

export interface Score {
  case: string;
  contestant: ContestantName;
  /** For each known bug: how it was reported, or the stage that lost it. */
  defects: { path: string; found: boolean; fate: Fate | "find" | "unread" }[];
  comments: number;
  criticals: number;
  proven: number;
  usage: Usage;
  seconds: number;
}

export interface Totals {
  contestant: ContestantName;
  cases: number;
  defects: number;
  found: number;
  foundAsCritical: number;
  foundAndProven: number;
  comments: number;
  criticals: number;
  proven: number;
  controls: number;
  /** The labels are not exhaustive: each of these is false only when shown to be. */
  criticalsOnControls: number;
  usage: Usage;
  seconds: number;
}

export function score(
  { id, defects }: Case,
  contestant: ContestantName,
  { remarks, unread, usage, seconds }: Performance,
  matches: Remark[][],
): Score {
  const tally = (...fates: Fate[]) => remarks.filter(({ fate }) => fates.includes(fate)).length;
  return {
    case: id,
    contestant,
    defects: defects.map(({ path }, index) => {
      const furthest = FATES.find((fate) => matches[index]?.some((remark) => remark.fate === fate));
      const fate = furthest ?? (unread.includes(path) ? "unread" : "find");
      return { path, found: isReported(fate), fate };
    }),
    comments: tally("proven", "critical", "minor"),
    criticals: tally("proven", "critical"),
    proven: tally("proven"),
    usage,
    seconds,
  };
}

export function total(contestant: ContestantName, all: Score[]): Totals {
  const scores = all.filter((each) => each.contestant === contestant);
  const defects = scores.flatMap((each) => each.defects);
  const controls = scores.filter((each) => each.defects.length === 0);
  const sum = (key: "comments" | "criticals" | "proven" | "seconds", among = scores) =>
    among.reduce((so, each) => so + each[key], 0);
  return {
    contestant,
    cases: scores.length,
    defects: defects.length,
    found: defects.filter(({ found }) => found).length,
    foundAsCritical: defects.filter(({ fate }) => fate === "proven" || fate === "critical").length,
    foundAndProven: defects.filter(({ fate }) => fate === "proven").length,
    comments: sum("comments"),
    criticals: sum("criticals"),
    proven: sum("proven"),
    controls: controls.length,
    criticalsOnControls: sum("criticals", controls),
    usage: scores.reduce((usage, each) => addUsage(usage, each.usage), NO_USAGE),
    seconds: Math.round(sum("seconds")),
  };
}
