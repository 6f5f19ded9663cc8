import type { Comment, Conversation, Thread } from "./forge.ts";
import { readMark } from "./post-mark.ts";

type Note = Omit<Comment, "ours">;

/** On GitLab and Aone everything is a note in a discussion; one about a line has a `place`. */
export interface Discussion {
  id: string;
  notes: Note[];
  place?: Pick<Thread, "path" | "line" | "side" | "outdated" | "resolved">;
}

export function toConversation(discussions: Discussion[], viewer: string | undefined): Conversation {
  const conversation: Conversation = { comments: [], reviews: [], threads: [] };
  for (const { id, notes, place } of discussions) {
    const [first, ...rest] = notes.map((note) => {
      const ours = note.author === viewer;
      const { body, ...keys } = readMark(note.body, ours);
      return { comment: { ...note, ours, body }, ...keys };
    });
    if (!first) continue;
    const replies = rest.map(({ comment }) => comment);
    if (place) {
      conversation.threads.push({ id, ...place, key: first.commentKey, comments: [first.comment, ...replies] });
      continue;
    }
    if (first.draftKey && !first.commentKey) conversation.reviews.push({ ...first.comment, key: first.draftKey });
    else conversation.comments.push(first.comment);
    conversation.comments.push(...replies);
  }
  // Ids rise with time, and a reply may be newer than the next discussion.
  conversation.comments.sort((a, b) => Number(a.id) - Number(b.id));
  return conversation;
}
