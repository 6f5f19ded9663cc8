import { type Finding, formatLocation } from "../../../core/finding.ts";
import type { DraftComment, ForgeTraits, Thread } from "../../../forge/forge.ts";
import { readCommentKey } from "./inline-comments.ts";

/** The rest stay local. */
export function isPostable({ status, confidence, severity, evidence }: Finding): boolean {
  return status === "open" && confidence === "high" && severity !== "nice-to-have" && evidence.kind !== "unverified";
}

interface Existing {
  review: string;
  threads: Thread[];
  /** The findings that the pull request shows already. */
  posted: ReadonlySet<string>;
  traits: Pick<ForgeTraits, "maxComments" | "amendsOnUpdate">;
}

export interface Distribution {
  comments: DraftComment[];
  /** New findings that have a comment, now or from a post that was cut short. */
  inline: Finding[];
  /** New findings that the summary must state. */
  inSummary: Finding[];
  notes: string[];
}

/**
 * Decides where each finding goes, gravest first, so that none is said twice and none is lost.
 * `confirm` is asked before a comment goes on a line that has one of ours about something else.
 */
export async function distribute(
  findings: Finding[],
  commentsOf: (finding: Finding) => DraftComment[],
  { review, threads, posted, traits }: Existing,
  confirm: (question: string) => Promise<boolean>,
): Promise<Distribution> {
  const ours = threads.flatMap((thread) => {
    const key = readCommentKey(thread);
    return key ? { ...thread, ...key } : [];
  });
  const result: Distribution = { comments: [], inline: [], inSummary: [], notes: [] };
  let room = traits.maxComments;
  for (const finding of findings.toSorted(
    (a, b) => Number(b.severity === "critical") - Number(a.severity === "critical"),
  )) {
    const own = ours.filter((thread) => thread.finding === finding.id);
    // Where an update amends, an outdated thread no longer holds the merge.
    const lapsed =
      traits.amendsOnUpdate && own.length > 0 && own.every((thread) => thread.outdated && thread.review !== review);
    if (posted.has(finding.id) && !lapsed) continue;
    let shown = false;
    for (const comment of commentsOf(finding)) {
      if (room === 0) break;
      const { location } = readCommentKey(comment) ?? {};
      const landed = own.some(
        (thread) => thread.location === location && (thread.review === review || !(thread.resolved || thread.outdated)),
      );
      const others = landed ? [] : ours.filter((thread) => thread.review !== review && onSameLine(thread, comment));
      const where = formatLocation(comment);
      if (others.some((thread) => !thread.resolved && thread.comments.length === 1)) {
        if (!(await confirm(`${where} has an earlier comment of ours. Add ${finding.id} beside it?`))) {
          result.notes.push(`${where} has an earlier comment of ours, so ${finding.id} is not added there.`);
          continue;
        }
      } else if (others.length > 0) result.notes.push(`Passed over an answered comment of ours at ${where}.`);
      if (!landed) result.comments.push(comment);
      shown = true;
      room--;
    }
    if (shown) result.inline.push(finding);
    else if (!posted.has(finding.id)) result.inSummary.push(finding);
  }
  const outdated = ours.filter((thread) => thread.outdated && !thread.resolved).map(({ path }) => path);
  if (outdated.length > 0 && result.comments.length > 0)
    result.notes.push(`Passed over outdated comments of ours in ${[...new Set(outdated)].join(", ")}.`);
  return result;
}

function onSameLine(thread: Thread, comment: DraftComment): boolean {
  return (
    !thread.outdated && thread.path === comment.path && thread.line === comment.line && thread.side === comment.side
  );
}
