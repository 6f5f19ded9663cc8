import type { ChangedFile, Hunk } from "../../core/change.ts";
import { chunkFiles } from "../../core/chunks.ts";
import type { Finding, Location } from "../../core/finding.ts";
import { diffText, promptPath } from "../find/diff-text.ts";
import { section, within } from "../find/preface.ts";
import type { Reading } from "../find/reading.ts";
import { factsAbout } from "../find/scope-text.ts";
import type { Run } from "../run.ts";

const SURROUNDING_LINES = 25;
const MAX_DIFF_TOKENS = 12_000;
const MAX_EXCERPT_TOKENS = 6000;

function distance(file: ChangedFile, hunk: Hunk, locations: Location[]): number {
  const gaps = locations
    .filter(({ path }) => path === file.path)
    .map(({ line, side }) => {
      const [start, length] = side === "new" ? [hunk.newStart, hunk.newLines] : [hunk.oldStart, hunk.oldLines];
      return Math.max(0, start - line, line - start - length);
    });
  return Math.min(...gaps, Number.MAX_SAFE_INTEGER - Number(file.kind === "source"));
}

/** The hunks nearest to some claims, as many as fit, and the code around each claim. */
export async function claimContext(run: Run, reading: Reading, claims: Finding[]): Promise<string> {
  const locations = claims.flatMap((claim) => claim.locations.slice(0, 5));
  const paths = new Set(locations.map(({ path }) => path));
  const relevant = (run.subject.scope ?? run.subject.change.files).filter(
    ({ path, exempt }) => paths.has(path) || (reading.plan.small && !exempt),
  );
  const limit = { lines: Infinity, tokens: Math.min(reading.diffRoom / 2, MAX_DIFF_TOKENS) };
  const pieces = chunkFiles([relevant], limit)
    .chunks.flat()
    .flatMap((file) => file.hunks.map((hunk) => ({ file, hunk, gap: distance(file, hunk, locations) })));
  const nearestFirst = pieces.toSorted((a, b) => a.gap - b.gap).map(({ file, hunk }) => [{ ...file, hunks: [hunk] }]);
  const shown = chunkFiles(nearestFirst, limit).chunks[0]?.flatMap(({ hunks }) => hunks) ?? [];
  const files = relevant
    .map((file) => ({
      ...file,
      hunks: pieces
        .filter((piece) => piece.file.path === file.path && shown.includes(piece.hunk))
        .map(({ hunk }) => hunk),
    }))
    .filter(({ hunks }) => hunks.length > 0);
  const complete = shown.length === pieces.length && reading.plan.small;
  return [
    factsAbout(reading, paths),
    section(complete ? "The change" : "The part of the change nearest to the claims", diffText(files)),
    section(
      "Code around the claims, after the change",
      within(Math.min(reading.diffRoom / 4, MAX_EXCERPT_TOKENS), await excerpts(reading, locations)),
    ),
  ].join("");
}

async function excerpts({ locator }: Reading, locations: Location[]): Promise<string> {
  const current = locations.filter(({ side }) => side === "new");
  const parts: string[] = [];
  for (const path of new Set(current.map((location) => location.path))) {
    const near = (number: number) =>
      current.some(
        ({ path: other, line, endLine = line }) =>
          other === path && number >= line - SURROUNDING_LINES && number <= endLine + SURROUNDING_LINES,
      );
    const lines = (await locator.lines(path, "new")).flatMap((text, index) =>
      near(index + 1) ? [`${index + 1}\t${text}`] : [],
    );
    parts.push(`## ${promptPath(path)}`, ...lines);
  }
  return parts.join("\n");
}
