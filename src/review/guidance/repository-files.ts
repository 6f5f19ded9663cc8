import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { UserError } from "../../core/errors.ts";
import { decodeText } from "../../core/text.ts";
import type { Tree } from "../../core/tree.ts";

const MAX_BYTES = 1024 * 1024;

/** Reads a file that a repository supplies, in any letter case. */
export type RepositoryFiles = (path: string) => Promise<string | undefined>;

function inAnyCase(names: Iterable<string>, wanted: string): string | undefined {
  const alike = [...names].filter((name) => name.toLowerCase() === wanted.toLowerCase());
  return alike.includes(wanted) ? wanted : alike[0];
}

function checkSize(path: string, size: number): void {
  if (size > MAX_BYTES) throw new UserError(`${path} is larger than 1 MiB. Shorten it.`);
}

export function committedFiles(tree: Tree): RepositoryFiles {
  return async (path) => {
    const entries = await tree.entries();
    const found = inAnyCase(entries.keys(), path);
    if (!found) return undefined;
    checkSize(found, entries.get(found)?.size ?? 0);
    return tree.text(found);
  };
}

/** Includes ignored files, and leaves out links that lead out of the repository. */
export function workingFiles(root: string): RepositoryFiles {
  return async (path) => {
    let file = root;
    for (const segment of path.split("/")) {
      const name = inAnyCase(await readdir(file).catch(() => []), segment);
      if (!name) return undefined;
      file = join(file, name);
    }
    const target = await realpath(file).catch(() => "");
    if (!target.startsWith((await realpath(root)) + sep)) return undefined;
    const stats = await stat(target);
    checkSize(path, stats.size);
    return stats.isFile() ? decodeText(await readFile(target)) : undefined;
  };
}
