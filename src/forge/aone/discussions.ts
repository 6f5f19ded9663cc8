import type { Discussion } from "../notes.ts";
import type { A1 } from "./a1.ts";
import { Notes } from "./shapes.ts";

/** The plain listing leaves resolved discussions out. */
export async function listDiscussions(a1: A1, target: string[]): Promise<Discussion[]> {
  const command = ["repo", "mr", "comment", "list", ...target];
  const [open, resolved] = await Promise.all([a1(command, Notes), a1([...command, "--resolved"], Notes)]);
  const notes = new Map([...open, ...resolved].map((note) => [note.id, note]));
  const discussionOf = new Map<string | null | undefined, Discussion>();
  for (const note of [...notes.values()].sort((a, b) => Number(a.id) - Number(b.id))) {
    const { id, path, line, outdated, closed } = note;
    const place = { path, line: (!outdated && line) || undefined, side: "new", outdated, resolved: closed } as const;
    const discussion: Discussion = discussionOf.get(note.parentNoteId) ?? {
      id,
      notes: [],
      place: path ? place : undefined,
    };
    discussion.notes.push({ id, author: note.author, body: note.note, createdAt: note.createdAt ?? "" });
    discussionOf.set(id, discussion);
  }
  return [...new Set(discussionOf.values())];
}
