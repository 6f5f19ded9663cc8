import { changedLines, numberedLines } from "../core/change.ts";
import { splitLines } from "../core/text.ts";
import type { Activity } from "../forge/activity.ts";
import { diffCommits } from "../git/diff.ts";
import type { PullCommits } from "../git/fetch-pull.ts";
import type { Repository } from "../git/repository.ts";
import { findMergeBase, mergeBase } from "../git/revisions.ts";
import { openTree } from "../git/tree.ts";
import type { Round } from "./round.ts";

/** What the base had added and a merge of it left out. CI cannot catch this: a test that is dropped just does not run. */
export async function droppedLines(
  repo: Repository,
  merges: Activity["merges"],
  { head, baseTip }: PullCommits,
): Promise<Round["dropped"]> {
  const tree = openTree(repo, head);
  const dropped: Round["dropped"] = [];
  for (const { commit, parents } of merges) {
    const [own, base] = parents as [string, string];
    if ((await findMergeBase(repo, base, baseTip)) !== base) continue;
    const against = (await diffCommits(repo, base, commit)).filter(({ deleted }) => deleted > 0);
    if (against.length === 0) continue;
    const fromBase = await diffCommits(repo, await mergeBase(repo, own, base), base);
    const added = new Map(fromBase.map((file) => [file.path, new Set(changedLines(file, "new"))]));
    for (const { path, oldPath = path, hunks } of against) {
      const lost = hunks
        .flatMap(numberedLines)
        .filter(({ sign, old, text }) => sign === "-" && text.trim() && added.get(oldPath)?.has(old));
      if (lost.length === 0) continue;
      const kept = new Set(splitLines((await tree.text(path)) ?? "").map((text) => text.trim()));
      for (const { old, text } of lost)
        if (!kept.has(text.trim())) dropped.push({ merge: commit, path: oldPath, line: old, text });
    }
  }
  return dropped;
}
