// Onus's own time beside an empty Node process: npx tsx bench/own-time.ts REPOSITORY COMMIT
import { rmSync } from "node:fs";
import { openRepository } from "../src/git/repository.ts";
import { startModel } from "../test/support/model.ts";
import { measure, medians, ONUS, ratio } from "./support/measure.ts";

const [cwd, commit] = process.argv.slice(2);
if (!cwd || !commit) throw new Error("Usage: own-time.ts REPOSITORY COMMIT");

const model = await startModel();
const { dataDir } = await openRepository(cwd);
const review = () =>
  measure([...ONUS, "review", "--commit", commit, "--effort", "high", "--no-run", ...model.flags], { cwd });
const results = await medians(9, {
  "node -e 0": () => measure([process.execPath, "-e", "0"]),
  "onus --help": () => measure([...ONUS, "--help"]),
  "review, nothing indexed": () => {
    for (const suffix of ["", "-wal", "-shm"]) rmSync(`${dataDir}/graph.db${suffix}`, { force: true });
    return review();
  },
  "review, indexed": review,
});
model.close();
const node = results["node -e 0"].seconds;
console.table(
  Object.entries(results).map(([run, result]) => ({ run, ...result, "× node": ratio(result.seconds, node) })),
);
