import { type ChangedFile, type FileStatus, type Hunk, parseHunks } from "../core/change.ts";
import { UserError } from "../core/errors.ts";
import { classifyFile } from "../core/file-kind.ts";
import { count, decodeText, isBinary } from "../core/text.ts";
import { linguistMarks } from "./attributes.ts";
import { readBlobs } from "./blobs.ts";
import type { Repository } from "./repository.ts";
import { nulSeparated } from "./run-git.ts";
import { LINK_MODE } from "./tree.ts";

const MAX_FILES = 20_000;
const MAX_TEXT_BYTES = 8 * 1024 * 1024;
const SUBMODULE_MODE = "160000";
const HEADER_BYTES = 1024;
const STATUSES: Record<string, FileStatus> = { A: "added", D: "deleted", R: "renamed" };
const DIFF_TREE = ["diff-tree", "-r", "--find-renames", "-l5000", "--ignore-submodules=none", "--no-abbrev"];
const PATCH = [
  "-p",
  "-U3",
  "--full-index",
  "--no-ext-diff",
  "--no-textconv",
  "--diff-algorithm=myers",
  "--indent-heuristic",
];

interface EntrySide {
  mode: string;
  id: string;
  /** Set for a regular file. */
  blob?: string;
}

interface Entry {
  path: string;
  oldPath?: string;
  status: FileStatus;
  before: EntrySide;
  after: EntrySide;
}

interface BlobFacts {
  binary: boolean;
  size: number;
  lines: number;
  header: string;
}

/** Every path that differs between two commits, whatever the user's git settings and attributes say. */
export async function diffCommits(
  repo: Repository,
  base: string,
  head: string,
  paths: string[] = [],
): Promise<ChangedFile[]> {
  const entries = await listEntries(repo, base, head, paths);
  const [blobs, patches, marks] = await Promise.all([
    inspectBlobs(repo, entries),
    readPatches(repo, [base, head, "--", ...paths]),
    linguistMarks(
      repo,
      base,
      head,
      entries.map((entry) => entry.path),
    ),
  ]);
  const files: ChangedFile[] = [];
  for (const { path, oldPath, status, before, after } of entries) {
    const [old, current] = [before, after].map((side) => (side.blob ? blobs.get(side.blob) : undefined));
    const binary = (current ?? old)?.binary ?? false;
    const tooLarge = !binary && [old, current].some((blob) => blob && blob.size > MAX_TEXT_BYTES);
    const hasText = (old || current) && !binary && !tooLarge && before.blob !== after.blob;
    const hunks = hasText ? await hunksOf(repo, patches, before, after, old?.binary ?? false) : [];
    const signs = hunks.flatMap((hunk) => hunk.lines.map((line) => line[0]));
    files.push({
      path,
      oldPath,
      status,
      ...classifyFile({
        path,
        oldPath,
        binary,
        oldHeader: old?.header,
        newHeader: current?.header,
        mark: marks.get(path),
      }),
      oldBlob: before.blob,
      newBlob: after.blob,
      oldLength: old?.lines ?? 0,
      newLength: current?.lines ?? 0,
      added: signs.filter((sign) => sign === "+").length,
      deleted: signs.filter((sign) => sign === "-").length,
      hunks,
      note: await describeModes(repo, before, after),
      withheld: tooLarge ? `larger than ${MAX_TEXT_BYTES / 1024 / 1024} MiB` : undefined,
    });
  }
  return files;
}

async function listEntries(repo: Repository, base: string, head: string, paths: string[]): Promise<Entry[]> {
  const fields = nulSeparated(await repo.git([...DIFF_TREE, "--raw", "-z", base, head, "--", ...paths]));
  const side = (mode = "", id = ""): EntrySide => ({ mode, id, blob: mode.startsWith("100") ? id : undefined });
  const entries: Entry[] = [];
  for (let index = 0; index < fields.length; ) {
    const [oldMode, newMode, oldId, newId, letter = ""] = (fields[index++] as string).slice(1).split(" ");
    const status = STATUSES[letter.charAt(0)] ?? "modified";
    const oldPath = status === "renamed" ? fields[index++] : undefined;
    entries.push({
      path: fields[index++] as string,
      oldPath,
      status,
      before: side(oldMode, oldId),
      after: side(newMode, newId),
    });
  }
  if (entries.length > MAX_FILES) {
    throw new UserError(
      `The change has ${count(entries.length, "file")}; the limit is ${count(MAX_FILES, "file")}. Ignore build output in .gitignore, or review one folder at a time.`,
    );
  }
  return entries;
}

async function inspectBlobs(repo: Repository, entries: Entry[]): Promise<Map<string, BlobFacts>> {
  const ids = new Set(entries.flatMap(({ before, after }) => [before.blob ?? [], after.blob ?? []].flat()));
  const facts = new Map<string, BlobFacts>();
  for await (const [id, bytes] of readBlobs(repo, [...ids])) {
    const binary = isBinary(bytes);
    const header = binary ? "" : decodeText(bytes.subarray(0, HEADER_BYTES));
    facts.set(id, { binary, size: bytes.length, lines: binary ? 0 : countLines(bytes), header });
  }
  return facts;
}

function countLines(bytes: Buffer): number {
  let lines = 0;
  for (let offset = 0; offset < bytes.length; lines++) offset = bytes.indexOf(10, offset) + 1 || bytes.length;
  return lines;
}

/** Patches are keyed by their blob ids, so that no file name is ever read back from diff text. */
async function readPatches(repo: Repository, range: string[]): Promise<Map<string, string>> {
  const output = await repo.git(["-c", `core.bigFileThreshold=${MAX_TEXT_BYTES}`, ...DIFF_TREE, ...PATCH, ...range]);
  const patches = new Map<string, string>();
  for (const patch of output.toString().split("\ndiff --git ")) {
    const ids = /\nindex (\w+\.\.\w+)/.exec(patch)?.[1];
    if (ids && patch.includes("\n@@ ")) patches.set(ids, `${patch}\n`);
  }
  return patches;
}

async function hunksOf(
  repo: Repository,
  patches: Map<string, string>,
  before: EntrySide,
  after: EntrySide,
  wasBinary: boolean,
): Promise<Hunk[]> {
  const oldBlob = wasBinary ? undefined : before.blob;
  const missing = "0".repeat(before.id.length);
  const patch = patches.get(`${oldBlob ?? missing}..${after.blob ?? missing}`);
  if (patch) return parseHunks(patch);
  // Git took it for binary: it is marked `-diff`, or it was binary before. Bare trees carry no attributes.
  const trees = await Promise.all(
    [oldBlob, after.blob].map((blob) => repo.gitText(["mktree"], { input: blob ? `100644 blob ${blob}\tfile\n` : "" })),
  );
  return parseHunks((await repo.git([...DIFF_TREE, ...PATCH, "--text", ...trees])).toString());
}

async function describeModes(repo: Repository, before: EntrySide, after: EntrySide): Promise<string | undefined> {
  const describe = async ({ mode, id }: EntrySide) => {
    if (mode === SUBMODULE_MODE) return `submodule at ${id.slice(0, 10)}`;
    if (mode === LINK_MODE) return `symbolic link to ${JSON.stringify(await repo.gitText(["cat-file", "blob", id]))}`;
    return Number(mode) === 0 ? undefined : `mode ${mode}`;
  };
  const sides = [...new Set([await describe(before), await describe(after)])].filter((side) => side !== undefined);
  return sides.length === 1 && (before.blob || after.blob) ? undefined : sides.join(" → ");
}
