// The callers check on real history: npx tsx bench/callers-history.ts [--commits 200] [--from REV] [--only REGEX] CLONE…
// --only takes the commits whose message matches, in place of consecutive ones; --verbose lists hits and misses.
//
// Each commit is checked whole, where any critical is suspect and is printed to be judged. Then each file in which the
// commit removes a definition or adds a required parameter is applied alone. The commit's own edits to the uses are
// the answer key: a critical is confirmed if the commit's author changed a line that it names.
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { checkCallers } from "../src/checks/callers/callers.ts";
import { type ChangedFile, changedLines } from "../src/core/change.ts";
import { type Finding, formatLocation } from "../src/core/finding.ts";
import { commitWith } from "../src/git/commit-with.ts";
import { diffCommits } from "../src/git/diff.ts";
import { openRepository, type Repository } from "../src/git/repository.ts";
import { openTree } from "../src/git/tree.ts";
import { buildGraph } from "../src/graph/build-graph.ts";
import { counterpart } from "../src/graph/changed-symbols.ts";
import type { CodeGraph, GraphNode } from "../src/graph/graph.ts";
import { usesOf } from "../src/graph/symbols.ts";

/** A call's new argument may be added this many lines below its first. */
const CALL_LINES = 8;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: "string", default: "200" },
    from: { type: "string", default: "HEAD" },
    only: { type: "string" },
    verbose: { type: "boolean" },
  },
});

async function criticals(repo: Repository, base: CodeGraph, head: CodeGraph, files: ChangedFile[]): Promise<Finding[]> {
  const { findings = [] } = await checkCallers({
    subject: { change: { base: base.commit, head: head.commit, whole: false, files } },
    trees: { base: openTree(repo, base.commit), head: openTree(repo, head.commit) },
    graph: async (side) => (side === "base" ? base : head),
    signal: new AbortController().signal,
  });
  return findings;
}

function show(label: string, commit: string, { summary, locations }: Finding): void {
  console.log(`  ${label} ${commit.slice(0, 10)} ${summary} [${locations.slice(0, 4).map(formatLocation).join(", ")}]`);
}

function requiredCount(node: GraphNode): number {
  return node.parameters?.list.filter(({ required }) => required).length ?? Number.NaN;
}

async function measure(clone: string): Promise<Record<string, string | number>> {
  const repo = await openRepository(resolve(clone));
  const filter = values.only
    ? ["--extended-regexp", "--regexp-ignore-case", `--grep=${values.only}`, "--no-merges"]
    : ["--first-parent"];
  const listing = await repo.gitText([
    "rev-list",
    "--parents",
    "--min-parents=1",
    ...filter,
    `-n${values.commits}`,
    values.from,
  ]);
  const commits = listing
    .split("\n")
    .map((line) => line.split(" ") as [string, string])
    .reverse();
  const tally = { "criticals on whole commits": 0, "partial commits": 0, caught: 0, "unconfirmed criticals": 0 };
  let last: CodeGraph | undefined;
  for (const [commit, parent] of commits) {
    const base = last?.commit === parent ? last : await buildGraph(repo, parent);
    const [files, head] = [await diffCommits(repo, base.commit, commit), await buildGraph(repo, commit)];
    for (const finding of await criticals(repo, base, head, files)) {
      tally["criticals on whole commits"]++;
      show("WHOLE", commit, finding);
    }
    const edited = new Set(
      files.flatMap((file) => changedLines(file, "old").map((line) => `${file.oldPath ?? file.path}:${line}`)),
    );
    const wasEdited = ({ path, line }: { path: string; line: number }, span = 1) =>
      Array.from({ length: span }).some((_, offset) => edited.has(`${path}:${line + offset}`));

    for (const file of files.filter(({ kind, status }) => kind === "source" && status === "modified")) {
      const withdrawn = base.nodesIn(file.path).filter((old) => {
        const now = counterpart(old, file, head);
        if (now && !(requiredCount(now) > requiredCount(old))) return false;
        return usesOf(base, old).some(
          (use) => use.certainty === "resolved" && use.path !== file.path && wasEdited(use),
        );
      });
      if (withdrawn.length === 0) continue;
      const content = (await openTree(repo, commit).bytes(file.path)) ?? null;
      const partial = await buildGraph(repo, await commitWith(repo, base.commit, [{ path: file.path, content }]));
      const found = await criticals(repo, base, partial, [file]);
      tally["partial commits"]++;
      const confirmed = found.filter(({ locations }) => locations.slice(1).some((use) => wasEdited(use, CALL_LINES)));
      if (confirmed.length > 0) tally.caught++;
      else if (values.verbose)
        console.log(`  MISSED ${commit.slice(0, 10)} ${withdrawn.map(({ id }) => id).join(" ")}`);
      for (const finding of found) {
        if (!confirmed.includes(finding)) {
          tally["unconfirmed criticals"]++;
          show("UNCONFIRMED", commit, finding);
        } else if (values.verbose) show("caught", commit, finding);
      }
    }
    last = head;
  }
  return { project: basename(repo.root), last: last?.commit.slice(0, 10) ?? "", commits: commits.length, ...tally };
}

if (positionals.length === 0) throw new Error("Name at least one clone.");
const rows = [];
for (const clone of positionals) rows.push(await measure(clone));
console.table(rows);
