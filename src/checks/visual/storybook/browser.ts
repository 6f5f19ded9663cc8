import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { findProgram } from "../../../sandbox/host-tools.ts";

const PROGRAMS = ["google-chrome-stable", "google-chrome", "chromium", "chromium-browser"];
const MAC_APPLICATIONS = ["Google Chrome", "Chromium"].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
);

const load = createRequire(import.meta.url);

export function playwrightFolder(): string {
  return dirname(load.resolve("playwright-core/package.json"));
}

/** The browser that `ONUS_CHROMIUM` names, or else the system's, or else one that Playwright downloaded. */
export function findChromium(): string | undefined {
  const existing = (path: string | undefined) => (path && existsSync(path) ? realpathSync(path) : undefined);
  const named = process.env.ONUS_CHROMIUM;
  if (named) return existing(findProgram(named) ?? resolve(named));
  const installed = [...PROGRAMS.map((name) => findProgram(name)), ...MAC_APPLICATIONS].map(existing).find(Boolean);
  return installed ?? existing((load("playwright-core") as typeof import("playwright-core")).chromium.executablePath());
}
