import { type ChangedFile, changedLines } from "../../core/change.ts";
import { groupBy } from "../../core/collections.ts";
import { shorten } from "../../core/text.ts";
import { diffCommits } from "../../git/diff.ts";
import { blame, type LoggedCommit, type Origin, recentCommits } from "../../git/history.ts";
import type { Repository } from "../../git/repository.ts";
import type { Case } from "./cases.ts";

const SEARCHED_COMMITS = 5000;
const MAX_FIX_LINES = 30;
const MAX_CASE_LINES = 1500;
const BUGS_PER_CONTROL = 3;
/** A control must have stood for this many later commits, with this share of its source lines untouched. */
const CONTROL = { age: 30, survival: 0.95, leastLines: 10, mostLines: 300 };
const FIX = /\b(fix(e[sd])?|bug(fix)?|regression|hotfix)\b/i;
const NOT_A_BUG =
  /\b(typos?|lint(er|ing)?|format(ting)?|spelling|docs?|documentation|comments?|readme|ci|tests?|style|warnings?|types?)\b/i;

function size(files: ChangedFile[]): number {
  return files.reduce((sum, { added, deleted, exempt }) => sum + (exempt ? 0 : added + deleted), 0);
}

function sourceFiles(files: ChangedFile[]): ChangedFile[] {
  return files.filter(({ kind }) => kind === "source");
}

function isFix({ message }: LoggedCommit): boolean {
  const [subject = ""] = message.split("\n");
  return FIX.test(subject) && !NOT_A_BUG.test(subject);
}

/** Makes cases from a repository's own history: each small fix is traced to the commit that wrote the lines it replaced. */
export async function mineCases(repo: Repository, limit: number, signal?: AbortSignal): Promise<Case[]> {
  const commits = await recentCommits(repo, SEARCHED_COMMITS);
  const byId = new Map(commits.map((commit) => [commit.id, commit]));
  const diffOf = ({ parent, id }: LoggedCommit) => diffCommits(repo, parent, id);
  const toCase = ({ id, parent, date }: LoggedCommit, files: ChangedFile[]) => ({
    repo: repo.root,
    base: parent,
    head: id,
    changedLines: size(files),
    headDate: date,
  });
  const bugs = new Map<string, Case>();
  for (const fix of commits.filter(isFix)) {
    if (bugs.size >= limit) break;
    signal?.throwIfAborted();
    const origins = await faultyLines(repo, fix, sourceFiles(await diffOf(fix)));
    const culprit = origins[0] && byId.get(origins[0].commit);
    if (!origins[0] || !culprit || bugs.has(culprit.id)) continue;
    const files = await diffOf(culprit);
    if (size(files) > MAX_CASE_LINES) continue;
    const lines = origins.map(({ line }) => line);
    const defect = {
      path: origins[0].path,
      startLine: Math.min(...lines),
      endLine: Math.max(...lines),
      summary: `The fault that a later commit mended, saying: ${shorten(fix.message, 600)}`,
    };
    bugs.set(culprit.id, {
      id: `bug-${culprit.id.slice(0, 7)}`,
      ...toCase(culprit, files),
      fix: fix.id,
      kind: "regression",
      evidence: "blame",
      defects: [defect],
    });
  }

  const controls: Case[] = [];
  for (const commit of commits.slice(CONTROL.age)) {
    if (controls.length >= bugs.size / BUGS_PER_CONTROL) break;
    signal?.throwIfAborted();
    const files = bugs.has(commit.id) ? [] : await diffOf(commit);
    if (await hasStood(repo, commit, files))
      controls.push({
        id: `clean-${commit.id.slice(0, 7)}`,
        ...toCase(commit, files),
        fix: null,
        kind: "clean",
        evidence: "blame",
        defects: [],
      });
  }
  return [...bugs.values(), ...controls];
}

/** Empty unless one commit and file account for most of what the fix replaced. */
async function faultyLines(repo: Repository, fix: LoggedCommit, files: ChangedFile[]): Promise<Origin[]> {
  if (size(files) > MAX_FIX_LINES) return [];
  const blamed = files
    .filter(({ deleted }) => deleted > 0)
    .map((file) => blame(repo, fix.parent, file.oldPath ?? file.path, changedLines(file, "old")));
  const origins = (await Promise.all(blamed)).flat();
  return (
    [...groupBy(origins, ({ commit, path }) => `${commit} ${path}`).values()].find(
      (group) => group.length > origins.length / 2,
    ) ?? []
  );
}

async function hasStood(repo: Repository, { id }: LoggedCommit, files: ChangedFile[]): Promise<boolean> {
  const added = sourceFiles(files).reduce((sum, file) => sum + file.added, 0);
  if (added < CONTROL.leastLines || size(files) > CONTROL.mostLines) return false;
  let surviving = 0;
  for (const { path } of sourceFiles(files))
    surviving += (await blame(repo, "HEAD", path)).filter(({ commit }) => commit === id).length;
  return surviving >= added * CONTROL.survival;
}
