import type { Hunk } from "../../src/core/change.ts";

export interface Line {
  kind: "context" | "added" | "deleted";
  text: string;
  /** Absent on the side that lacks the line. */
  old?: number;
  new?: number;
}

/** Unchanged lines that are not shown. Gap N lies before hunk N. */
export interface Gap {
  index: number;
  hidden: number;
  first: boolean;
  last: boolean;
}

/** How many lines of each gap are shown, from its top and from its bottom. */
export type Expansions = Record<number, { top: number; bottom: number }>;

export type Passage = { gap: Gap } | { lines: Line[] };

/** A file's diff as runs of lines, with the gaps between them. `source` is the file at the head. */
export function passagesOf(hunks: Hunk[], length: number, expansions: Expansions, source: string[]): Passage[] {
  const passages: Passage[] = [];
  let [oldLine, newLine] = [1, 1];
  const add = (kind: Line["kind"], text: string) => {
    const line = {
      kind,
      text,
      old: kind === "added" ? undefined : oldLine++,
      new: kind === "deleted" ? undefined : newLine++,
    };
    const open = passages.at(-1);
    if (open && "lines" in open) open.lines.push(line);
    else passages.push({ lines: [line] });
  };
  const addContext = (count: number) => {
    for (let added = 0; added < count; added++) add("context", source[newLine - 1] ?? "");
  };
  for (const [index, hunk] of [...hunks, undefined].entries()) {
    const size = Math.max(0, (hunk ? hunk.newStart + Number(hunk.newLines === 0) : length + 1) - newLine);
    const top = Math.min(size, expansions[index]?.top ?? 0);
    const bottom = Math.min(size - top, expansions[index]?.bottom ?? 0);
    const hidden = size - top - bottom;
    addContext(top);
    if (hidden > 0) passages.push({ gap: { index, hidden, first: index === 0, last: !hunk } });
    oldLine += hidden;
    newLine += hidden;
    addContext(bottom);
    for (const line of hunk?.lines ?? [])
      add(line[0] === "+" ? "added" : line[0] === "-" ? "deleted" : "context", line.slice(1));
  }
  return passages;
}

export interface Pair {
  old?: Line;
  new?: Line;
}

/** Sets each deleted line beside the added one that took its place. */
export function pairLines(lines: Line[]): Pair[] {
  const pairs: Pair[] = [];
  let unmatched = 0;
  for (const line of lines) {
    if (line.kind === "added" && unmatched > 0) (pairs[pairs.length - unmatched--] as Pair).new = line;
    else {
      pairs.push({ old: line.kind === "added" ? undefined : line, new: line.kind === "deleted" ? undefined : line });
      unmatched = line.kind === "deleted" ? unmatched + 1 : 0;
    }
  }
  return pairs;
}
