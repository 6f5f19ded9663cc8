import { existsSync, lstatSync, realpathSync } from "node:fs";
import { chmod, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { UserError } from "../core/errors.ts";
import { decodeText } from "../core/text.ts";

const MAX_READ_BYTES = 128 * 1024 * 1024;

export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Undefined if `path`, or a link on the way to it, leads out of `folder`. The path need not exist yet. */
export function pathInside(folder: string, path: string): string | undefined {
  const target = resolve(folder, path);
  if (path.includes("\0") || target === folder || !isInside(folder, target) || !existsSync(folder)) return undefined;
  try {
    let ancestor = dirname(target);
    while (!lstatSync(ancestor, { throwIfNoEntry: false })) ancestor = dirname(ancestor);
    return isInside(realpathSync(folder), realpathSync(ancestor)) ? target : undefined;
  } catch {
    return undefined;
  }
}

/** Reads what reviewed code left in its tree: a regular file of bounded size, never a link or a pipe. */
export async function readInside(folder: string, path: string): Promise<Buffer | undefined> {
  const file = pathInside(folder, path);
  const stats = file ? lstatSync(file, { throwIfNoEntry: false }) : undefined;
  return file && stats?.isFile() && stats.size <= MAX_READ_BYTES ? readFile(file) : undefined;
}

export async function readTextInside(folder: string, path: string): Promise<string | undefined> {
  const bytes = await readInside(folder, path);
  return bytes && decodeText(bytes);
}

/** A whole file's new content; null deletes it. */
export interface FileEdit {
  path: string;
  content: string | Uint8Array | null;
}

/** Replaces a link rather than writing through it, and keeps a file's mode. */
export async function writeInside(folder: string, edits: readonly FileEdit[]): Promise<void> {
  for (const { path, content } of edits) {
    const file = pathInside(folder, path);
    if (!file) throw new UserError(`${path} is outside the tree. Use a path relative to the repository's root.`);
    const existing = lstatSync(file, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new UserError(`${path} is a folder. Name a file.`);
    await rm(file, { force: true });
    if (content === null) continue;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content, { mode: existing?.isFile() ? existing.mode : undefined });
  }
}

/** Also removes folders that were made read-only, as Go's module cache is. */
export async function removeFolder(folder: string): Promise<void> {
  const remove = () => rm(folder, { recursive: true, force: true, maxRetries: 2 });
  await remove().catch(() => makeWritable(folder).then(remove));
}

async function makeWritable(folder: string): Promise<void> {
  await chmod(folder, 0o700);
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) await makeWritable(join(folder, entry.name));
  }
}
