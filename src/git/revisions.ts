import { UserError } from "../core/errors.ts";
import type { Repository } from "./repository.ts";
import { nulSeparated, orUndefined } from "./run-git.ts";

export function findCommit(repo: Repository, revision: string): Promise<string | undefined> {
  return orUndefined(repo.gitText(["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]));
}

export async function resolveCommit(repo: Repository, revision: string): Promise<string> {
  const commit = await findCommit(repo, revision);
  if (commit) return commit;
  throw new UserError(`No commit is named "${revision}" in this clone. Check the spelling, or fetch it first.`);
}

export async function isShallow(repo: Repository): Promise<boolean> {
  return (await repo.gitText(["rev-parse", "--is-shallow-repository"])) === "true";
}

export function findMergeBase(repo: Repository, a: string, b: string): Promise<string | undefined> {
  return orUndefined(repo.gitText(["merge-base", a, b]));
}

export async function mergeBase(repo: Repository, a: string, b: string): Promise<string> {
  const base = await findMergeBase(repo, a, b);
  if (base) return base;
  const pair = `${a.slice(0, 10)} and ${b.slice(0, 10)}`;
  if (await isShallow(repo)) throw shallowError(`the merge base of ${pair}`);
  throw new UserError(`${pair} share no history. Name a base that this branch grew from.`);
}

/** Undefined for a root commit. Read from the commit itself, because a shallow clone hides parents. */
export async function firstParent(repo: Repository, commit: string): Promise<string | undefined> {
  const parent = /^tree \w+\nparent (\w+)/.exec(await repo.gitText(["cat-file", "commit", commit]))?.[1];
  if (parent && !(await findCommit(repo, parent))) throw shallowError(`the parent of ${commit.slice(0, 10)}`);
  return parent;
}

function shallowError(what: string): UserError {
  return new UserError(
    `This clone is shallow and lacks ${what}. Run \`git fetch --unshallow\` (in GitHub Actions, check out with \`fetch-depth: 0\`).`,
  );
}

export function currentBranch(repo: Repository): Promise<string | undefined> {
  return orUndefined(repo.gitText(["symbolic-ref", "--quiet", "--short", "HEAD"]));
}

/** Newest first. */
export async function commitMessages(repo: Repository, base: string, head: string, most = 30): Promise<string[]> {
  const log = await repo.git([
    "log",
    "-z",
    "--no-notes",
    "--no-merges",
    "--format=%B",
    `-n${most}`,
    `${base}..${head}`,
    "--",
  ]);
  return nulSeparated(log)
    .map((message) => message.trim())
    .filter(Boolean);
}

export async function userName(repo: Repository): Promise<string> {
  return (await orUndefined(repo.gitText(["config", "user.name"]))) || process.env.USER || "unknown";
}
