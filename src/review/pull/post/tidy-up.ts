import { count } from "../../../core/text.ts";
import { type Forge, ForgeError } from "../../../forge/forge.ts";
import { postedLedgers, unfixedFindings } from "../history.ts";
import type { PostedEvent } from "./event.ts";
import { readCommentKey } from "./inline-comments.ts";
import type { Materials } from "./materials.ts";

/**
 * After a post: resolves the threads of fixed findings, and lifts our earlier request for changes.
 * The review has landed by now, so a failure here is only noted. The next post tries again.
 */
export async function tidyUp(forge: Forge, { review, pull, conversation, rounds }: Materials, { event }: PostedEvent) {
  const { number } = pull.ref;
  const notes: string[] = [];
  const noteFailure = (what: string) => (error: unknown) => {
    if (!(error instanceof ForgeError)) throw error;
    notes.push(`${what}: ${error.message}`);
  };

  const fixed = new Set(rounds.flatMap((round) => round.fixed));
  for (const { id } of unfixedFindings(rounds)) fixed.delete(id);
  const threads = conversation.threads.filter(
    (thread) => !thread.resolved && fixed.has(readCommentKey(thread)?.finding ?? ""),
  );
  let resolvedThreads = 0;
  const resolveAll = async () => {
    for (const { id } of threads) {
      if (!forge.resolveThread)
        throw new ForgeError("forbidden", `Onus cannot resolve threads on ${forge.traits.name}.`);
      await forge.resolveThread(number, id);
      resolvedThreads++;
    }
  };
  await resolveAll().catch((error) =>
    noteFailure(`Left open ${count(threads.length - resolvedThreads, "fixed thread")}`)(error),
  );

  // What keeps an approval back, such as the author's own ruling, keeps the block in place too.
  const cleared = review.verdict === "ship" && review.withheldApproval.length === 0 && pull.head === review.head;
  if (
    cleared &&
    event === "comment" &&
    postedLedgers(conversation).some((ledger) => ledger.event === "request-changes")
  ) {
    await forge
      .withdrawBlock?.(number, `Nothing blocks at ${review.head.slice(0, 7)}.`)
      .catch(noteFailure("The earlier request for changes still stands"));
  }
  return { resolvedThreads, notes };
}
