import { UserError } from "../../../core/errors.ts";
import { fingerprint } from "../../../core/text.ts";
import type { ReviewDraft } from "../../../forge/forge.ts";
import type { Ledger } from "../../../forge/ledger.ts";
import { postedLedgers, roundOf } from "../history.ts";
import { type Distribution, distribute, isPostable } from "./distribute.ts";
import type { PostedEvent } from "./event.ts";
import { fitBody } from "./fit.ts";
import { inlineComments } from "./inline-comments.ts";
import type { Materials } from "./materials.ts";
import { packLedger } from "./pack-ledger.ts";
import { filesByPath } from "./placement.ts";
import { summaryParts } from "./summary.ts";

interface Choices {
  /** Only these are posted; all by default. */
  selected?: string[];
  /** The keys of the comments that the forge would not take. */
  refused: string[];
  confirm(question: string): Promise<boolean>;
}

export interface PostPlan extends Distribution {
  /** The pull request says all of this already. */
  repeats: boolean;
  /** `event` is given again because the forge may refuse the first. */
  draft(event: PostedEvent, imageUrls: Record<string, string>): ReviewDraft;
}

/** All that will be posted, decided before any write. */
export async function planPost(materials: Materials, { selected, refused, confirm }: Choices): Promise<PostPlan> {
  const { review, subject, conversation, style } = materials;
  const round = { ...roundOf(review, subject), model: style.signature ? (review.model ?? undefined) : undefined };
  const ledgers = postedLedgers(conversation);
  const last = ledgers.at(-1);
  if (last && last.round > round.round && last.at > round.at)
    throw new UserError(
      `Round ${last.round} is posted already, and this review is of round ${round.round}. Review again.`,
    );

  const postable = review.findings.filter(isPostable);
  const before = new Set(last?.posted);
  const files = filesByPath(materials.commentable);
  const distribution = await distribute(
    postable.filter(({ id }) => selected?.includes(id) ?? true),
    (finding) => inlineComments(finding, review.id, files, style, refused),
    { review: review.id, threads: conversation.threads, posted: before, traits: style.traits },
    confirm,
  );
  const shown = new Set([...before, ...[...distribution.inline, ...distribution.inSummary].map(({ id }) => id)]);
  const unfixed = round.findings.map(({ id }) => id);
  const posted = unfixed.filter((id) => shown.has(id)).sort();
  const state = [round.commit, round.model, round.coverage, review.verdict, materials.event.event];
  const digest = fingerprint([...state, review.heldBy.toSorted(), posted], 16);
  const recordsNewIssue = round.issues?.some((key) => !ledgers.some(({ issues }) => issues?.includes(key)));
  const repeats = last?.digest === digest && distribution.comments.length === 0 && !recordsNewIssue;
  const carried = round.findings.filter(
    (finding) => finding.severity === "critical" || isPostable({ ...finding, status: "open" }),
  );

  return {
    ...distribution,
    repeats,
    draft(event, imageUrls) {
      const ledger: Ledger = {
        ...round,
        findings: carried.map((finding) => ({ ...finding, decision: undefined })),
        verdict: review.verdict,
        event: event.event,
        decisions: materials.decisions,
        posted,
        digest,
      };
      const standing = postable.filter(
        ({ id }) => before.has(id) && !distribution.inline.some((other) => other.id === id),
      );
      const parts = summaryParts({ review, round: round.round, event, style, imageUrls, standing, ...distribution });
      const signature = parts.length > 0 && style.signature ? `<sub>${style.signature}</sub>\n\n` : "";
      const { maxBody } = style.traits;
      return {
        // A verdict that returns after another is a new post, so the key follows on from the last.
        key: repeats ? last.key : fingerprint([digest, last?.key], 16),
        commit: review.head,
        event: event.event,
        body: fitBody(parts, signature + packLedger(ledger, maxBody.size / 2), maxBody),
        comments: distribution.comments,
      };
    },
  };
}
