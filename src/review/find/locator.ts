import { findSnippet, type LineRange, touches } from "../../core/anchors.ts";
import { type ChangedFile, changedLines, numberedLines, type Side } from "../../core/change.ts";
import type { Location } from "../../core/finding.ts";
import { splitLines } from "../../core/text.ts";
import type { Run } from "../run.ts";
import type { Anchor } from "./answer.ts";

type Lines = (string | undefined)[];

/** Turns a model's quoted snippets into lines of the reviewed code. */
export class Locator {
  private readonly changed = new Map<string, ChangedFile>();
  private readonly cache = new Map<string, Promise<Lines>>();

  constructor(private readonly run: Pick<Run, "subject" | "trees">) {
    for (const file of run.subject.change.files) if (file.oldPath) this.changed.set(file.oldPath, file);
    for (const file of run.subject.change.files) this.changed.set(file.path, file);
  }

  /** Has holes in light mode, where only the hunks are known. Empty when there is no such file. */
  lines(path: string, side: Side): Promise<Lines> {
    const key = `${side}:${path}`;
    const lines = this.cache.get(key) ?? this.read(path, side);
    this.cache.set(key, lines);
    return lines;
  }

  /** Prefers added lines, then deleted ones, then the rest of the file; and of those, the nearest to `line`. */
  async locate({ path: written, snippet, line }: Anchor): Promise<Location | undefined> {
    const plain = written.replace(/^\.\//, "");
    const file = this.changed.get(plain);
    const path = file?.path ?? plain;
    const [current, old] = await Promise.all([this.lines(path, "new"), file ? this.lines(path, "old") : []]);
    const inCurrent = findSnippet(current, snippet);
    const among = (ranges: LineRange[], numbers: number[]) => {
      const set = new Set(numbers);
      return ranges.filter((range) => touches(range, set));
    };
    const shown = file?.hunks.flatMap((hunk) => numberedLines(hunk).map((each) => each.new)) ?? [];
    const choices: [Side, LineRange[]][] = [
      ["new", line === undefined ? [] : among(inCurrent, [line])],
      ["new", among(inCurrent, file ? changedLines(file, "new") : [])],
      ["old", among(findSnippet(old, snippet), file ? changedLines(file, "old") : [])],
      ["new", among(inCurrent, shown)],
      ["new", inCurrent],
    ];
    const [side, ranges] = choices.find(([, found]) => found.length > 0) ?? [];
    const distance = (range: LineRange) => (line === undefined ? 0 : Math.abs(range.line - line));
    const range = ranges?.toSorted((a, b) => distance(a) - distance(b))[0];
    if (!side || !range) return this.whereDeleted(path, snippet, current);
    const text = (side === "new" ? current : old).slice(range.line - 1, range.endLine).join("\n");
    return {
      path,
      line: range.line,
      endLine: range.endLine > range.line ? range.endLine : undefined,
      side,
      snippet: text,
    };
  }

  /** A later round shows deleted lines that an earlier push added. Neither side has them, so their gap stands for them. */
  private whereDeleted(path: string, snippet: string, current: Lines): Location | undefined {
    for (const hunk of this.run.subject.scope?.find((file) => file.path === path)?.hunks ?? []) {
      const before = numberedLines(hunk).filter(({ sign }) => sign !== "+");
      const [range] = findSnippet(
        before.map(({ text }) => text),
        snippet,
      );
      const deleted = range && before.slice(range.line - 1, range.endLine).find(({ sign }) => sign === "-");
      if (!deleted) continue;
      const line = Math.max(1, Math.min(deleted.new, current.length));
      return { path, line, side: "new", snippet: current[line - 1] };
    }
    return undefined;
  }

  private async read(path: string, side: Side): Promise<Lines> {
    const file = this.changed.get(path);
    const { head, base } = this.run.trees;
    const text = await (side === "new" ? head.text(path) : base.text(file?.oldPath ?? path));
    if (text !== undefined) return splitLines(text);
    const lines: Lines = [];
    for (const line of file?.hunks.flatMap(numberedLines) ?? []) {
      if (line.sign !== (side === "new" ? "-" : "+")) lines[line[side] - 1] = line.text;
    }
    return lines;
  }
}
