import type { AxisEvidence } from "../../core/axis.ts";
import { Snapshot } from "../../core/snapshot.ts";
import { count } from "../../core/text.ts";
import type { Comparison, FailedRender } from "./compare.ts";
import type { Problem } from "./renderer.ts";

const MOST_NAMED = 3;

/** How far the rendering got. What the snapshots and their decisions add is folded in by the verdict. */
export function visualEvidence({ snapshots, failures }: Comparison, problems: Problem[]): AxisEvidence {
  const rendered = snapshots.length > 0;
  // A story that was broken already is no reason to hold a change, as long as others were compared.
  const broken = failures.filter(({ old }) => !old || !rendered);
  const oldBreaks = rendered ? failures.filter(({ old }) => old) : [];
  const gaps: Problem[] = [...problems];
  if (broken.length > 0)
    gaps.push({ reason: describe(broken, "failed"), remedy: "Mend the stories that do not render, and review again." });
  const binding = gaps.filter(({ advisory }) => !advisory);
  const tally = Snapshot.shape.status.options.flatMap((status) => {
    const number = snapshots.filter((snapshot) => snapshot.status === status).length;
    return number > 0 ? `${number} ${status}` : [];
  });
  const notes = [
    tally.join(", "),
    ...gaps.map(({ reason }) => reason),
    oldBreaks.length > 0 && describe(oldBreaks, "failed on the base too"),
  ];
  const note = [...new Set(notes)].filter(Boolean).join("; ");
  const remedy = [...new Set((binding.length > 0 ? binding : gaps).map((gap) => gap.remedy))].join(" ");
  const axis = "visual";
  if (binding.length > 0) return { axis, state: rendered ? "partial" : "unavailable", note, remedy };
  if (rendered) return { axis, state: oldBreaks.length > 0 ? "warn" : "pass", note };
  if (gaps.length > 0) return { axis, state: "unavailable", note, remedy, advisory: true };
  return { axis, state: "not-applicable" };
}

function describe(failures: FailedRender[], outcome: string): string {
  const named = failures.slice(0, MOST_NAMED).map(({ name, error }) => `${name} (${error})`);
  return `${count(failures.length, "render")} ${outcome}: ${named.join(", ")}${failures.length > MOST_NAMED ? ", …" : ""}`;
}
