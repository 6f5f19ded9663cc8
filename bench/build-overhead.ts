// Usage: npx tsx bench/build-overhead.ts CHECKOUT FILE "TEST COMMAND" [CHECKOUT FILE "TEST COMMAND"]…
// Each checkout has its dependencies installed. FILE is a source file: each round appends a comment to it, times the
// project's own command and Onus's build check on that change, and puts the file back.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { checkBuild } from "../src/checks/build/build.ts";
import { removeRunFolder } from "../src/git/checkout.ts";
import { buildGraph } from "../src/graph/build-graph.ts";
import { checkContext } from "../test/support/check-context.ts";
import { median } from "./support/measure.ts";

const ROUNDS = Number(process.env.ROUNDS ?? 3);

async function timed<T>(work: () => T | Promise<T>): Promise<[seconds: number, result: T]> {
  const started = performance.now();
  const result = await work();
  return [(performance.now() - started) / 1000, result];
}

async function round(root: string, command: string) {
  const [own, { status }] = await timed(() => spawnSync(command, { cwd: root, shell: true, stdio: "ignore" }));
  const steps: string[] = [];
  const context = await checkContext(root, { progress: (step) => steps.push(step) });
  // A review has built the graph before its checks start.
  const graph = await buildGraph(context.repo, context.subject.change.head);
  const [onus, { evidence }] = await timed(() => checkBuild({ ...context, graph: async () => graph }));
  await removeRunFolder(context.runId);
  return { own, onus, status, evidence, installs: steps.filter((step) => step.startsWith("installing")).length };
}

async function compare(root: string, path: string, command: string) {
  const file = join(root, path);
  const original = readFileSync(file);
  const rounds = [];
  try {
    for (let index = 0; index <= ROUNDS; index++) {
      writeFileSync(file, `${original}\n${path.endsWith(".py") ? "#" : "//"} Round ${Date.now()}\n`);
      rounds.push(await round(root, command));
    }
  } finally {
    writeFileSync(file, original);
  }
  const [first, ...warm] = rounds as [(typeof rounds)[number], ...typeof rounds];
  return {
    project: basename(root),
    "own (s)": median(warm.map(({ own }) => own)).toFixed(1),
    "onus (s)": median(warm.map(({ onus }) => onus)).toFixed(1),
    ratio: median(warm.map(({ own, onus }) => onus / own)).toFixed(2),
    "onus, first (s)": first.onus.toFixed(1),
    installs: rounds.reduce((sum, { installs }) => sum + installs, 0),
    "own exit": first.status,
    build: `${first.evidence?.state}: ${first.evidence?.note}`,
  };
}

const args = process.argv.slice(2);
if (args.length === 0 || args.length % 3 !== 0) {
  console.error('Usage: npx tsx bench/build-overhead.ts CHECKOUT FILE "TEST COMMAND" …');
  process.exit(1);
}
const rows = [];
while (args.length > 0) {
  const [root, path, command] = args.splice(0, 3) as [string, string, string];
  rows.push(await compare(resolve(root), path, command));
}
console.table(rows);
