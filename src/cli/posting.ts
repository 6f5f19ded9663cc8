import { createInterface } from "node:readline/promises";
import type { Review } from "../core/review.ts";
import { count, printable } from "../core/text.ts";
import { isPostable } from "../review/pull/post/distribute.ts";
import { type PostOutcome, postReview } from "../review/pull/post/post.ts";
import { openAnyWorkspace } from "../review/pull/workspace.ts";
import { loadReview } from "../store/reviews.ts";
import { printError, printNote } from "./output.ts";

const EVENT_NAMES = { approve: "an approval", comment: "a comment", "request-changes": "a request for changes" };

export async function confirmOnTerminal(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return /^y(es)?$/i.test((await terminal.question(`${printable(question)} [y/N] `)).trim());
  } finally {
    terminal.close();
  }
}

export function describePost({ state, url, event, downgrade, payload, resolvedThreads }: PostOutcome): string {
  const what = `${EVENT_NAMES[event]} with ${count(payload.comments.length, "inline comment")}`;
  const sentences = [
    {
      posted: `Posted ${what}.`,
      "dry-run": `Would post ${what}.`,
      "already-posted": "Already posted, so nothing is added.",
    }[state],
    downgrade && `It is only a comment, because ${downgrade}.`,
    resolvedThreads > 0 && `Resolved ${count(resolvedThreads, "thread")}.`,
    url,
  ];
  return printable(sentences.filter(Boolean).join(" "));
}

/** `--comment`. A failure is printed and not thrown, because the review is still to be shown. */
export async function postAfterReview(
  review: Review,
  signal: AbortSignal,
): Promise<{ review: Review; failed: boolean }> {
  if (!review.verdict || signal.aborted) return { review, failed: false };
  if (review.status === "failed" && !review.findings.some(isPostable)) {
    printNote("Nothing is posted: the review failed before it confirmed anything.");
    return { review, failed: true };
  }
  try {
    const workspace = await openAnyWorkspace(process.cwd());
    const outcome = await postReview(workspace, review.id, { confirm: confirmOnTerminal, signal });
    for (const line of [...outcome.notes, describePost(outcome)]) printNote(line);
    // Posting reads the rulings again, which may have changed the verdict.
    const { usage, seconds, notes } = review;
    return { review: { ...loadReview(workspace.db, review.id), usage, seconds, notes }, failed: false };
  } catch (error) {
    printError(error);
    return { review, failed: true };
  }
}
