import { count } from "../core/text.ts";
import { isFailure } from "./failures.ts";
import { type DraftComment, ForgeError, type PostResult, type ReviewDraft } from "./forge.ts";
import type { Discussion } from "./notes.ts";
import { marked, readMark } from "./post-mark.ts";

export interface PartWriter {
  viewer: string;
  url: string;
  discussions: Discussion[];
  /** Checks that the draft can be posted, and gives or withdraws the approval. Safe to repeat. */
  begin(): Promise<void>;
  writeComment(comment: DraftComment, body: string): Promise<unknown>;
  writeSummary(body: string): Promise<unknown>;
}

/** For a forge with no reviews. The summary goes last, so that its presence means the whole post landed. */
export async function postInParts(draft: ReviewDraft, writer: PartWriter): Promise<PostResult> {
  const marks = writer.discussions
    .flatMap(({ notes }) => notes)
    .map((note) => readMark(note.body, note.author === writer.viewer))
    .filter(({ draftKey }) => draftKey === draft.key);
  if (marks.some(({ commentKey }) => !commentKey)) return { url: writer.url, alreadyPosted: true };
  const landed = new Set(marks.map(({ commentKey }) => commentKey));
  await writer.begin();
  try {
    for (const comment of draft.comments.filter(({ key }) => !landed.has(key))) {
      await writer.writeComment(comment, marked(draft, comment)).catch((error: unknown) => {
        throw isFailure(error, "rejected") ? new ForgeError("rejected", error.message, comment.key) : error;
      });
      landed.add(comment.key);
    }
    await writer.writeSummary(marked(draft));
    return { url: writer.url, alreadyPosted: false };
  } catch (error) {
    const done = [draft.event === "approve" && "the approval", landed.size > 0 && count(landed.size, "comment")];
    if (!(error instanceof ForgeError) || error.comment || !done.some(Boolean)) throw error;
    throw new ForgeError(
      "half-posted",
      `The review is half posted: ${done.filter(Boolean).join(" and ")} landed, the summary is not confirmed. Posting again adds only the rest. ${error.message}`,
    );
  }
}

export function headMoved(commit: string, head: string): ForgeError {
  return new ForgeError(
    "head-moved",
    `The head moved from ${commit.slice(0, 10)} to ${head.slice(0, 10)} after the review. Review it again.`,
  );
}
