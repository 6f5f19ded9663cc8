import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "./paths.ts";

interface BuildInfo {
  version: string;
  commit: string | null;
  sources: string;
}

export function buildInfo(): BuildInfo {
  return JSON.parse(readFileSync(packagePath("dist/build.json"), "utf8")) as BuildInfo;
}

export function sourceDigest(): string {
  const hash = createHash("sha1");
  const files = readdirSync(packagePath("src"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  for (const file of files.sort()) hash.update(readFileSync(file));
  return hash.digest("hex");
}

/** Only a checkout can be stale: an installed package has no sources. */
export function staleBuildWarning(): string | undefined {
  if (!existsSync(packagePath("src")) || buildInfo().sources === sourceDigest()) return undefined;
  return `This build of Onus is older than its sources. Run \`npm run build\` in ${packagePath()}.`;
}
