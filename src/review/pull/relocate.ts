import { findSnippet, type LineRange } from "../../core/anchors.ts";
import { type ChangedFile, changedLines, numberedLines } from "../../core/change.ts";
import type { Finding, Location } from "../../core/finding.ts";

/** The push's files, by the paths that they had before it. */
export function byEarlierPath(pushed: ChangedFile[]): Map<string, ChangedFile> {
  return new Map(pushed.map((file) => [file.oldPath ?? file.path, file]));
}

/** Where a line stands after a push. A line that was deleted gives the place where it was. */
function movedLine(file: ChangedFile, line: number): number {
  let shift = 0;
  for (const hunk of file.hunks) {
    if (line < hunk.oldStart + Number(hunk.oldLines === 0)) break;
    const inside = numberedLines(hunk).find((candidate) => candidate.sign !== "+" && candidate.old === line);
    if (inside) return Math.max(1, Math.min(inside.new, file.newLength));
    shift += hunk.newLines - hunk.oldLines;
  }
  return Math.max(1, line + shift);
}

/**
 * The finding with its lines at today's head. The push says roughly where they went, and the snippet says exactly,
 * since a rebase moves lines that no push touched. A suggested edit is kept only while its lines are the same.
 */
export async function relocate(
  finding: Finding,
  pushed: ReadonlyMap<string, ChangedFile>,
  linesOf: (path: string) => Promise<readonly (string | undefined)[]>,
): Promise<{ finding: Finding; intact: boolean }> {
  let intact = true;
  const locations: Location[] = [];
  for (const location of finding.locations) {
    const file = pushed.get(location.path);
    const path = file?.path ?? location.path;
    const lines = location.side === "new" && location.snippet ? await linesOf(path) : undefined;
    const guess = file && location.side === "new" ? movedLine(file, location.line) : location.line;
    const distance = ({ line }: LineRange) => Math.abs(line - guess);
    const found = findSnippet(lines ?? [], location.snippet ?? "").sort((a, b) => distance(a) - distance(b))[0]?.line;
    if (lines && !found) intact = false;
    const line = found ?? guess;
    locations.push({ ...location, path, line, endLine: location.endLine && location.endLine + line - location.line });
  }
  const unmoved = locations.every(({ line }, index) => line === finding.locations[index]?.line);
  const suggestion = intact && unmoved && !pushed.has(finding.suggestion?.path ?? "") ? finding.suggestion : undefined;
  return { finding: { ...finding, locations, suggestion }, intact };
}

/** Whether the push added a line of this location, or deleted one in it or right beside it. */
export function touchedBy(pushed: ChangedFile[], { path, side, line, endLine = line }: Location): boolean {
  const file = pushed.find((candidate) => candidate.path === path || candidate.oldPath === path);
  if (!file) return false;
  if (side === "old") return changedLines(file, "old").length > 0;
  return file.hunks
    .flatMap(numberedLines)
    .some(({ sign, new: at }) => sign !== " " && at >= line && at <= endLine + Number(sign === "-"));
}
