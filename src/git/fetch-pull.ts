import { UserError } from "../core/errors.ts";
import type { Repository } from "./repository.ts";
import { findCommit, findMergeBase, isShallow, mergeBase, resolveCommit } from "./revisions.ts";
import { GitError, orUndefined, runGit } from "./run-git.ts";

// Nothing of the user's moves: no FETCH_HEAD, remote-tracking branch, tag or submodule.
const FETCH = [
  "fetch",
  "--quiet",
  "--no-write-fetch-head",
  "--refmap=",
  "--no-tags",
  "--no-prune",
  "--no-recurse-submodules",
];
const FIRST_DEPTH = "--depth=32";
const DEEPENING = ["--deepen=64", "--deepen=1024", "--unshallow"];

export interface RemoteAccess {
  remote: string;
  /** Added to git's environment, to offer the forge's token. */
  env: Record<string, string>;
  signal?: AbortSignal;
}

interface PullSource {
  /** The pull request's own ref, which also serves forks. */
  head: string;
  /** The base branch's ref, or a commit. */
  base: string;
}

export interface PullCommits {
  head: string;
  baseTip: string;
  mergeBase: string;
}

/** Fetches both sides, and deepens a shallow clone until their merge base is certain. It leaves no ref behind. */
export async function fetchPull(
  repo: Repository,
  { remote, ...options }: RemoteAccess,
  source: PullSource,
): Promise<PullCommits> {
  const [headRef, baseRef] = ["head", "base"].map(
    (side) => `refs/onus/${source.head.replace(/^refs\//, "")}/${side}`,
  ) as [string, string];
  const fetch = async (...flags: string[]) => {
    const refspecs = [`+${source.head}:${headRef}`, `+${source.base}:${baseRef}`];
    await runGit(repo.root, [...FETCH, ...flags, "--", remote, ...refspecs], options).catch((error) => {
      if (!(error instanceof GitError)) throw error;
      throw new UserError(
        `Cannot fetch ${source.head} and ${source.base} from ${remote}: ${error.stderr.trim()}\nCheck that \`git fetch ${remote}\` works here.`,
      );
    });
    return Promise.all([resolveCommit(repo, headRef), resolveCommit(repo, baseRef)]);
  };
  try {
    let [head, baseTip] = await fetch(...((await isOneCommitDeep(repo)) ? [FIRST_DEPTH] : []));
    for (const flag of DEEPENING) {
      if (await mergeBaseIsCertain(repo, baseTip, head)) break;
      [head, baseTip] = await fetch(flag);
    }
    return { head, baseTip, mergeBase: await mergeBase(repo, baseTip, head) };
  } finally {
    await runGit(repo.root, ["update-ref", "--stdin"], { input: `delete ${headRef}\ndelete ${baseRef}\n` });
  }
}

/** As in CI. With no depth, a branch that forked earlier brings all history; in a deeper clone, a depth could cut some off. */
async function isOneCommitDeep(repo: Repository): Promise<boolean> {
  return (await isShallow(repo)) && (await repo.gitText(["rev-list", "--count", "--max-count=2", "--all"])) === "1";
}

/** Where history is cut off above a common ancestor, the cut may hide a nearer one. */
async function mergeBaseIsCertain(repo: Repository, a: string, b: string): Promise<boolean> {
  if (!(await isShallow(repo))) return true;
  const found = await findMergeBase(repo, a, b);
  return found !== undefined && (await repo.gitText(["rev-list", "--max-parents=0", a, b, `^${found}`, "--"])) === "";
}

/** Whether the commit is at hand, after asking the remote for one that a forced push left behind. */
export async function obtainCommit(
  repo: Repository,
  { remote, ...options }: RemoteAccess,
  commit: string,
): Promise<boolean> {
  if (await findCommit(repo, commit)) return true;
  await orUndefined(runGit(repo.root, [...FETCH, "--", remote, commit], options));
  return (await findCommit(repo, commit)) !== undefined;
}
