import type { CiSignal } from "../core/ci.ts";
import { groupBy } from "../core/collections.ts";
import { type DependencyDiff, describeDependency } from "../core/dependency.ts";
import { count, listSome } from "../core/text.ts";

const MOST_TRANSITIVE_NAMES = 8;
const MOST_FAILURES_A_JOB = 10;

/** Only the first row names the subject. */
function under(subject: string, texts: string[]): string[][] {
  return texts.map((text, index) => [index === 0 ? subject : "", text]);
}

/** A row for each direct change or warning. The rest can run to hundreds, so it is summed up by action. */
export function dependencyRows({ path, changes, error }: DependencyDiff): string[][] {
  if (error) return [[path, `Unknown: ${error}`]];
  const groups = groupBy(changes, ({ direct, warnings }) => direct || warnings.length > 0);
  const notable = (groups.get(true) ?? []).map(
    (change) => `${change.warnings.length > 0 ? "Warning: " : ""}${describeDependency(change)}`,
  );
  const rest = [...groupBy(groups.get(false) ?? [], ({ action }) => action)].map(([action, group]) => {
    const names = group.map(({ name, from, to }) => `${name} ${[from, to].filter(Boolean).join(" → ")}`);
    return `${count(group.length, "transitive package")} ${action}: ${listSome(names, MOST_TRANSITIVE_NAMES)}`;
  });
  return under(path, [...notable, ...rest]);
}

/** A row for each failure, with the changed lines that its stack passes through. */
export function ciRows({ job, state, failsOnBase, failures, omitted = 0 }: CiSignal): string[][] {
  const texts: string[] = [];
  for (const { kind, test, path, line, message, inChange } of failures) {
    const place = path && `${path}${line ? `:${line}` : ""}`;
    if (kind !== "frame") texts.push([test, place, message].filter(Boolean).join(" · "));
    else if (inChange) texts.push(`${texts.pop()} · through ${place}`);
  }
  const shown = texts.slice(0, MOST_FAILURES_A_JOB);
  const more = omitted + texts.length - shown.length;
  if (more > 0) shown.push(`… and ${count(more, "more failure")}`);
  if (state === "logs-not-available") shown.push("Logs not available");
  if (state === "nothing-recognised") shown.push("No failure was recognised in its log");
  const base = failsOnBase === null ? "" : ` (${failsOnBase ? "fails on the base too" : "passes on the base"})`;
  return under(job + base, shown);
}
