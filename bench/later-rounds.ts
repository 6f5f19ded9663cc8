// What later rounds of a pull request cost, beside its first review in the same run.
// Usage: npm run build && npx tsx bench/later-rounds.ts REPOSITORY
//
// The pull request is a stretch of the repository's own history of at least 15,000 lines, and the push is the commit of
// about 300 lines that came next. The forge and the model are the tests' stand-ins. The model finds nothing and calls
// no tool, so the tokens are those of Onus's own prompts and the receipts, at four characters a token.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Review } from "../src/core/review.ts";

const PULL_LINES = 15_000;
const PUSH_LINES = { least: 290, most: 360 };
const COUNTED = [".", ":!*lock*", ":!*.sum"];

if (!process.argv[2]) throw new Error("Name a repository with a long history.");
const source = resolve(process.argv[2]);
const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));
process.env.ONUS_TEST_SCRATCH = scratch;

// Loaded by a computed name, because the tests' helpers are not type-checked.
const support = (name: string) => import(`../test/support/${name}.ts`);
await support("isolate");
const [{ startGitHub }, { startModel }, { onus, startOnus }] = await Promise.all(
  ["github", "model", "cli"].map(support),
);

const git = (...args: string[]) =>
  execFileSync("git", ["-C", source, ...args], { encoding: "utf8", maxBuffer: 2 ** 28 }).trim();

function linesBetween(base: string, head: string): number {
  const figures = git("diff", "--shortstat", base, head, "--", ...COUNTED).matchAll(/(\d+) (?:insertion|deletion)/g);
  return [...figures].reduce((sum, [, lines]) => sum + Number(lines), 0);
}

function chooseCommits() {
  const commits = git("rev-list", "--first-parent", "HEAD").split("\n");
  const at = (index: number) => {
    const commit = commits[index];
    if (!commit) throw new Error(`${source} has too little history.`);
    return commit;
  };
  const isPush = (lines: number) => lines >= PUSH_LINES.least && lines <= PUSH_LINES.most;
  let push = 0;
  while (!isPush(linesBetween(at(push + 1), at(push)))) push++;
  let base = push + 2;
  while (linesBetween(at(base), at(push + 1)) < PULL_LINES) base += 10;
  return { base: at(base), head: at(push + 1), push: at(push) };
}

const commits = chooseCommits();
const github = await startGitHub();
const { work, bare } = github.repository;
work.git("fetch", "--quiet", source, commits.push);
const commitTreeOf = (commit: string) => {
  work.git("read-tree", "--reset", "-u", commit);
  work.commit();
};
commitTreeOf(commits.base);
work.git("push", "--quiet", bare.root, "main");
const pull = github.openPull({ files: {} });
pull.rewrite(() => commitTreeOf(commits.head));

let onRequest = (): object | undefined => undefined;
const model = await startModel(() => onRequest());
const args = ["review", "1", "--json", "--quiet", "--no-run", ...model.flags];
const rows: Record<string, object> = {};
let fullTokens = 0;

async function measure(name: string, cwd: string, flags = ["--comment"]): Promise<void> {
  const { json, exitCode, stderr } = await onus(cwd, [...args, ...flags], { env: github.env });
  if (exitCode !== 0) throw new Error(`${name}: ${stderr}`);
  const { usage } = json as Review;
  const tokens = usage.inputTokens + usage.outputTokens;
  fullTokens ||= tokens;
  rows[name] = { requests: usage.requests, tokens, share: `${((100 * tokens) / fullTokens).toFixed(1)}%` };
}

/** Kills the first review part of the way through, and counts the finished tasks that `--resume` asks again. */
async function killedAndResumed(cwd: string) {
  const answered = 20;
  const child = startOnus(cwd, args, { env: github.env });
  onRequest = () => {
    if (model.requests.length <= answered) return undefined;
    // Long enough for the answers already sent to be recorded.
    setTimeout(() => child.kill("SIGKILL"), 5000);
    return { stall: true };
  };
  await child;
  onRequest = () => undefined;
  const prompts = (requests: { prompt: string }[]) => requests.map(({ prompt }) => prompt);
  const finished = new Set(prompts(model.requests.splice(0).slice(0, answered)));
  await measure("first review (killed and resumed)", cwd, ["--comment", "--resume"]);
  return `--resume repeated ${prompts(model.requests).filter((prompt) => finished.has(prompt)).length} of ${finished.size} finished tasks.`;
}

try {
  const clone = github.clone().root;
  const resumed = await killedAndResumed(clone);
  await measure("same head", clone);
  await measure("same head, new clone", github.clone().root);
  pull.rewrite(() => commitTreeOf(commits.push));
  await measure("push", clone);
  github.repository.pushBase({ "UPSTREAM.txt": "The base moved on.\n" });
  pull.rebase();
  await measure("rebase", clone);
  const [pullLines, pushLines] = [linesBetween(commits.base, commits.head), linesBetween(commits.head, commits.push)];
  console.log(
    `${commits.base.slice(0, 10)}..${commits.head.slice(0, 10)}: ${pullLines} lines; the push: ${pushLines} lines.`,
  );
  console.table(rows);
  console.log(resumed);
} finally {
  model.close();
  await github.close();
  rmSync(scratch, { recursive: true, force: true });
}
