import fc from "fast-check";
import { expect, test } from "vitest";
import { numberedLines } from "../../src/core/change.ts";
import { chunkFiles } from "../../src/core/chunks.ts";
import { estimateTokens } from "../../src/core/text.ts";
import { diffText } from "../../src/review/find/diff-text.ts";

const line = fc
  .tuple(fc.constantFrom("+", "-", " "), fc.constantFrom("", "top()", "  inner()", "}", "x".repeat(90)))
  .map((parts) => parts.join(""));
const file = (lines: string[], index: number) => ({
  path: `file${index}`,
  status: "modified",
  kind: "source",
  hunks: [{ oldStart: 5, oldLines: 1, newStart: 9, newLines: 1, lines: ["+first", ...lines] }],
});
const changed = (files) =>
  files.flatMap(({ path, hunks }) =>
    hunks
      .flatMap(numberedLines)
      .filter(({ sign }) => sign !== " ")
      .map((each) => ({ path, ...each })),
  );

test("every changed line is in exactly one chunk, under its own number, and no chunk passes the token limit", () => {
  const change = fc.array(fc.array(line, { maxLength: 120, size: "max" }), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(
      change,
      fc.integer({ min: 5, max: 60 }),
      fc.integer({ min: 100, max: 900 }),
      (contents, lines, tokens) => {
        const files = contents.map(file);
        const { chunks, oversized } = chunkFiles([files], { lines, tokens });
        expect([changed(chunks.flat()), oversized]).toEqual([changed(files), []]);
        for (const chunk of chunks) expect(estimateTokens(diffText(chunk))).toBeLessThanOrEqual(tokens);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test("the files of a cohort stay together", () => {
  const [a, b, c] = [30, 15, 15].map((length, index) => file(Array(length).fill("+x"), index));
  const { chunks } = chunkFiles([[a], [b, c]], { lines: 50, tokens: 10_000 });
  expect(chunks.map((files) => files.map(({ path }) => path))).toEqual([["file0"], ["file1", "file2"]]);
});
