import type { CiFailure, CiSignal } from "../../core/ci.ts";
import { count } from "../../core/text.ts";
import type { CheckResult } from "../check.ts";

type Facts = NonNullable<CheckResult["facts"]>;

const MOST_JOBS = 8;
const MOST_A_FILE = 5;
const MOST_ELSEWHERE = 5;

/**
 * Every finder hears which jobs fail; a failure in a changed file goes to that file's readers. The jobs of a matrix
 * repeat each other, so a failure is told once, under the first job that does not fail on the base.
 */
export function ciFacts(signals: CiSignal[]): Facts {
  const newFirst = signals.toSorted((a, b) => Number(a.failsOnBase ?? 0.5) - Number(b.failsOnBase ?? 0.5));
  const facts: Facts = newFirst.slice(0, MOST_JOBS).map((signal) => ({ text: describeJob(signal) }));
  if (signals.length > MOST_JOBS)
    facts.push({ text: `CI also fails in ${count(signals.length - MOST_JOBS, "more job")}.` });
  const told = new Map<string | undefined, Set<string>>();
  for (const { job, failsOnBase, failures } of newFirst) {
    for (const failure of failures) {
      if (failure.kind === "frame" && !failure.inChange) continue;
      const path = failure.inChange ? failure.path : undefined;
      const texts = told.get(path) ?? new Set();
      const text = describeFailure(failure);
      if (texts.has(text) || texts.size >= (path ? MOST_A_FILE : MOST_ELSEWHERE)) continue;
      told.set(path, texts.add(text));
      facts.push({ path, text: `CI job "${job}"${failsOnBase ? " (red on the base too)" : ""}: ${text}` });
    }
  }
  return facts;
}

function describeJob({ job, state, failsOnBase }: CiSignal): string {
  const base =
    failsOnBase === null ? "; it did not run on the base" : ` and ${failsOnBase ? "fails" : "passes"} on the base`;
  const log = {
    parsed: "",
    "nothing-recognised": " No failure was recognised in its log.",
    "logs-not-available": " Its log is not available.",
  }[state];
  return `CI job "${job}" fails at the head${base}.${log}`;
}

function describeFailure({ kind, test, path, line, message }: CiFailure): string {
  const place = path ? ` ${kind === "frame" ? "through" : "at"} ${path}${line ? `:${line}` : ""}` : "";
  return `${test ? `test "${test}" fails` : "error"}${place}: ${message}`;
}
