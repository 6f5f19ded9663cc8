// `onus contract` beside `oasdiff breaking`: npx tsx bench/contract-speed.ts [--runs N] OLD NEW
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { packagePath } from "../src/system/paths.ts";

const { values, positionals: specs } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" } },
});
const commands = {
  onus: [process.execPath, packagePath("dist/cli.js"), "contract", "--json", ...specs],
  oasdiff: ["oasdiff", "breaking", "--format", "json", ...specs],
};
const hasPeer = !spawnSync("oasdiff", ["--version"]).error;

function measure(command: string[]) {
  const run = spawnSync("time", ["-f", "%e %U %S %M", ...command], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (run.status !== 0) throw new Error(`${command[0]} failed under GNU time: ${run.error ?? run.stderr}`);
  const [wall = 0, user = 0, system = 0, kilobytes = 0] = (run.stderr.trim().split("\n").at(-1) ?? "")
    .split(" ")
    .map(Number);
  return { wall, cpu: user + system, megabytes: kilobytes / 1024 };
}

function medians(command: string[]) {
  const runs = Array.from({ length: Number(values.runs) }, () => measure(command));
  const median = (key: keyof (typeof runs)[number]) =>
    runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1] ?? 0;
  return {
    "wall s": median("wall"),
    "CPU s": Number(median("cpu").toFixed(2)),
    "peak MB": Math.round(median("megabytes")),
  };
}

const onus = medians(commands.onus);
if (hasPeer) {
  const oasdiff = medians(commands.oasdiff);
  const ratios = Object.entries(oasdiff).map(([key, value]) => [
    key,
    Number((value / onus[key as keyof typeof onus]).toFixed(1)),
  ]);
  console.table({ onus, oasdiff, "oasdiff / onus": Object.fromEntries(ratios) });
} else {
  console.table({ onus });
  console.log("oasdiff is not on PATH: go install github.com/oasdiff/oasdiff@latest");
}
