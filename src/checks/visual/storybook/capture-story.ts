import type { Browser, Page } from "playwright-core";

const STORY_TIMEOUT_MS = 30_000;
const MOST_SHOTS = 12;

/** The same pixels from the same page, and no host but the one that serves it. */
export const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-lcd-text",
  "--disable-partial-raster",
  "--disable-skia-runtime-opts",
  "--font-render-hinting=none",
  "--force-color-profile=srgb",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Every story starts with empty storage, the same random numbers, and no animation for Storybook to wait for. */
const FRESH_START = `{
  if (window === top) { localStorage.clear(); sessionStorage.clear(); }
  const still = new CSSStyleSheet();
  still.replaceSync("*, ::before, ::after { animation-duration: 0s !important; animation-delay: 0s !important; transition-duration: 0s !important; transition-delay: 0s !important }");
  document.adoptedStyleSheets = [still];
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}`;

/** Falsy until Storybook has rendered and played the story, or given up. */
const OUTCOME = `(() => {
  const last = (event) => window.__STORYBOOK_ADDONS_CHANNEL__?.last(event)?.[0];
  const thrown = last("playFunctionThrewException") ?? last("storyThrewException");
  if (thrown) return { error: thrown.message || "it threw" };
  if (document.body?.classList.contains("sb-show-errordisplay"))
    return { error: document.querySelector("#error-message")?.textContent || "it threw" };
  if (last("storyMissing")) return { error: "Storybook cannot find it" };
  return last("storyRendered") && {};
})()`;

const LOADED = `document.fonts.status === "loaded" && [...document.images].every((image) => {
  image.loading = "eager";
  return image.complete;
})`;

export async function openPage(browser: Browser): Promise<Page> {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
    locale: "en-US",
    timezoneId: "UTC",
  });
  context.setDefaultTimeout(STORY_TIMEOUT_MS);
  await context.clock.setFixedTime("2025-01-15T12:00:00Z");
  await context.addInitScript(FRESH_START);
  return context.newPage();
}

/** Throws when the story fails, or never comes to rest. */
export async function captureStory(page: Page, url: string): Promise<Buffer> {
  await page.context().clearCookies();
  await page.goto(url);
  await requireRendered(page);
  await page.waitForFunction(LOADED);
  let previous: Buffer | undefined;
  for (let shots = 0; shots < MOST_SHOTS; shots++) {
    const shot = await page.screenshot({ fullPage: true, animations: "disabled", caret: "hide" });
    if (previous?.equals(shot)) {
      // An effect may have thrown since.
      await requireRendered(page);
      return shot;
    }
    previous = shot;
    await page.waitForTimeout(50 * (shots + 1));
  }
  throw new Error("it never stops moving");
}

async function requireRendered(page: Page): Promise<void> {
  const { error } = (await (await page.waitForFunction(OUTCOME)).jsonValue()) as { error?: string };
  if (error) throw new Error(error);
}
