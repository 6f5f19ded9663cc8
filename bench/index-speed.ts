// Usage: npx tsx bench/index-speed.ts [--runs N] [--no-peer] [--tenfold] CHECKOUT…
// Whole processes, on a copy of each checkout. The peer is `codegraph` (npm: @colbymchenry/codegraph), from PATH.
import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { runGit } from "../src/git/run-git.ts";
import { packagePath } from "../src/system/paths.ts";
import { type Cost, measureProcess } from "./support/measure-process.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" }, "no-peer": { type: "boolean" }, tenfold: { type: "boolean" } },
});
const ONUS = [process.execPath, packagePath("dist/cli.js"), "index"];
const PEER_ENVIRONMENT = { DO_NOT_TRACK: "1", CODEGRAPH_NO_DOWNLOAD: "1" };
const hasPeer = !values["no-peer"] && spawnSync("sh", ["-c", "command -v codegraph"]).status === 0;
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

/** The run with the median time. */
async function report(label: string, run: () => Promise<Cost>, against?: [name: string, cost: Cost]): Promise<Cost> {
  const costs: Cost[] = [];
  for (let turn = 0; turn < Number(values.runs); turn++) costs.push(await run());
  const cost = costs.sort((a, b) => a.seconds - b.seconds)[costs.length >> 1] as Cost;
  const share = (key: keyof Cost) => (cost[key] / (against?.[1][key] ?? 1)).toFixed(2);
  const shares = against
    ? `; of ${against[0]}: time ${share("seconds")}, CPU ${share("cpuSeconds")}, memory ${share("megabytes")}`
    : "";
  console.log(
    `  ${label}: ${cost.seconds.toFixed(2)} s, ${cost.cpuSeconds.toFixed(2)} s CPU, ${cost.megabytes.toFixed(0)} MB${shares}`,
  );
  return cost;
}

function cold(root: string, ...flags: string[]) {
  return () => {
    remove(join(root, ".git/onus"));
    return measureProcess([...ONUS, ...flags], root);
  };
}

for (const checkout of positionals.map((path) => resolve(path))) {
  console.log(basename(checkout));
  const root = await makeCopy(checkout, 1);
  const runPeer = () =>
    measureProcess(["codegraph", "init"], root, PEER_ENVIRONMENT).finally(() => remove(join(root, ".codegraph")));
  const peer: [string, Cost] | undefined = hasPeer ? ["the peer", await report("codegraph init", runPeer)] : undefined;
  const resolved = await report("onus index --resolve", cold(root, "--resolve"), peer);
  const first = await report("onus index", cold(root), peer);

  const sources = sourcesIn(root);
  const changed = Array.from(
    { length: 10 },
    (_, index) => sources[Math.floor((index * sources.length) / 10)] as string,
  );
  const again = () => {
    for (const path of changed) appendFileSync(path, `\n// ${readFileSync(path).length}\n`);
    return measureProcess(ONUS, root);
  };
  await report("after a 10-file change", again, ["cold", first]);
  remove(root);

  if (!values.tenfold) continue;
  const large = await makeCopy(checkout, 10);
  await report("ten copies, --resolve", cold(large, "--resolve"), ["one", resolved]);
  remove(large);
}
