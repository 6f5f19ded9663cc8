// Agreement with oasdiff on "is anything breaking": npx tsx bench/contract-agreement.ts [--wide] OASDIFF/data
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { diffSpecs } from "../src/checks/contract/diff-specs.ts";
import { openSpec } from "../src/checks/contract/open-spec.ts";
import { UserError } from "../src/core/errors.ts";
import { isOnPath } from "./support/measure.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { wide: { type: "boolean" } } });
const cwd = resolve(positionals[0] ?? ".");
if (!isOnPath("oasdiff")) {
  console.error("oasdiff is not on PATH: go install github.com/oasdiff/oasdiff@latest");
  process.exit(1);
}

const specs = readdirSync(cwd, { recursive: true, encoding: "utf8" })
  .filter((path) => /\.(ya?ml|json)$/.test(path) && /openapi|swagger/.test(readFileSync(resolve(cwd, path), "utf8")))
  .sort();
const pairs = specs.flatMap((before) => successors(before).map((after) => [before, after] as const));

/** The same path with "revision" for "base". With `--wide`, also the next in a numbered series, and all beside a `base.yaml`. */
function successors(before: string): string[] {
  const names = ["revision", "rev"].map((word) => before.replace(/base(?!.*base)/, word));
  if (values.wide) names.push(before.replace(/\d+(?=\.\w+$)/, (number) => String(Number(number) + 1)));
  const isSibling = (path: string) =>
    values.wide && basename(before) === "base.yaml" && dirname(path) === dirname(before) && !path.includes("base");
  return specs.filter((path) => path !== before && (names.includes(path) || isSibling(path)));
}

let compared = 0;
let agreed = 0;
for (const [before, after] of pairs) {
  const peer = spawnSync("oasdiff", ["breaking", "--format", "json", before, after], { cwd, encoding: "utf8" });
  if (peer.status !== 0) {
    console.log(`left out, since oasdiff refuses it: ${before} -> ${after}`);
    continue;
  }
  const theirs = (JSON.parse(peer.stdout) as { id: string }[]).map(({ id }) => id);
  const ours = await breakingChanges(before, after).catch((error: unknown) => {
    if (error instanceof UserError) return error;
    throw error;
  });
  compared++;
  if (Array.isArray(ours) && ours.length > 0 === theirs.length > 0) agreed++;
  else
    console.log(
      `${before} -> ${after}\n  oasdiff: ${[...new Set(theirs)].join(", ") || "nothing"}\n  onus: ${Array.isArray(ours) ? ours.join("; ") || "nothing" : ours.message}`,
    );
}
console.log(`Agreed on ${agreed} of ${compared} pairs (${((100 * agreed) / compared).toFixed(1)}%).`);

async function breakingChanges(before: string, after: string): Promise<string[]> {
  const changes = diffSpecs({ old: await openSpec(cwd, before), new: await openSpec(cwd, after) });
  return changes.filter(({ severity }) => severity === "breaking").map(({ detail }) => detail);
}
