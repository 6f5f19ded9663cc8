// Usage: npx tsx bench/index-speed.ts [--runs N] [--no-peer] [--tenfold] CHECKOUT…
// Whole processes, on a copy of each checkout. The peer is `codegraph` (npm: @colbymchenry/codegraph), from PATH.
import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { runGit } from "../src/git/run-git.ts";
import { isOnPath, type Measurement, measure, medians, ONUS, ratio } from "./support/measure.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" }, "no-peer": { type: "boolean" }, tenfold: { type: "boolean" } },
});
const PEER_ENVIRONMENT = { DO_NOT_TRACK: "1", CODEGRAPH_NO_DOWNLOAD: "1" };
const hasPeer = !values["no-peer"] && isOnPath("codegraph");
if (!hasPeer && !values["no-peer"]) console.log("codegraph is not on PATH, so there is nothing to compare with.");

const remove = (path: string) => rmSync(path, { recursive: true, force: true });

function sourcesIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return paths
    .filter((path) => /\.([jt]sx?|go)$/.test(path))
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile());
}

/** Each further copy differs by a comment, so that no two share a blob. */
async function makeCopy(checkout: string, copies: number): Promise<string> {
  const root = mkdtempSync(join(tmpdir(), "onus-bench-"));
  for (let copy = 0; copy < copies; copy++) {
    const folder = copies > 1 ? join(root, `copy${copy}`) : root;
    cpSync(checkout, folder, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => !/\/(\.git|node_modules|\.codegraph)$/.test(path),
    });
    if (copy > 0) for (const path of sourcesIn(folder)) appendFileSync(path, `\n// ${copy}\n`);
  }
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@localhost"];
  for (const args of [
    ["init"],
    ["add", "--all", "--force"],
    [...identity, "commit", "-m", "Copy"],
    ["repack", "-ad"],
    ["status"],
  ])
    await runGit(root, args);
  return root;
}

function cold(cwd: string, ...flags: string[]) {
  return () => {
    remove(join(cwd, ".git/onus"));
    return measure([...ONUS, "index", ...flags], { cwd });
  };
}

function afterTenEdits(cwd: string) {
  const sources = sourcesIn(cwd);
  const changed = Array.from(
    { length: 10 },
    (_, index) => sources[Math.floor((index * sources.length) / 10)] as string,
  );
  return () => {
    for (const path of changed) appendFileSync(path, `\n// ${readFileSync(path).length}\n`);
    return measure([...ONUS, "index"], { cwd });
  };
}

function peer(cwd: string) {
  return () =>
    measure(["codegraph", "init"], { cwd, env: PEER_ENVIRONMENT }).finally(() => remove(join(cwd, ".codegraph")));
}

for (const checkout of positionals.map((path) => resolve(path))) {
  const root = await makeCopy(checkout, 1);
  const large = values.tenfold ? await makeCopy(checkout, 10) : undefined;
  const results: Record<string, Measurement> = await medians(Number(values.runs), {
    ...(hasPeer && { "codegraph init": peer(root) }),
    "onus index --resolve": cold(root, "--resolve"),
    "onus index": cold(root),
    "after a 10-file change": afterTenEdits(root),
    ...(large && { "ten copies, --resolve": cold(large, "--resolve") }),
  });
  const first = Object.values(results)[0] as Measurement;
  console.log(basename(checkout));
  console.table(
    Object.entries(results).map(([run, cost]) => ({
      run,
      ...cost,
      "time × the first": ratio(cost.seconds, first.seconds),
      "memory × the first": ratio(cost.megabytes, first.megabytes),
    })),
  );
  for (const folder of [root, large]) if (folder) remove(folder);
}
