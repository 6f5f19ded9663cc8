// Replays a lockfile's history through the dependency check: npx tsx bench/lockfiles.ts [--list] REPOSITORY:PATH…
import { parseArgs } from "node:util";
import { diffLockfiles } from "../src/checks/dependencies/diff-lockfiles.ts";
import { dependencyFact } from "../src/checks/dependencies/facts.ts";
import { splitLines } from "../src/core/text.ts";
import { openRepository } from "../src/git/repository.ts";
import { openTree } from "../src/git/tree.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: "string", default: "30" }, list: { type: "boolean" } },
});

const rows = [];
for (const argument of positionals) {
  const [folder = "", path = ""] = argument.split(":");
  const repo = await openRepository(folder);
  const history = splitLines(
    await repo.gitText(["log", "--first-parent", "--min-parents=1", "--format=%H", "--", path]),
  );
  // Spread over the whole history, so that old versions of the format are met too.
  const stride = Math.ceil(history.length / Number(values.commits));
  const commits = history.filter((_, index) => index % stride === 0);
  const row = { path, commits: commits.length, changes: 0, warnings: 0, unreadable: 0 };
  const start = process.cpuUsage();
  for (const commit of commits) {
    const trees = { base: openTree(repo, `${commit}^`), head: openTree(repo, commit) };
    for (const diff of await diffLockfiles([{ path }], trees)) {
      row.changes += diff.changes.length;
      row.warnings += diff.changes.filter(({ warnings }) => warnings.length > 0).length;
      row.unreadable += Number(diff.error !== undefined);
      if (values.list) console.log(commit.slice(0, 8), dependencyFact(diff));
    }
  }
  const { user, system } = process.cpuUsage(start);
  rows.push({ ...row, "CPU ms a commit": Math.round((user + system) / 1000 / commits.length) });
}
console.table(rows);
