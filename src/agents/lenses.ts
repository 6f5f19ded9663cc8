import { MODEL_AXES, type ModelAxis } from "../core/axis.ts";
import abstraction from "./briefs/lenses/abstraction.md?raw";
import attacker from "./briefs/lenses/attacker.md?raw";
import audit from "./briefs/lenses/audit.md?raw";
import chunk from "./briefs/lenses/chunk.md?raw";
import consistency from "./briefs/lenses/consistency.md?raw";
import crossFile from "./briefs/lenses/cross-file.md?raw";
import filePaths from "./briefs/lenses/file-paths.md?raw";
import fileResults from "./briefs/lenses/file-results.md?raw";
import fileState from "./briefs/lenses/file-state.md?raw";
import issue from "./briefs/lenses/issue.md?raw";
import lines from "./briefs/lenses/lines.md?raw";
import maintainer from "./briefs/lenses/maintainer.md?raw";
import matrix from "./briefs/lenses/matrix.md?raw";
import onCall from "./briefs/lenses/on-call.md?raw";
import performance from "./briefs/lenses/performance.md?raw";
import removed from "./briefs/lenses/removed.md?raw";
import reuse from "./briefs/lenses/reuse.md?raw";
import security from "./briefs/lenses/security.md?raw";
import specialist from "./briefs/lenses/specialist.md?raw";
import tests from "./briefs/lenses/tests.md?raw";
import traps from "./briefs/lenses/traps.md?raw";
import wrappers from "./briefs/lenses/wrappers.md?raw";

export interface Lens {
  id: string;
  title: string;
  brief: string;
  /** The axes that are partial if it does not finish. */
  axes: readonly ModelAxis[];
  /** Owes a receipt for every hunk, not only every file. */
  ownsLines?: boolean;
  highOnly?: boolean;
  /** On a tiny change, the lenses of one crew share a task. */
  crew?: string;
}

const CORRECTNESS = ["correctness"] as const;

/** Each reads all of a small change. */
export const DIFF_LENSES: Lens[] = [
  { id: "0", title: "issue fidelity", brief: issue, axes: CORRECTNESS },
  { id: "1a", title: "lines", brief: lines, axes: MODEL_AXES, ownsLines: true, crew: "lines" },
  { id: "1b", title: "removed behaviour", brief: removed, axes: CORRECTNESS, crew: "reach" },
  { id: "1c", title: "cross-file", brief: crossFile, axes: CORRECTNESS, crew: "reach" },
  { id: "1d", title: "language traps", brief: traps, axes: CORRECTNESS, highOnly: true, crew: "lines" },
  { id: "1e", title: "wrappers", brief: wrappers, axes: CORRECTNESS, highOnly: true, crew: "reach" },
  { id: "2", title: "security", brief: security, axes: ["security"], crew: "abuse" },
  { id: "3a", title: "reuse", brief: reuse, axes: CORRECTNESS, crew: "upkeep" },
  { id: "3b", title: "abstraction", brief: abstraction, axes: CORRECTNESS, crew: "upkeep" },
  { id: "3c", title: "consistency", brief: consistency, axes: CORRECTNESS, crew: "upkeep" },
  { id: "4", title: "performance", brief: performance, axes: CORRECTNESS, crew: "abuse" },
  { id: "5", title: "tests", brief: tests, axes: ["test-gap"], crew: "upkeep" },
  { id: "6a", title: "attacker", brief: attacker, axes: ["security"], highOnly: true, crew: "abuse" },
  { id: "6b", title: "on call", brief: onCall, axes: CORRECTNESS, highOnly: true, crew: "field" },
  { id: "6c", title: "maintainer", brief: maintainer, axes: CORRECTNESS, highOnly: true, crew: "field" },
];

export const CHUNK_LENS: Lens = {
  id: "chunk",
  title: "all dimensions",
  brief: chunk,
  axes: MODEL_AXES,
  ownsLines: true,
};
export const MATRIX_LENS: Lens = { id: "test-matrix", title: "test matrix", brief: matrix, axes: ["test-gap"] };
export const AUDIT_LENS: Lens = { id: "audit", title: "reverse audit", brief: audit, axes: CORRECTNESS };

export const WHOLE_FILE_LENSES: Lens[] = [
  { id: "file-state", title: "state and timers", brief: fileState, axes: CORRECTNESS },
  { id: "file-results", title: "counters and errors", brief: fileResults, axes: CORRECTNESS },
  { id: "file-paths", title: "options and exits", brief: filePaths, axes: CORRECTNESS },
];

export function specialistLens(domain: string, index: number): Lens {
  return { id: `8${"ab"[index]}`, title: domain, brief: `${specialist}Domain: ${domain}.\n`, axes: CORRECTNESS };
}

/** One task that follows several procedures in turn. */
export function combineLenses(lenses: Lens[]): Lens {
  if (lenses.length === 1) return lenses[0] as Lens;
  return {
    id: lenses.map(({ id }) => id).join("+"),
    title: lenses.map(({ title }) => title).join(", "),
    brief: `Make a separate pass for each of these.\n${lenses.map(({ brief }, index) => `${index + 1}. ${brief}`).join("")}`,
    axes: [...new Set(lenses.flatMap(({ axes }) => axes))],
    ownsLines: lenses.some(({ ownsLines }) => ownsLines),
  };
}
