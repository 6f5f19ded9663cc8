// `onus contract` beside `oasdiff breaking`: npx tsx bench/contract-speed.ts [--runs N] OLD NEW
import { parseArgs } from "node:util";
import { isOnPath, type Measurement, measure, medians, ONUS, ratio } from "./support/measure.ts";

const { values, positionals: specs } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" } },
});
const hasPeer = isOnPath("oasdiff");
if (!hasPeer) console.log("oasdiff is not on PATH: go install github.com/oasdiff/oasdiff@latest");

const results: Record<string, Measurement> = await medians(Number(values.runs), {
  onus: () => measure([...ONUS, "contract", "--json", ...specs]),
  ...(hasPeer && { oasdiff: () => measure(["oasdiff", "breaking", "--format", "json", ...specs]) }),
});
const onus = results.onus as Measurement;
console.table(
  Object.entries(results).map(([run, cost]) => ({
    run,
    ...cost,
    "time × onus": ratio(cost.seconds, onus.seconds),
    "memory × onus": ratio(cost.megabytes, onus.megabytes),
  })),
);
