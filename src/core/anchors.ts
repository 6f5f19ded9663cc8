import { splitLines } from "./text.ts";

export interface LineRange {
  line: number;
  endLine: number;
}

/** A snippet as given, and without the diff signs or line numbers that models copy along with it. */
export function snippetReadings(snippet: string): string[][] {
  const lines = splitLines(snippet.replace(/^(\s*\n)+/, "").trimEnd());
  if (lines.length === 0) return [];
  const without = (sign: string) =>
    lines.filter((line) => !line.startsWith(sign)).map((line) => line.replace(/^[-+ ]/, ""));
  const readings = [lines, without("-"), without("+"), lines.map((line) => line.replace(/^\s*\d+[\t:|]/, ""))];
  return readings.filter((reading) => reading.some((line) => line.trim()));
}

const MATCHERS: ((line: string, wanted: string, first: boolean, last: boolean) => boolean)[] = [
  (line, wanted) => line === wanted,
  (line, wanted) => line.trim() === wanted.trim(),
  (line, wanted, first, last) => {
    const [text, part] = [line.trim(), wanted.trim()];
    return first && last
      ? text.includes(part)
      : first
        ? text.endsWith(part)
        : last
          ? text.startsWith(part)
          : text === part;
  },
];

/**
 * Where a snippet stands in a file: exact matches first, then those that ignore indentation, then those that begin
 * or end inside a line. `lines` may have holes where the file is not known.
 */
export function findSnippet(lines: readonly (string | undefined)[], snippet: string): LineRange[] {
  for (const wanted of snippetReadings(snippet)) {
    const starts = new Set<number>();
    for (const matches of MATCHERS) {
      for (let start = 0; start + wanted.length <= lines.length; start++) {
        const found = wanted.every((part, offset) => {
          const line = lines[start + offset];
          return line !== undefined && matches(line, part, offset === 0, offset === wanted.length - 1);
        });
        if (found) starts.add(start);
      }
    }
    if (starts.size > 0) return [...starts].map((start) => ({ line: start + 1, endLine: start + wanted.length }));
  }
  return [];
}

export function touches({ line, endLine }: LineRange, lines: ReadonlySet<number>): boolean {
  for (let number = line; number <= endLine; number++) if (lines.has(number)) return true;
  return false;
}

const MIN_QUOTE_CHARACTERS = 8;

/** Whether a quote really comes from these lines, and is long enough not to be a guess. */
export function quotes(lines: readonly string[], quote: string): boolean {
  const squeeze = (text: string) => text.replace(/\s+/g, "");
  const text = squeeze(lines.join(""));
  const longestLine = lines.reduce((longest, line) => Math.max(longest, squeeze(line).length), 0);
  if (longestLine === 0) return true;
  const whole = new Set(lines.map(squeeze));
  return snippetReadings(quote).some((reading) => {
    const wanted = squeeze(reading.join(""));
    const longEnough =
      wanted.length >= Math.min(MIN_QUOTE_CHARACTERS, longestLine) || (whole.has(wanted) && /(\w\W*){3}/.test(wanted));
    return longEnough && text.includes(wanted);
  });
}
