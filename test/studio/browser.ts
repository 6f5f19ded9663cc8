import axe from "axe-core";
import { chromium, type Page } from "playwright-core";
import { expect } from "vitest";
import { findProgram } from "../../src/sandbox/host-tools.ts";

/** A page that notes what must never happen: a script's error, a request to another host, a broken policy. */
export async function openBrowser() {
  const browser = await chromium.launch({ executablePath: findProgram("chromium") });
  const page = await (
    await browser.newContext({ viewport: { width: 1400, height: 900 }, reducedMotion: "reduce" })
  ).newPage();
  const faults: string[] = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(http:\/\/127\.0\.0\.1:|data:)/.test(request.url()) || faults.push(request.url()));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  return { page, faults, close: () => browser.close() };
}

/** Every rule in light; in dark, the one that depends on the colours. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  for (const [colorScheme, only] of [
    ["dark", { runOnly: ["color-contrast"] }],
    ["light", {}],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    const options = JSON.stringify({ ...only, resultTypes: ["violations"], preload: false });
    const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${options})`);
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(
      serious.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${colorScheme} ${id}: ${node.html} ${node.failureSummary}`),
      ),
    ).toEqual([]);
  }
}
