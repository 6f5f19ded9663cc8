import type { Repository } from "./repository.ts";
import { nulSeparated } from "./run-git.ts";
import { withScratchIndex } from "./scratch-index.ts";
import { commitTree } from "./snapshot.ts";

/** A private commit on top of `parent` with these files written; null deletes one. Modes are kept. */
export function commitWith(
  repo: Repository,
  parent: string,
  files: { path: string; content: Buffer | null }[],
): Promise<string> {
  return withScratchIndex(async (env) => {
    await repo.git(["read-tree", parent], { env });
    let input = "";
    for (const { path, content } of files) {
      const [listed] = nulSeparated(await repo.git(["ls-files", "--stage", "-z", "--", path], { env }));
      const blob = content && (await repo.gitText(["hash-object", "-w", "--stdin"], { input: content }));
      input += `${blob ? `${listed?.slice(0, 6) ?? "100644"} ${blob}` : `0 ${"0".repeat(parent.length)}`}\t${path}\0`;
    }
    await repo.git(["update-index", "-z", "--index-info"], { env, input });
    return commitTree(repo, await repo.gitText(["write-tree"], { env }), parent);
  });
}
