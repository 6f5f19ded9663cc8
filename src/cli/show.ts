import type { Command } from "commander";
import { UserError } from "../core/errors.ts";
import { oneLine } from "../report/layout.ts";
import { disposition, shortCommit } from "../report/wording.ts";
import { openAnyWorkspace } from "../review/pull/workspace.ts";
import type { Database } from "../store/database.ts";
import { findRecord, loadReview } from "../store/reviews.ts";
import { listRuns } from "../store/runs.ts";
import { addReportFlags, type ReportFlags } from "./options.ts";
import { print, printJson } from "./output.ts";
import { printReview } from "./print-review.ts";

const LISTED = 50;

export function define(command: Command): void {
  command.argument("[id]", "a review's id (default: the latest)").option("--list", `list the last ${LISTED} reviews`);
  addReportFlags(command).action(async (id: string | undefined, flags: ReportFlags & { list?: boolean }) => {
    const { db } = await openAnyWorkspace(process.cwd());
    if (flags.list) return list(db, flags.json || flags.format === "json");
    const review = loadReview(db, id?.toLowerCase());
    if (flags.failOn && review.effort === "low")
      throw new UserError("--fail-on needs a verdict, and low effort gives none. Review with --effort medium.");
    printReview(review, flags);
  });
}

function list(db: Database, json: boolean): void {
  const reviews = listRuns(db, { limit: LISTED }).map(({ id, target, head, state, createdAt }) => {
    const review = state !== "running" && findRecord(db, id) ? loadReview(db, id) : undefined;
    return {
      id,
      target,
      head,
      state,
      startedAt: new Date(createdAt).toISOString(),
      verdict: review?.verdict ?? null,
      disposition: review ? disposition(review) : state,
    };
  });
  if (json) printJson({ reviews });
  else if (reviews.length === 0) print("This repository has no review yet. Run `onus review`.");
  else
    for (const each of reviews)
      print(
        `${each.id}  ${each.startedAt.slice(0, 16).replace("T", " ")}  ${shortCommit(each.head)}  ${oneLine(each.target)} — ${each.disposition}`,
      );
}
