import type { DraftComment, ReviewDraft } from "./forge.ts";

const MARK = /<!-- onus-post:([\w-]{1,80})(?::([\w-]{1,80}))? -->\s*$/;

/** Taken off every forge's limit on a body. */
export const MARK_ROOM = 200;

/** The body of a draft's summary, or of one of its comments, with the hidden mark that a retry looks for. */
export function marked(draft: ReviewDraft, comment?: DraftComment): string {
  const mark = `<!-- onus-post:${draft.key}${comment ? `:${comment.key}` : ""} -->`;
  if (!MARK.test(mark)) throw new Error(`Not a key that can be found again: ${mark}`);
  return `${(comment ?? draft).body}\n\n${mark}`.trimStart();
}

/** A mark counts only from our own account: anyone can copy one. */
export function readMark(text: string, ours: boolean): { body: string; draftKey?: string; commentKey?: string } {
  const match = ours ? MARK.exec(text) : null;
  if (!match) return { body: text };
  return { body: text.slice(0, match.index).trimEnd(), draftKey: match[1], commentKey: match[2] };
}
