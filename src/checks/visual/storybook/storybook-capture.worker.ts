// Runs inside the sandbox, since the browser runs the reviewed code: serves a built Storybook and captures its stories.
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { posix } from "node:path";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { messageOf } from "../../../core/errors.ts";
import type { Manifest } from "../manifest.ts";
import { CHROMIUM_FLAGS, captureStory, openPage } from "./capture-story.ts";

export interface CaptureJob {
  /** The Storybook's folder, which its story paths start from. */
  folder: string;
  skip: string[];
  chromium: string;
  playwright: string;
}

interface StoryIndex {
  entries: Record<string, { id: string; type: string; title: string; name: string; importPath: string }>;
}

const output = process.argv[2] ?? ".";
const readJson = async <Shape>(path: string) => JSON.parse(await readFile(posix.join(output, path), "utf8")) as Shape;
const job = await readJson<CaptureJob>("job.json");
const skip = new Set(job.skip);
const manifest: Manifest = Object.values((await readJson<StoryIndex>("site/index.json")).entries)
  .filter(({ type }) => type === "story")
  .map(({ id, title, name, importPath }) => ({
    key: id,
    name: `${title}/${name}`,
    path: posix.join(job.folder, importPath),
  }))
  .filter(({ path }) => !skip.has(path));

const site = new Hono().use(serveStatic({ root: posix.join(output, "site") }));
const server = serve({ fetch: site.fetch, hostname: "127.0.0.1", port: 0 });
await once(server, "listening");
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const { chromium } = createRequire(import.meta.url)(job.playwright) as typeof import("playwright-core");
const browser = await chromium.launch({ executablePath: job.chromium, args: CHROMIUM_FLAGS });
let page = await openPage(browser);
for (const [index, story] of manifest.entries()) {
  try {
    const url = `${origin}/iframe.html?viewMode=story&id=${encodeURIComponent(story.key)}`;
    await writeFile(posix.join(output, `${index}.png`), await captureStory(page, url));
  } catch (error) {
    story.error = messageOf(error).split("\n")[0]?.replaceAll(origin, "") || "it failed";
    // The page may be stuck in the story's code.
    await page.context().close();
    page = await openPage(browser);
  }
}
await browser.close();
await writeFile(posix.join(output, "renders.json"), JSON.stringify(manifest));
process.exit(0);
