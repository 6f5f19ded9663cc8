import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { Repository } from "./repository.ts";
import { GitError } from "./run-git.ts";

const MAX_OUTPUT_BYTES = 256 * 1024;
const TIME_LIMIT_MS = 20_000;

/** The first matches in a commit, as `path:line:text`. */
export async function grepTree(repo: Repository, commit: string, pattern: string, path: string): Promise<string[]> {
  const flags = ["-n", "-I", "-E", "--no-column", "--no-color", "--no-textconv", "--no-recurse-submodules"];
  // Models write \d whatever the dialect.
  const args = [
    "grep",
    ...flags,
    "-e",
    pattern.replaceAll("\\d", "[0-9]").replaceAll("\0", ""),
    commit,
    "--",
    path.replaceAll("\0", "") || ".",
  ];
  const child = repo.spawn(args);
  const timer = setTimeout(() => child.kill(), TIME_LIMIT_MS);
  const ended = Promise.all([once(child, "close"), text(child.stderr)]);
  let output = "";
  for await (const chunk of child.stdout.setEncoding("utf8")) {
    output += chunk;
    if (output.length > MAX_OUTPUT_BYTES) break;
  }
  const [[exitCode], stderr] = await ended;
  clearTimeout(timer);
  const finished = exitCode === 0 || exitCode === 1 || output.length > MAX_OUTPUT_BYTES;
  if (!finished) throw new GitError(args, exitCode, stderr || "it took too long; narrow the pattern or the path");
  return output
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.replace(`${commit}:`, ""));
}
