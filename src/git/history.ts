import type { Repository } from "./repository.ts";
import { nulSeparated, orUndefined } from "./run-git.ts";

export interface LoggedCommit {
  id: string;
  parent: string;
  date: string;
  message: string;
}

/** Ordinary commits, newest first: no merges and no roots. */
export async function recentCommits(repo: Repository, most: number): Promise<LoggedCommit[]> {
  const log = await repo.git([
    "log",
    "-z",
    "--no-notes",
    "--min-parents=1",
    "--max-parents=1",
    `-n${most}`,
    "--format=%H %P %cs %B",
    "HEAD",
    "--",
  ]);
  return nulSeparated(log).map((entry) => {
    const [id = "", parent = "", date = "", ...words] = entry.split(" ");
    return { id, parent, date, message: words.join(" ").trim() };
  });
}

/** Where a line was written: the commit, and its path and number there. */
export interface Origin {
  commit: string;
  path: string;
  line: number;
}

/** Of some lines of a file at a commit, or of all. Empty if the file is not there. */
export async function blame(repo: Repository, commit: string, path: string, lines: number[] = []): Promise<Origin[]> {
  const ranges = lines.map((line) => `-L${line},${line}`);
  const output = await orUndefined(
    repo.gitText([
      "blame",
      "--line-porcelain",
      "-w",
      "--no-textconv",
      "--ignore-revs-file=",
      ...ranges,
      commit,
      "--",
      path,
    ]),
  );
  return [...(output ?? "").matchAll(/^([0-9a-f]{40,}) (\d+) \d+.*\n(?:[^\t].*\n)*?filename (.*)$/gm)].map(
    ([, origin = "", line, name = ""]) => ({
      commit: origin,
      path: name.startsWith('"') ? path : name,
      line: Number(line),
    }),
  );
}
