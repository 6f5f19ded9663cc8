// The Studio on a large change beside a small one, and under 100 watches: npx tsx bench/studio.ts [--runs N]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";
import { findProgram } from "../src/sandbox/host-tools.ts";
import { makeChange } from "./studio/make-change.ts";
import { measureOpening, measureScrolling } from "./studio/page.ts";
import { serve } from "./studio/serve.ts";
import { measureWatches } from "./studio/watches.ts";
import { median } from "./support/measure.ts";

const { values } = parseArgs({ options: { runs: { type: "string", default: "7" } } });
const executablePath = findProgram("chromium");
if (!executablePath) throw new Error("This benchmark needs chromium on PATH.");

const folder = mkdtempSync(join(tmpdir(), "onus-bench-"));
const changes = [10, 1000].map((files) => makeChange(join(folder, `${files}-files`), files));
const studio = await serve(changes[0] as string, join(folder, "home"));
const browser = await chromium.launch({ executablePath });

try {
  const reviews: string[] = [];
  for (const path of changes) {
    await studio.call("addRepository", { path });
    reviews.push((await studio.call("compute", { repository: path, run: false })).review);
  }
  const links = {
    "a review": reviews.map((review) => `${studio.url}&review=${review}`),
    "uncommitted work": changes.map((path) => `${studio.url}&repository=${encodeURIComponent(path)}`),
  };
  const rows = [];
  for (const [opening, pair] of Object.entries(links)) {
    const times: [number[], number[]] = [[], []];
    for (let run = 0; run < Number(values.runs); run++) {
      for (const [size, link] of pair.entries()) times[size]?.push(await measureOpening(browser, link));
    }
    const [small, large] = times.map(median) as [number, number];
    rows.push({
      opening,
      "10 files, ms": Math.round(small),
      "1,000 files, ms": Math.round(large),
      ratio: (large / small).toFixed(2),
    });
  }
  console.table(rows);
  const [small, large] = links["a review"] as [string, string];
  console.table({
    "10 files": await measureScrolling(browser, small),
    "1,000 files": await measureScrolling(browser, large),
  });
  console.table(await measureWatches(studio, reviews[0] as string));
} finally {
  await browser.close();
  await studio.stop();
  rmSync(folder, { recursive: true, force: true });
}
