import { UserError } from "../../core/errors.ts";
import { count } from "../../core/text.ts";
import { fixFindings } from "../../review/fix/fix.ts";
import { locateRun } from "../locate.ts";
import type { Handlers } from "../studio.ts";
import { launch } from "./runs.ts";

export const fixHandlers = {
  async fix({ ids, ...named }, studio) {
    const { clone, run } = await locateRun(studio, named);
    const review = await launch(studio, (hooks) => fixFindings(clone, run.id, { ...hooks, findings: ids })).ended;
    if (review.status === "waiting")
      throw new UserError(`Your coding agent made this review. Have it run \`onus fix ${run.id}\`.`);
    const findings = review.findings.filter(({ id, outcome }) => outcome && (ids?.includes(id) ?? true));
    const left = findings.filter(({ outcome }) => outcome !== "fixed");
    const summary = [
      `Fixed ${findings.length - left.length} of ${count(findings.length, "finding")} in the working tree.`,
      ...left.map(({ shortSummary, outcomeReason }) => `${shortSummary}: ${outcomeReason}`),
      ...review.errors,
    ];
    return { summary: summary.join("\n"), findings };
  },
} satisfies Partial<Handlers>;
