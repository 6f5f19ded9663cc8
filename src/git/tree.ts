import { decodeText } from "../core/text.ts";
import type { Tree, TreeEntry } from "../core/tree.ts";
import { blobReader } from "./blobs.ts";
import type { Repository } from "./repository.ts";
import { nulSeparated } from "./run-git.ts";

export const LINK_MODE = "120000";

export function openTree(repo: Repository, commit: string): Tree {
  let listing: Promise<Map<string, TreeEntry>> | undefined;
  const entries = () => (listing ??= listEntries(repo, commit));
  const readBlob = blobReader(repo);
  const bytes = async (path: string) => {
    const entry = (await entries()).get(path);
    return entry && !entry.link ? readBlob(entry.blob) : undefined;
  };
  const text = async (path: string) => {
    const content = await bytes(path);
    return content && decodeText(content);
  };
  return { commit, entries, bytes, text };
}

async function listEntries(repo: Repository, commit: string): Promise<Map<string, TreeEntry>> {
  const entries = new Map<string, TreeEntry>();
  for (const record of nulSeparated(await repo.git(["ls-tree", "-r", "-l", "-z", "--full-tree", commit]))) {
    const tab = record.indexOf("\t");
    const [mode, type, blob, size] = record.slice(0, tab).split(/ +/) as [string, string, string, string];
    if (type === "blob") entries.set(record.slice(tab + 1), { blob, size: Number(size), link: mode === LINK_MODE });
  }
  return entries;
}
