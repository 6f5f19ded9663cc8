import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build, type Plugin } from "esbuild";
import { checkoutCommit } from "../src/git/checkout-commit.ts";
import { sourceDigest } from "../src/system/build-info.ts";
import { buildWeb } from "./build-web.ts";
import { copyGrammars } from "./copy-grammars.ts";
import { licenseNotices } from "./license-notices.ts";

const manifest = JSON.parse(readFileSync("package.json", "utf8")) as { version: string; dependencies: object };
const workers = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".worker.ts"));

// Zod's translations are half its size, and every command would compile them.
const englishZod: Plugin = {
  name: "english-zod",
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

rmSync("dist/chunks", { recursive: true, force: true });

// Pure JavaScript libraries are bundled; `dependencies` holds only what ships a binary or finds its own files.
const { metafile } = await build({
  entryPoints: [
    { in: "src/cli/main.ts", out: "cli" },
    ...workers.map((path) => ({ in: `src/${path}`, out: basename(path, ".ts") })),
  ],
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  minifyWhitespace: true,
  minifySyntax: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(manifest.dependencies),
  loader: { ".md": "text", ".scm": "text", ".yml": "text" },
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  plugins: [englishZod],
  metafile: true,
  logLevel: "warning",
});
chmodSync("dist/cli.js", 0o755);
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licenseNotices(Object.keys(metafile.inputs)));
copyGrammars();
await buildWeb();

const info = { version: manifest.version, commit: await checkoutCommit("."), sources: sourceDigest() };
writeFileSync("dist/build.json", JSON.stringify(info));
