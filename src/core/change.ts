import { z } from "zod";

export const FileKind = z.enum(["source", "test", "docs", "generated", "binary"]);
export type FileKind = z.infer<typeof FileKind>;

export const FileStatus = z.enum(["added", "modified", "deleted", "renamed"]);
export type FileStatus = z.infer<typeof FileStatus>;

export const Side = z.enum(["old", "new"]);
export type Side = z.infer<typeof Side>;

export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** Each begins with " ", "+" or "-", and has no line ending. */
  lines: string[];
}

export interface ChangedFile {
  path: string;
  oldPath?: string;
  status: FileStatus;
  kind: FileKind;
  /** Git blob ids; absent on a side where the file is missing or is a submodule. */
  oldBlob?: string;
  newBlob?: string;
  /** Lines in the whole file, before and after. */
  oldLength: number;
  newLength: number;
  added: number;
  deleted: number;
  /** Three lines of context. Empty for binary and withheld files. */
  hunks: Hunk[];
  /** What the hunks do not show: a mode change, a submodule bump, a link's target. */
  note?: string;
  /** Why no model has to read it. */
  exempt?: string;
  /** Why its text could not be had. Such a file stays unread. */
  withheld?: string;
}

export interface Change {
  /** Commit ids. Uncommitted work is frozen into a commit that only Onus sees. */
  base: string;
  head: string;
  /** Files with no diff, reviewed as if new: `base` then has the same content as `head`. */
  whole: boolean;
  files: ChangedFile[];
}

export interface DiffLine {
  sign: " " | "+" | "-";
  text: string;
  /** The line's number on each side; on a side that lacks it, the number of the next line there. */
  old: number;
  new: number;
}

export function numberedLines(hunk: Hunk): DiffLine[] {
  let oldLine = hunk.oldStart + Number(hunk.oldLines === 0);
  let newLine = hunk.newStart + Number(hunk.newLines === 0);
  return hunk.lines.map((line) => {
    const sign = line[0] as DiffLine["sign"];
    return {
      sign,
      text: line.slice(1),
      old: sign === "+" ? oldLine : oldLine++,
      new: sign === "-" ? newLine : newLine++,
    };
  });
}

/** The numbers of the added lines (`new`) or the deleted ones (`old`). */
export function changedLines(file: ChangedFile, side: Side): number[] {
  const sign = side === "new" ? "+" : "-";
  return file.hunks.flatMap((hunk) => numberedLines(hunk).flatMap((line) => (line.sign === sign ? [line[side]] : [])));
}

/** Reads the hunks of one file's unified diff; any header before them is passed over. */
export function parseHunks(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const header = line[0] === "@" && /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(line);
    if (header) {
      const [, oldStart, oldLines = 1, newStart, newLines = 1] = header;
      hunks.push({
        oldStart: Number(oldStart),
        oldLines: Number(oldLines),
        newStart: Number(newStart),
        newLines: Number(newLines),
        lines: [],
      });
    } else if (line[0] === " " || line[0] === "+" || line[0] === "-") {
      hunks.at(-1)?.lines.push(line[1] === "\ufeff" ? line[0] + line.slice(2) : line);
    }
  }
  return hunks;
}
