import { structuredPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { pairLines, passagesOf } from "../../web/diff/passages.ts";

const file = fc.array(fc.constantFrom("a", "b", "c", "d"), { maxLength: 40, size: "max" });
const text = (lines: string[]) => lines.map((line) => `${line}\n`).join("");

test("however a diff is expanded, every line shows its own text under its own number, in order", () => {
  const expansions = fc.array(fc.record({ top: fc.nat(6), bottom: fc.nat(6) }));
  fc.assert(
    fc.property(file, file, expansions, (before, after, expansions) => {
      // Git numbers an empty side by the line before it.
      const hunks = structuredPatch("", "", text(before), text(after), "", "", { context: 1 }).hunks.map((hunk) => ({
        ...hunk,
        newStart: hunk.newStart - Number(hunk.newLines === 0),
      }));
      const passages = passagesOf(hunks, after.length, { ...expansions }, after);
      const pairs = passages.flatMap((part) => ("lines" in part ? pairLines(part.lines) : []));
      const hidden = passages.reduce((sum, part) => sum + ("gap" in part ? part.gap.hidden : 0), 0);
      for (const [side, source] of [
        ["old", before],
        ["new", after],
      ] as const) {
        const lines = pairs.flatMap((pair) => pair[side] ?? []);
        const numbers = lines.map((line) => line[side]);
        expect(lines.map((line) => line.text)).toEqual(numbers.map((number) => source[number - 1]));
        expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
        expect(lines.length + hidden).toBe(source.length);
      }
    }),
    { seed: 7, numRuns: 300 },
  );
});
