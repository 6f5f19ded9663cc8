import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chromium, type Page } from "playwright-core";
import { expect } from "vitest";
import { findProgram } from "../../src/sandbox/host-tools.ts";

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** A page that notes what must never happen: a script's error, a request to another host, a broken policy. */
export async function openBrowser() {
  const browser = await chromium.launch({ executablePath: findProgram("chromium") });
  const page = await (
    await browser.newContext({ viewport: { width: 1400, height: 900 }, reducedMotion: "reduce" })
  ).newPage();
  const faults: string[] = [];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(http:\/\/127\.0\.0\.1:|data:)/.test(request.url()) || faults.push(request.url()));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  return { page, faults, close: () => browser.close() };
}

/** axe-core is slow, so each screen is checked in one of the two themes. */
export async function expectAccessible(page: Page, colorScheme: "light" | "dark") {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axeSource);
  await page.emulateMedia({ colorScheme });
  const serious = await page.evaluate(`axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) =>
    violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ nodes }) => nodes.map(({ html, failureSummary }) => html + failureSummary)))`);
  expect(serious).toEqual([]);
}
