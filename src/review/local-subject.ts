import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import type { Change } from "../core/change.ts";
import { UserError } from "../core/errors.ts";
import type { ReviewRequest } from "../core/request.ts";
import type { Subject } from "../core/subject.ts";
import { diffCommits } from "../git/diff.ts";
import type { Repository } from "../git/repository.ts";
import { commitMessages, currentBranch, findCommit, firstParent, mergeBase, resolveCommit } from "../git/revisions.ts";
import { emptyCommit, snapshotWorkingTree } from "../git/snapshot.ts";

type Capture = Pick<Subject, "target" | "kind" | "change" | "intent"> & { path?: string };

const RANGE = /^(.*?)\.{2,3}(?![./])(.*)$/;

/** Freezes uncommitted work, a path, a range or a commit. */
export async function localSubject(repo: Repository, cwd: string, request: ReviewRequest): Promise<Subject> {
  const [{ path, ...captured }, branch] = await Promise.all([capture(repo, cwd, request), currentBranch(repo)]);
  const { head, whole } = captured.change;
  return {
    ...captured,
    series:
      captured.kind === "commits"
        ? `commits:${captured.target}`
        : `branch:${branch ?? "HEAD"}${path ? `:${path}` : ""}`,
    trusted: { rules: head, manifest: head },
    own: true,
    light: false,
    inherited: [],
    decisions: [],
    notes: whole ? [`${captured.target} has no diff, so it is reviewed whole.`] : [],
    withheldApproval: [],
  };
}

async function capture(repo: Repository, cwd: string, { target, base, commit }: ReviewRequest): Promise<Capture> {
  const range = target && !existsSync(resolve(cwd, target)) ? RANGE.exec(target) : null;
  if ([range, base, commit].filter(Boolean).length > 1) {
    throw new UserError("A range, --base and --commit each choose the change. Give only one of them.");
  }
  if (range) {
    const head = await resolveCommit(repo, range[2] || "HEAD");
    return between(repo, range[0], await mergeBase(repo, await resolveCommit(repo, range[1] || "HEAD"), head), head);
  }
  const path = target ? pathInRepository(repo, cwd, target) : undefined;
  if (commit) {
    const head = await resolveCommit(repo, commit);
    return between(repo, head.slice(0, 10), (await firstParent(repo, head)) ?? (await emptyCommit(repo)), head, path);
  }
  return workingTree(repo, base, path);
}

async function between(repo: Repository, target: string, base: string, head: string, path?: string): Promise<Capture> {
  const [change, intent] = await Promise.all([changeOf(repo, base, head, path), commitMessages(repo, base, head)]);
  return { target, kind: "commits", change, intent };
}

async function workingTree(repo: Repository, baseName: string | undefined, path: string | undefined): Promise<Capture> {
  const { parent, head } = await snapshotWorkingTree(repo);
  const base = baseName ? await mergeBase(repo, await resolveCommit(repo, baseName), parent) : parent;
  const change = await changeOf(repo, base, head, path);
  const captured = {
    target: path ?? (baseName ? `local since ${baseName}` : "local"),
    kind: "working-tree" as const,
    path,
  };
  if (!path || change.files.length > 0)
    return { ...captured, change, intent: baseName ? await commitMessages(repo, base, parent) : [] };

  const files = await diffCommits(repo, await emptyCommit(repo), head, [path]);
  if (files.length > 0) return { ...captured, change: { base: head, head, whole: true, files }, intent: [] };
  if (existsSync(resolve(repo.root, path)))
    throw new UserError(`${path} holds no file that git would track. Check .gitignore.`);
  const hint = (await findCommit(repo, path))
    ? ` For that commit use --commit ${path}; for the work since it, --base ${path}.`
    : "";
  throw new UserError(`"${path}" is not a file, a folder, a range A..B or a pull request.${hint}`);
}

async function changeOf(repo: Repository, base: string, head: string, path?: string): Promise<Change> {
  return {
    base,
    head,
    whole: false,
    files: base === head ? [] : await diffCommits(repo, base, head, path ? [path] : []),
  };
}

function pathInRepository(repo: Repository, cwd: string, target: string): string {
  const path = relative(repo.root, resolve(realpathSync(cwd), target));
  if (path.split(sep)[0] === ".." || isAbsolute(path))
    throw new UserError(`${target} is outside the repository. Name a path under ${repo.root}.`);
  return path.split(sep).join("/") || ".";
}
