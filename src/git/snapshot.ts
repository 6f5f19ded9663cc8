import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import type { Repository } from "./repository.ts";
import { findCommit } from "./revisions.ts";
import { GitError } from "./run-git.ts";
import { withScratchIndex } from "./scratch-index.ts";

// Fixed, so that the same content always freezes to the same commit id.
const SNAPSHOT_IDENTITY = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "Onus"],
    [`GIT_${role}_EMAIL`, "onus@localhost"],
    [`GIT_${role}_DATE`, "2000-01-01T00:00:00Z"],
  ]),
);

export function commitTree(repo: Repository, tree: string, parent?: string): Promise<string> {
  const args = ["commit-tree", "--no-gpg-sign", ...(parent ? ["-p", parent] : []), tree];
  return repo.gitText(args, { env: SNAPSHOT_IDENTITY, input: "" });
}

/** The base of a root commit, and of a repository that has none. */
export async function emptyCommit(repo: Repository): Promise<string> {
  return commitTree(repo, await repo.gitText(["mktree"], { input: "" }));
}

/** Freezes staged, unstaged and untracked work. `head` equals `parent` when there is none. */
export async function snapshotWorkingTree(repo: Repository): Promise<{ parent: string; head: string }> {
  const [checkedOut, tree] = await Promise.all([findCommit(repo, "HEAD"), writeWorkingTree(repo)]);
  const parent = checkedOut ?? (await emptyCommit(repo));
  const unchanged = tree === (await repo.gitText(["rev-parse", `${parent}^{tree}`]));
  return { parent, head: unchanged ? parent : await commitTree(repo, tree, parent) };
}

function writeWorkingTree(repo: Repository): Promise<string> {
  return withScratchIndex(async (env) => {
    // A copy keeps git's record of which files are unchanged; its timestamp is part of that record.
    const index = join(repo.gitDir, "index");
    if (existsSync(index)) await cp(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
    await repo.git(["add", "--all", "--ignore-errors"], { env }).catch((error: unknown) => {
      if (!(error instanceof GitError && onlyEmptyRepositoriesFailed(error.stderr))) throw error;
    });
    return repo.gitText(["write-tree"], { env });
  });
}

/** A nested repository with no commit cannot be added, and is no part of the change. */
function onlyEmptyRepositoriesFailed(stderr: string): boolean {
  const errors = stderr.split("\n").filter((line) => /^(error|fatal):/.test(line));
  return (
    errors.length > 0 &&
    errors.every((line) => /does not have a commit checked out|unable to index file '.*\/'/.test(line))
  );
}
