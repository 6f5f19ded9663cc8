import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import envPaths from "env-paths";

/** A path inside the installed package, the same from the sources and from the bundle. */
export function packagePath(...segments: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("onus-review/package.json")), ...segments);
}

/** `config` holds the user's settings, `data` what must be kept, `cache` what can be made again. */
export function userPath(kind: "config" | "data" | "cache", ...segments: string[]): string {
  const home = process.env.ONUS_HOME;
  if (!home) return join(envPaths("onus", { suffix: "" })[kind], ...segments);
  return resolve(home, kind === "config" ? "" : kind, ...segments);
}
