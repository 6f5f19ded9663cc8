import { existsSync } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import { dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { UserError } from "../../core/errors.ts";
import { decodeText } from "../../core/text.ts";
import { openRepository } from "../../git/repository.ts";
import { resolveCommit } from "../../git/revisions.ts";
import { openTree } from "../../git/tree.ts";
import { parseDocument, refuseIfHuge } from "./spec/document.ts";
import { loadSpec, type ReadFile, type Spec } from "./spec/load.ts";
import { treeReader } from "./tree-reader.ts";

/** Reads a file, or `REV:path` as git spells it. */
export async function openSpec(cwd: string, name: string): Promise<Spec> {
  const file = resolve(cwd, name);
  const inRevision = existsSync(file) ? null : /^([^:]{2,}|@):(.+)$/.exec(name);
  const { path, read } = inRevision
    ? await fromRevision(cwd, inRevision[1] ?? "", inRevision[2] ?? "")
    : await fromDisk(cwd, file);
  const text = await read(path);
  if (text === undefined)
    throw new UserError(`${name} is not a file. Name a spec file, or REV:path from the repository's root.`);
  return loadSpec(parseDocument(path, text), read);
}

interface Source {
  path: string;
  read: ReadFile;
}

async function fromRevision(cwd: string, revision: string, path: string): Promise<Source> {
  const repo = await openRepository(cwd);
  const tree = openTree(repo, await resolveCommit(repo, revision));
  const fromRoot = /^\.\.?\//.test(path)
    ? pathWithin(repo.root, resolve(await realpath(cwd), path))
    : posix.normalize(path);
  return { path: fromRoot ?? path, read: treeReader(tree) };
}

/** References may not leave the file's repository; with none, the current folder or else the file's own. */
async function fromDisk(cwd: string, given: string): Promise<Source> {
  const [file, here] = await Promise.all([realpath(given).catch(() => given), realpath(cwd)]);
  const root = repositoryAround(dirname(file)) ?? (pathWithin(here, file) ? here : dirname(file));
  const read: ReadFile = async (path) => {
    const real = await realpath(join(root, path)).catch(() => undefined);
    const entry = real && pathWithin(root, real) ? await stat(real) : undefined;
    if (!real || !entry?.isFile()) return undefined;
    refuseIfHuge(path, entry.size);
    return decodeText(await readFile(real));
  };
  return { path: pathWithin(root, file) ?? file, read };
}

function repositoryAround(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
}

function pathWithin(root: string, file: string): string | undefined {
  const path = relative(root, file);
  return path.split(sep)[0] === ".." || isAbsolute(path) ? undefined : path.replaceAll(sep, "/");
}
