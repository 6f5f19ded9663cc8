import type { Change, ChangedFile } from "../core/change.ts";
import { diffCommits } from "./diff.ts";
import type { Repository } from "./repository.ts";
import { GitError, nulSeparated } from "./run-git.ts";
import { commitTree } from "./snapshot.ts";

interface Patch {
  base: string;
  head: string;
}

/**
 * What the author changed between two versions of a pull request. The earlier patch is replayed on today's base
 * first, so nothing that came from upstream shows. Undefined when git cannot replay it (before git 2.38).
 */
export async function comparePatches(
  repo: Repository,
  earlier: Patch,
  change: Change,
): Promise<ChangedFile[] | undefined> {
  const replayed =
    earlier.base === change.base ? { tree: earlier.head, conflicts: [] } : await replay(repo, earlier, change.base);
  if (!replayed) return undefined;
  const conflicts = new Set(replayed.conflicts);
  const conflicted = ({ path, oldPath = path }: ChangedFile) => conflicts.has(path) || conflicts.has(oldPath);
  const whole = new Map(change.files.map((file) => [file.path, file]));
  const differing = await diffCommits(repo, replayed.tree, change.head);
  return differing.flatMap((file) => {
    const own = whole.get(file.path);
    if (conflicted(file)) return own ?? [];
    // A "generated" mark that an earlier push added must not exempt this one.
    return own ? { ...file, kind: own.kind, exempt: own.exempt } : file;
  });
}

async function replay(repo: Repository, patch: Patch, onto: string) {
  // Three commits made for the purpose, so that the merge base is the patch's base whatever the true history is.
  const ancestor = await commitTree(repo, `${patch.base}^{tree}`);
  const sides = await Promise.all([onto, patch.head].map((commit) => commitTree(repo, `${commit}^{tree}`, ancestor)));
  const output = await repo
    .git(["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ...sides], { exitCodes: [0, 1] })
    .catch((error: unknown) => {
      if (!(error instanceof GitError)) throw error;
    });
  const [tree, ...conflicts] = output ? nulSeparated(output) : [];
  return tree ? { tree, conflicts } : undefined;
}

/** Every path that differs between two commits. */
export async function pathsBetween(repo: Repository, a: string, b: string): Promise<string[]> {
  return nulSeparated(await repo.git(["diff-tree", "-r", "--name-only", "--no-renames", "-z", a, b]));
}
