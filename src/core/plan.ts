import type { ChangedFile } from "./change.ts";

const SMALL = { source: 500, total: 3200 };
const TINY = { source: 100, total: 400 };
const HUGE_EFFECTIVE_LINES = 3000;

/** Everything that scales with a change's size. Size never removes a dimension. */
export interface Plan {
  sourceLines: number;
  totalLines: number;
  /** Every lens reads the whole diff; else it is read in chunks. */
  small: boolean;
  /** So small that related lenses share a task. */
  tiny: boolean;
  huge: boolean;
  angles: number;
  sweep: boolean;
  specialists: number;
  toolBudget: number;
}

function changedLineCount(files: ChangedFile[]): number {
  return files.reduce((sum, { added, deleted }) => sum + added + deleted, 0);
}

/** `files` are those that have to be read. */
export function planFor(files: ChangedFile[]): Plan {
  const totalLines = changedLineCount(files);
  const sourceLines = changedLineCount(files.filter(({ kind }) => kind === "source"));
  const effective = Math.max(sourceLines, totalLines / 8);
  const huge = effective >= HUGE_EFFECTIVE_LINES;
  return {
    sourceLines,
    totalLines,
    small: sourceLines <= SMALL.source && totalLines <= SMALL.total,
    tiny: sourceLines <= TINY.source && totalLines <= TINY.total,
    huge,
    angles: Math.min(6, 3 + Math.floor(effective / 60)),
    sweep: effective >= 25,
    specialists: sourceLines >= 80 && !huge ? 2 : 0,
    toolBudget: Math.min(60, 30 + Math.floor(effective / 20)),
  };
}

export function auditRoundCap(plan: Plan, userGaveDeadline: boolean, setting = Infinity): number {
  return Math.min(setting, plan.small ? 10 : plan.huge && userGaveDeadline ? 3 : 5);
}

export function isHeavilyRewritten({ kind, status, oldLength, newLength, added, deleted }: ChangedFile): boolean {
  if (kind !== "source" || status === "deleted") return false;
  return (oldLength >= 300 && added >= 0.4 * newLength && added > 0) || added + deleted >= 800;
}
