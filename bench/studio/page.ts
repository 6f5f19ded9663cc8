import type { Browser } from "playwright-core";

const viewport = { width: 1440, height: 900 };

// Runs in the page. The frame after the one that holds a line of the diff is when it has been painted.
const FIRST_LINE = `window.firstLine = new Promise(function look(found) {
  requestAnimationFrame(() => document.querySelector(".line") ? requestAnimationFrame(() => found(performance.now())) : look(found));
})`;

// 240 frames of fast scrolling, with a jump, as by the scroll bar, every 60. At the end it starts over.
const SCROLL = `(async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const gaps = [];
  let elements = 0;
  for (let step = 0, last = await frame(); step < 240; step++) {
    if (scrollY + 2 * innerHeight > document.body.scrollHeight) scrollTo(0, 0);
    else if (step % 60 === 59) scrollBy(0, document.body.scrollHeight / 11);
    else scrollBy(0, 100);
    const now = await frame();
    gaps.push(now - last);
    last = now;
    if (step % 60 === 30) elements = Math.max(elements, document.getElementsByTagName("*").length);
  }
  return { gaps: gaps.sort((a, b) => a - b), elements };
})()`;

async function open(browser: Browser, link: string) {
  const page = await browser.newPage({ viewport });
  await page.addInitScript(FIRST_LINE);
  await page.goto(link);
  return { page, milliseconds: await page.evaluate<number>("firstLine") };
}

/** From the start of navigation, with an empty browser cache, to the first painted line of the diff. */
export async function measureOpening(browser: Browser, link: string): Promise<number> {
  const { page, milliseconds } = await open(browser, link);
  await page.close();
  return milliseconds;
}

export async function measureScrolling(browser: Browser, link: string) {
  const { page } = await open(browser, link);
  const { gaps, elements } = await page.evaluate<{ gaps: number[]; elements: number }>(SCROLL);
  await page.close();
  const at = (share: number) => Math.round(gaps[Math.ceil(share * gaps.length) - 1] as number);
  return { "median frame, ms": at(0.5), "95th percentile": at(0.95), longest: at(1), "most elements": elements };
}
