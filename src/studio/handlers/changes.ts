import type { ChangedFile } from "../../core/change.ts";
import { UserError } from "../../core/errors.ts";
import { fingerprint, splitLines } from "../../core/text.ts";
import type { Tree } from "../../core/tree.ts";
import { currentBranch } from "../../git/revisions.ts";
import { openTree } from "../../git/tree.ts";
import { setViewed } from "../../store/viewed.ts";
import { type Captured, captureNow, cohortsOf, lastCapture, select } from "../capture.ts";
import { finishedReview, locateRun, subjectOf } from "../locate.ts";
import { Recent } from "../recent.ts";
import { titleOf } from "../run-summary.ts";
import { type Handlers, NotFound } from "../studio.ts";
import type { DiffFile } from "../views.ts";

const MAX_SOURCE_MIB = 8;
const trees = new Recent<Tree>(4);

export const changeHandlers = {
  async change(named, studio) {
    const selection = await select(studio, named);
    const { clone } = selection;
    const located = named.review === undefined ? undefined : await locateRun(studio, named);
    const captured: Captured = await (located ? subjectOf(located) : captureNow(selection, studio.signal));
    const { target, series, pull, intent, change } = captured;
    const reviewed = located && finishedReview(located)?.cohorts;
    return {
      repository: clone.repo.root,
      name: pull?.ref.repository ?? clone.name,
      target,
      title: titleOf(target, pull?.title ?? (intent.length === 1 ? intent[0] : undefined)),
      author: pull?.author,
      pull: pull?.ref,
      series,
      base: change.base,
      head: change.head,
      files: change.files.map(describeFile),
      cohorts: reviewed?.length ? reviewed : await cohortsOf(clone, captured, studio.signal),
    };
  },

  async diff({ head, paths, ...named }, studio) {
    const { change } = await (named.review === undefined
      ? lastCapture(await select(studio, named), studio.signal)
      : subjectOf(await locateRun(studio, named)));
    if (change.head !== head) throw new UserError("The change has moved on since it was opened. Open it again.");
    const byPath = new Map(change.files.map((file) => [file.path, file]));
    const files = paths.map((path) => {
      const file = byPath.get(path);
      if (!file) throw new NotFound(`${path} is not in this change.`);
      return { path, hunks: file.hunks };
    });
    return { files };
  },

  async source({ repository, commit, path, from, to }, studio) {
    const { repo } = await studio.repositories.get(repository);
    const tree = await trees.get(`${repo.root} ${commit}`, async () => {
      const tree = openTree(repo, commit);
      return tree.entries().then(() => tree);
    });
    const size = (await tree.entries()).get(path)?.size ?? 0;
    if (size > MAX_SOURCE_MIB * 2 ** 20)
      throw new UserError(`${path} is larger than ${MAX_SOURCE_MIB} MiB. Open it in an editor.`);
    const text = await tree.text(path);
    if (text === undefined) throw new NotFound(`${path} is no file at ${commit.slice(0, 10)}.`);
    return { lines: splitLines(text).slice(from - 1, to) };
  },

  async setViewed({ repository, series, viewed, ...mark }, studio) {
    setViewed((await studio.repositories.get(repository)).db, series, mark, viewed);
    return {};
  },

  async localChange(named, studio) {
    const selection = await select(studio, named);
    const { files } = (await captureNow(selection, studio.signal)).change;
    const total = (side: "added" | "deleted") => files.reduce((sum, file) => sum + file[side], 0);
    return {
      branch: await currentBranch(selection.clone.repo),
      files: files.length,
      added: total("added"),
      deleted: total("deleted"),
    };
  },
} satisfies Partial<Handlers>;

function describeFile(file: ChangedFile): DiffFile {
  const { path, oldPath, status, kind, added, deleted, newLength, hunks, withheld } = file;
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const edits = lines.filter((line) => line[0] !== " ");
  return {
    path,
    oldPath,
    status,
    kind,
    added,
    deleted,
    newLength,
    note: [file.note, withheld && `not shown: ${withheld}`].filter(Boolean).join("; ") || undefined,
    // The edits alone, so that a mark survives a rebase that only moves them.
    digest: fingerprint([status, file.note, edits.length > 0 ? edits : file.newBlob]),
    rows: { unified: lines.length, split: lines.length - pairedLines(lines) },
  };
}

/** The added lines that share a row with a deleted one. */
function pairedLines(lines: string[]): number {
  const runs = lines
    .map((line) => line[0])
    .join("")
    .matchAll(/(-+)(\+*)/g);
  return [...runs].reduce((sum, [, deleted = "", added = ""]) => sum + Math.min(deleted.length, added.length), 0);
}
