import { existsSync } from "node:fs";
import { lstat, mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf, UserError } from "../../core/errors.ts";
import { applyEdits, editsByPath, type LineEdit } from "../../core/line-edit.ts";
import type { Tree } from "../../core/tree.ts";
import { replaceFile } from "../../system/replace-file.ts";

/** Also in the spellings that Windows and macOS take for them. */
const FORBIDDEN_SEGMENT = /^(|\.\.|\.(git|onus)[. ]*|git~1)$|[\\\p{Cc}\p{Cf}]/iu;

export interface Rewrite {
  path: string;
  /** Undefined for a new file. */
  before?: Buffer;
  after: Buffer;
}

/** A fix writes only plain files of this repository, and never through a link. */
export async function whyNotEditable(root: string, path: string): Promise<string | undefined> {
  const segments = path.split("/");
  if (segments.some((segment) => FORBIDDEN_SEGMENT.test(segment)))
    return `${path} is outside the repository's own files, which are all that a fix may change.`;
  let place = root;
  for (const [index, segment] of segments.entries()) {
    place = join(place, segment);
    const stats = await lstat(place).catch(() => undefined);
    if (!stats) return undefined;
    if (stats.isSymbolicLink()) return `${path} is, or lies behind, a symbolic link.`;
    if (index === segments.length - 1 ? !stats.isFile() : !stats.isDirectory()) return `${path} is not a plain file.`;
    if (existsSync(join(place, ".git"))) return `${path} belongs to another repository.`;
  }
  return undefined;
}

/** The head's files with some edits made. */
export async function editedFiles(head: Tree, edits: LineEdit[]): Promise<{ path: string; content: Buffer }[]> {
  const files = [];
  for (const [path, own] of editsByPath(edits))
    files.push({ path, content: applyEdits((await head.bytes(path)) ?? Buffer.alloc(0), own) });
  return files;
}

/** Git may check a file out with other line endings than it stores. */
function sameLines(a: Buffer | undefined, b: Buffer | undefined): boolean {
  const [left, right] = [a, b].map((bytes) => bytes?.toString("latin1").replaceAll("\r\n", "\n"));
  return left === right;
}

/** The user's files, as far as they are still what was reviewed, or what a fix of this review made of that. */
export class WorkingTree {
  constructor(
    private readonly root: string,
    private readonly head: Tree,
    /** The sets of edits that earlier fixes wrote, or were about to. */
    private readonly written: LineEdit[][],
  ) {}

  /** What to write for the edits of one file, or why it must be left alone. */
  async rewrite(path: string, edits: LineEdit[]): Promise<Rewrite | string> {
    const refusal = await whyNotEditable(this.root, path);
    if (refusal) return refusal;
    const file = join(this.root, path);
    const before = existsSync(file) ? await readFile(file) : undefined;
    const reviewed = await this.head.bytes(path);
    if (sameLines(before, reviewed)) return { path, before, after: applyEdits(before ?? Buffer.alloc(0), edits) };
    const edited = (some: LineEdit[]) =>
      applyEdits(
        reviewed ?? Buffer.alloc(0),
        some.filter((edit) => edit.path === path),
      );
    const earlier = this.written.map(edited).find((version) => sameLines(before, version));
    if (!earlier) return `${path} is no longer as it was reviewed, so it was left alone. Review again.`;
    const after = edited(edits);
    if (before?.equals(earlier)) return { path, before, after };
    const ending = before?.includes("\r\n") ? "\r\n" : "\n";
    return { path, before, after: Buffer.from(after.toString("latin1").replace(/\r?\n/g, ending), "latin1") };
  }

  /** Each file is replaced in one step. If one cannot be, those before it are put back. */
  async write(rewrites: Rewrite[]): Promise<void> {
    for (const [index, { path, after }] of rewrites.entries()) {
      try {
        await this.put(path, after);
      } catch (error) {
        for (const done of rewrites.slice(0, index)) await this.put(done.path, done.before);
        throw new UserError(
          `Cannot write ${path}: ${messageOf(error)}. No file was changed. Mend that and run \`onus fix\`.`,
        );
      }
    }
  }

  private async put(path: string, content: Buffer | undefined): Promise<void> {
    const file = join(this.root, path);
    if (!content) return rm(file);
    await mkdir(dirname(file), { recursive: true });
    await replaceFile(file, content);
  }
}
