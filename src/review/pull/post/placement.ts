import { type ChangedFile, type DiffLine, numberedLines } from "../../../core/change.ts";
import type { Location } from "../../../core/finding.ts";
import type { DraftComment, ForgeTraits } from "../../../forge/forge.ts";

export type Position = Omit<DraftComment, "key" | "body">;
type Span = Pick<Location, "path" | "line" | "endLine" | "side" | "snippet">;

/**
 * Where a comment on `span` can go. A forge refuses a whole review for one comment outside the diff, so a range is
 * narrowed to the first hunk that it meets, and a span that meets none has no position.
 */
export function place(
  span: Span,
  files: ReadonlyMap<string, ChangedFile>,
  traits: Pick<ForgeTraits, "oldSideComments" | "rangeComments">,
): Position | undefined {
  const { side, line: first, endLine: last = first } = span;
  const file = files.get(span.path);
  if (!file || (side === "old" && !traits.oldSideComments)) return undefined;
  const within = (line: DiffLine) =>
    (side === "old" ? line.sign === "-" : line.sign !== "-") && line[side] >= first && line[side] <= last;
  for (const hunk of file.hunks) {
    const lines = numberedLines(hunk).filter(within);
    const [start, end] = [lines[0], lines.at(-1)];
    if (!start || !end) continue;
    // An earlier round numbered deleted lines by the base of its day.
    if (side === "old" && span.snippet?.includes(end.text.trim()) === false) return undefined;
    return {
      path: file.path,
      oldPath: file.oldPath,
      side,
      line: end[side],
      startLine: traits.rangeComments && start !== end ? start[side] : undefined,
      oldLine: end.sign === " " ? end.old : undefined,
    };
  }
  return undefined;
}

/** By their new and their old paths. */
export function filesByPath(files: ChangedFile[]): Map<string, ChangedFile> {
  return new Map([
    ...files.map((file) => [file.oldPath ?? file.path, file] as const),
    ...files.map((file) => [file.path, file] as const),
  ]);
}
