import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licenseNotices } from "./license-notices.ts";

const STAMP = "dist/web.stamp";

/** Builds the Studio's page into dist/web, unless nothing that it is made from has changed. */
export async function buildWeb(): Promise<void> {
  const sources = readdirSync("web", { recursive: true, encoding: "utf8" }).map((path) => `web/${path}`);
  const hash = createHash("sha1");
  for (const path of [...sources.sort(), "scripts/build-web.ts", "scripts/license-notices.ts", "package-lock.json"]) {
    if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
  }
  const digest = hash.digest("hex");
  if (existsSync("dist/web") && existsSync(STAMP) && readFileSync(STAMP, "utf8") === digest) return;

  rmSync("dist/web", { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: {
      main: "web/main.tsx",
      highlight: "web/code/highlight.worker.ts",
      index: "web/index.html",
      icon: "web/icon.svg",
    },
    outdir: "dist/web",
    chunkNames: "chunk-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2023",
    // Chunks are shared with the highlighter, which has no DOM.
    conditions: ["worker"],
    loader: { ".html": "copy", ".svg": "copy" },
    metafile: true,
    logLevel: "warning",
  });
  writeFileSync("dist/web/THIRD-PARTY-LICENSES.txt", licenseNotices(Object.keys(metafile.inputs)));
  writeFileSync(STAMP, digest);
}
