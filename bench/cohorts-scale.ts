// How cohorts and the callers check grow with a change: npx tsx bench/cohorts-scale.ts [FILES…]
// Every file changes. They form chains of four, and all call one changed hub through an import that changes too.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkCallers } from "../src/checks/callers/callers.ts";
import { diffCommits } from "../src/git/diff.ts";
import { openRepository, type Repository } from "../src/git/repository.ts";
import { snapshotWorkingTree } from "../src/git/snapshot.ts";
import { openTree } from "../src/git/tree.ts";
import { buildGraph } from "../src/graph/build-graph.ts";
import { computeCohorts } from "../src/graph/cohorts/cohorts.ts";

async function freeze(repo: Repository, size: number, version: number): Promise<string> {
  writeFileSync(join(repo.root, "hub.ts"), `export function hub() {\n  return ${version};\n}\n`);
  for (let index = 1; index < size; index++) {
    const folder = join(repo.root, `part${index >> 6}`);
    const previous = index % 4 === 0 || index === 1 ? undefined : `f${index - 1}`;
    const lines = [
      `import { hub } from "../hub"; // ${version}`,
      previous ? `import { ${previous} } from "./${previous}";` : "",
      `export function f${index}() {\n  return hub() + ${previous ? `${previous}()` : 0} + ${version};\n}\n`,
    ];
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `f${index}.ts`), lines.join("\n"));
  }
  return (await snapshotWorkingTree(repo)).head;
}

async function cpuSeconds(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1e4) / 100;
}

const rows = [];
for (const size of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [2000, 20_000]) {
  const folder = mkdtempSync(join(tmpdir(), "onus-bench-"));
  execFileSync("git", ["init", "--quiet", folder]);
  const repo = await openRepository(folder);
  const [base, head] = [await freeze(repo, size, 1), await freeze(repo, size, 2)];
  const files = await diffCommits(repo, base, head);
  const graphs = { base: await buildGraph(repo, base), head: await buildGraph(repo, head) };
  let cohorts = 0;
  const grouping = await cpuSeconds(() => {
    cohorts = computeCohorts({ files, graphs, previous: [] }).length;
  });
  const callers = await cpuSeconds(() =>
    checkCallers({
      subject: { change: { base, head, whole: false, files } },
      trees: { base: openTree(repo, base), head: openTree(repo, head) },
      graph: async (side) => graphs[side],
      signal: new AbortController().signal,
    }),
  );
  rows.push({ files: files.length, cohorts, "cohorts, CPU s": grouping, "callers, CPU s": callers });
  rmSync(folder, { recursive: true });
}
console.table(rows);
