import { posix } from "node:path";
import { ZodError } from "zod";
import type { ChangedFile } from "../../core/change.ts";
import type { DependencyDiff } from "../../core/dependency.ts";
import { messageOf } from "../../core/errors.ts";
import { shorten } from "../../core/text.ts";
import type { Tree } from "../../core/tree.ts";
import type { CheckContext } from "../check.ts";
import { compareLocks } from "./compare.ts";
import { FORMATS } from "./formats.ts";
import type { LockedPackage, LockfileFormat } from "./lockfile.ts";

const LARGEST_MEGABYTES = 64;

interface ChangedLockfile {
  path: string;
  oldPath: string;
  format: LockfileFormat;
}

type Paths = Pick<ChangedFile, "path" | "oldPath">;

/** One entry for each lockfile among `files` whose packages changed, or that cannot be read. */
export async function diffLockfiles(files: Paths[], trees: CheckContext["trees"]): Promise<DependencyDiff[]> {
  const diffs: DependencyDiff[] = [];
  for (const lockfile of changedLockfiles(files)) diffs.push(await diffLockfile(lockfile, trees));
  return diffs.filter(({ error, changes }) => error || changes.length > 0);
}

function changedLockfiles(files: Paths[]): Iterable<ChangedLockfile> {
  const lockfiles = new Map<string, ChangedLockfile>();
  for (const { path, oldPath = path } of files) {
    for (const format of FORMATS) {
      const [named, wasNamed] = [path, oldPath].map((side) => format.name.test(posix.basename(side)));
      if (named) lockfiles.set(path, { path, oldPath: wasNamed ? oldPath : path, format });
      else if (wasNamed) lockfiles.set(oldPath, { path: oldPath, oldPath, format });
      else if (format.companion?.name === posix.basename(path)) {
        const main = posix.join(posix.dirname(path), format.companion.of);
        if (!lockfiles.has(main)) lockfiles.set(main, { path: main, oldPath: main, format });
      }
    }
  }
  return lockfiles.values();
}

async function diffLockfile(
  { path, oldPath, format }: ChangedLockfile,
  trees: CheckContext["trees"],
): Promise<DependencyDiff> {
  const diff = { path, ecosystem: format.ecosystem };
  const read = (side: "base" | "head", file: string) =>
    readSide(format, trees[side], file).catch((cause: unknown) => {
      throw new Error(`the ${side} side cannot be read: ${explain(cause)}`);
    });
  try {
    return { ...diff, changes: compareLocks(await read("base", oldPath), await read("head", path)) };
  } catch (error) {
    return { ...diff, changes: [], error: messageOf(error) };
  }
}

/** Only a side that has no such file is empty. */
async function readSide(format: LockfileFormat, tree: Tree, path: string): Promise<LockedPackage[]> {
  const entry = (await tree.entries()).get(path);
  if (!entry) return [];
  if (entry.link) throw new Error("it is a symbolic link");
  if (entry.size > LARGEST_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${LARGEST_MEGABYTES} MB`);
  const text = await tree.text(path);
  if (!text?.trim()) throw new Error("it is empty");
  const conflict = text.search(/^<{7} /m);
  if (conflict >= 0) throw new Error(`line ${text.slice(0, conflict).split("\n").length} starts a merge conflict`);
  const folder = posix.dirname(path);
  return format.read(text, { tree, folder, sibling: (name) => tree.text(posix.join(folder, name)) });
}

function explain(error: unknown): string {
  const issue = error instanceof ZodError ? error.issues[0] : undefined;
  if (issue) return shorten(`${issue.path.join(".") || "top level"}: ${issue.message}`, 200);
  const line = error instanceof Error && "line" in error ? ` (line ${error.line})` : "";
  return shorten(messageOf(error).split("\n")[0] ?? "", 200) + line;
}
