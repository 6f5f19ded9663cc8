import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect, test } from "vitest";
import { parseHunks } from "../../../src/core/change.ts";
import { fingerprint } from "../../../src/core/text.ts";
import { formatLedger, parseLedger } from "../../../src/forge/ledger.ts";
import { fitBody, sizeOf } from "../../../src/review/pull/post/fit.ts";
import { code, codeBlock, prose, table } from "../../../src/review/pull/post/inert.ts";
import { packLedger } from "../../../src/review/pull/post/pack-ledger.ts";
import { place } from "../../../src/review/pull/post/placement.ts";
import { withoutSecrets } from "../../../src/review/pull/post/secrets.ts";
import { parseRulings } from "../../../src/review/pull/rulings.ts";

const SEEDED = { seed: 5, numRuns: 200 };
const PIECES =
  "` `` ``` ~~~ \\ | @ann <b> </details> <!-- ![a](b) [a](b) http://a.b www.a.b a@b.cc /close # > - 1. * _ &#64; x".split(
    " ",
  );
const unruly = fc
  .array(fc.constantFrom(...PIECES, " ", "\n", "\r", "\n\n", "<!-- onus-post:a -->"), { maxLength: 12 })
  .map((parts) => parts.join(""));

/** The elements and the text outside code that a GitHub-flavoured parser makes of it. */
function rendered(markdown: string) {
  const types = new Set<string>();
  let text = "";
  const visit = (node) => {
    types.add(node.type);
    if (node.type === "text") text += node.value;
    node.children?.forEach(visit);
  };
  renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm, () => visit] }, markdown));
  return { types: [...types], text };
}

test("no text becomes markup, a mention, a quick action or a mark of ours", () => {
  const inert = ["root", "paragraph", "text", "inlineCode", "code", "table", "tableRow", "tableCell"];
  const property = fc.property(unruly, (input) => {
    const body = [
      prose(input),
      code(`${input}x`),
      codeBlock(input),
      table(["a", "b"], [[prose(input), "last"]]),
      "end",
    ].join("\n\n");
    const { types, text } = rendered(body);
    expect(types.filter((type) => !inert.includes(type))).toEqual([]);
    expect(text).toMatch(/lastend$/);
    expect(text).not.toMatch(/@\w/);
    expect(body).not.toMatch(/^\/close( |$)|<!-- onus-/m);
  });
  fc.assert(property, SEEDED);
});

test("a body keeps within its limit, in characters or bytes, and keeps its ending", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "文", "😀"), maxLength: 120, size: "max" });
  const parts = fc.array(fc.oneof(text, fc.record({ full: text, brief: text })));
  const limit = fc.record({ size: fc.integer({ min: 80, max: 900 }), unit: fc.constantFrom("bytes", "characters") });
  const property = fc.property(parts, limit, (parts, limit) => {
    const body = fitBody(parts, "ending", limit);
    return sizeOf(body, limit) <= limit.size && body.endsWith("ending");
  });
  fc.assert(property, SEEDED);
});

test("a comment is placed inside one hunk and inside its own span, or nowhere", () => {
  const hunks = parseHunks("@@ -3,3 +3,4 @@\n a\n-b\n+c\n+d\n e\n@@ -12,3 +13,2 @@\n f\n-g\n h\n");
  const files = new Map([["a", { path: "a", hunks }]]);
  const commentable = {
    new: [
      [3, 4, 5, 6],
      [13, 14],
    ],
    old: [[4], [13]],
  };
  for (const side of ["new", "old"])
    for (let line = 1; line < 17; line++)
      for (let endLine = line; endLine < 17; endLine++) {
        const position = place({ path: "a", side, line, endLine }, files, {
          oldSideComments: true,
          rangeComments: true,
        });
        const met = commentable[side]
          .map((lines) => lines.filter((at) => at >= line && at <= endLine))
          .find((lines) => lines.length > 0);
        expect(position && [position.startLine ?? position.line, position.line]).toEqual(met && [met[0], met.at(-1)]);
      }
});

test("a ledger gives up detail before findings, and with findings missing it is no anchor", () => {
  const noise = (seed: unknown) => Array.from({ length: 20 }, (_, index) => fingerprint([seed, index], 60)).join(" ");
  const finding = (index: number) => ({
    id: `f-${fingerprint([index], 8)}`,
    severity: index % 2 ? "critical" : "suggestion",
    confidence: "high",
    axis: "correctness",
    source: "1a",
    summary: noise(index),
    shortSummary: "Wrong",
    failureScenario: noise(-index),
    locations: [{ path: "a", line: 1, side: "new" }],
    evidence: { kind: "traced", trace: "Followed." },
    status: "open",
  });
  const ledger = (length: number) => ({
    ...{ round: 1, review: "a", at: "", commit: "abcdef0", base: "abcdef1", coverage: "complete", verdict: "block" },
    ...{ event: "comment", fixed: [], posted: [], decisions: [], digest: "" },
    findings: Array.from({ length }, (_, index) => finding(index + 1)),
  });
  const packed = [3, 200, 600].map((length) => packLedger(ledger(length), 32_000));
  expect(packed.every(({ length }) => length <= 32_000)).toBe(true);
  const [few, many, tooMany] = packed.map(parseLedger);
  expect(few).toEqual(ledger(3));
  expect([many.coverage, many.findings.length]).toEqual(["complete", 200]);
  expect([tooMany.coverage, tooMany.findings[0].severity]).toEqual(["partial", "critical"]);
  for (const damaged of [`${formatLedger(ledger(1))}\nmore text`, "<!-- onus-ledger:v1 AAAA -->"])
    expect(parseLedger(damaged)).toBeUndefined();
});

test("secrets go, by value and by shape, and paths stay", () => {
  const text = `postgres https://user:hunter2hunter2@host sk-ant-${"a1".repeat(12)} task-runner-configuration-file`;
  expect(withoutSecrets({ text, path: "postgres.ts" }, { DB_PASSWORD: "postgres", HOME: "configuration" })).toEqual({
    text: "[redacted] https://user:[redacted]@host [redacted] task-runner-configuration-file",
    path: "postgres.ts",
  });
});

test("a ruling counts only where a reader sees it given", () => {
  const lines = [
    "> /onus dismiss f-01",
    "try /onus dismiss f-02",
    "````",
    "```",
    "/onus dismiss f-03",
    "````",
    "<!--",
    "/onus approve c-04",
    "-->",
    "/onus dismiss f-05xyz",
    "/Onus APPROVE `C-06`: agreed",
    "/onus reopen f-07",
  ];
  expect(
    parseRulings({ author: "maintainer", body: lines.join("\r\n"), createdAt: "2026-01-01T08:00:00+08:00" }),
  ).toEqual([
    { id: "c-06", action: "approve", by: "maintainer", at: "2026-01-01T00:00:00.000Z", reason: "agreed" },
    { id: "f-07", action: "reopen", by: "maintainer", at: "2026-01-01T00:00:00.000Z" },
  ]);
});
