import type { Discussion } from "../notes.ts";
import { type GitLabClient, PAGE } from "./client.ts";

interface Position {
  head_sha: string;
  new_path: string;
  new_line?: number | null;
  old_line?: number | null;
}

/** An internal note must not reach a model whose words are then posted for all to see. Older versions say `confidential`. */
export function isPublicRemark({ system, internal, confidential }: Record<string, unknown>): boolean {
  return !system && !internal && !confidential;
}

/** GitLab moves a position on to each new head for as long as its line survives. */
export async function listDiscussions(client: GitLabClient, number: number, head: string): Promise<Discussion[]> {
  const discussions = await client.api.MergeRequestDiscussions.all(client.address.repository, number, PAGE);
  return discussions.map(({ id, notes = [] }) => {
    const position = notes[0]?.position as Position | undefined;
    const outdated = position?.head_sha !== head;
    return {
      id,
      notes: notes.filter(isPublicRemark).map((note) => ({
        id: String(note.id),
        author: note.author?.username ?? "ghost",
        body: note.body,
        createdAt: note.created_at,
      })),
      place: position && {
        path: position.new_path,
        line: outdated ? undefined : (position.new_line ?? position.old_line ?? undefined),
        side: position.old_line && !position.new_line ? "old" : "new",
        outdated,
        resolved: notes[0]?.resolved === true,
      },
    };
  });
}
