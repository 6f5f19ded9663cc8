import type { CiState, Pull, ReviewEvent } from "../../../forge/forge.ts";

export interface PostedEvent {
  event: ReviewEvent;
  /** Why it is a comment, when the verdict asked for more. */
  downgrade?: string;
}

interface Circumstances {
  pull: Pick<Pull, "author" | "head" | "state">;
  viewer: string | undefined;
  reviewed: string;
  /** Undefined when it could not be read. */
  ci: CiState | undefined;
  rulingsRead: boolean;
}

/** The event that may be posted. The verdict itself never changes. */
export function postedEvent(wanted: ReviewEvent, circumstances: Circumstances): PostedEvent {
  const downgrade = wanted === "comment" ? undefined : whyOnlyComment(wanted, circumstances);
  return downgrade ? { event: "comment", downgrade } : { event: wanted };
}

function whyOnlyComment(
  wanted: ReviewEvent,
  { pull, viewer, reviewed, ci, rulingsRead }: Circumstances,
): string | undefined {
  if (viewer?.toLowerCase() === pull.author.toLowerCase()) return "authors cannot approve or block their own change";
  if (pull.state !== "open") return `the change is already ${pull.state}`;
  if (wanted !== "approve") return undefined;
  if (pull.head !== reviewed) return `the head has moved to ${pull.head.slice(0, 7)}, which was not reviewed`;
  if (!rulingsRead) return "this account cannot tell whose rulings count";
  if (!ci) return "the state of CI could not be read";
  if (ci.state === "failed") return `CI has failed (${ci.failed.slice(0, 5).join(", ")})`;
  return ci.state === "pending" ? "every CI check is still pending" : undefined;
}
