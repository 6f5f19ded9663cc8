import type { Check } from "../check.ts";
import { ciFacts } from "./facts.ts";
import { pathLocator } from "./locate.ts";
import { LONGEST_LOG } from "./log-lines.ts";
import { ciSignal } from "./signal.ts";

export const checkCi: Check = async ({ subject, trees, cohorts }) => {
  const jobs = subject.pull?.failingJobs ?? [];
  if (jobs.length === 0) return {};
  const changed = subject.change.files.map(({ path }) => path);
  const change = {
    locate: pathLocator(subject.light ? changed : (await trees.head.entries()).keys()),
    cohorts: new Map<string, string | undefined>(changed.map((path) => [path, undefined])),
  };
  for (const { key, files } of cohorts) for (const path of files) change.cohorts.set(path, key);
  const ci = jobs.map((job) => ciSignal(job, change));
  const notes = jobs
    .filter(({ log }) => log && log.length > LONGEST_LOG)
    .map(({ name }) => `Only the last ${LONGEST_LOG / 2 ** 20} MB of the log of CI job "${name}" were read.`);
  return { ci, notes, facts: ciFacts(ci) };
};
