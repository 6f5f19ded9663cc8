import { spawn } from "node:child_process";
import { UserError } from "../core/errors.ts";

export interface GitOptions {
  input?: string | Buffer;
  env?: Record<string, string | undefined>;
  signal?: AbortSignal;
  /** Those that count as success; only 0 by default. */
  exitCodes?: number[];
}

export class GitError extends UserError {
  constructor(
    args: readonly string[],
    readonly exitCode: number | null,
    readonly stderr: string,
  ) {
    super(`git ${args[0]} failed: ${stderr.trim() || `exit ${exitCode}`}`);
  }
}

// Settings that reach plumbing commands, and would change their output or start other programs.
const PINNED_SETTINGS = [
  "core.quotePath=false",
  "core.fsmonitor=false",
  "core.splitIndex=false",
  "core.safecrlf=false",
  "core.hooksPath=/dev/null",
  "color.ui=false",
  "diff.suppressBlankEmpty=false",
  "log.showSignature=false",
  "i18n.logOutputEncoding=UTF-8",
  "i18n.commitEncoding=UTF-8",
  "gc.auto=0",
  "maintenance.auto=false",
].flatMap((setting) => ["-c", setting]);

// Hooks export the first three, relative to a folder that is not ours.
const PINNED_ENVIRONMENT = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_DIFF_OPTS: undefined,
  GIT_GLOB_PATHSPECS: undefined,
  GIT_ICASE_PATHSPECS: undefined,
  GIT_LITERAL_PATHSPECS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

export function spawnGit(cwd: string, args: readonly string[], { env, signal }: GitOptions = {}) {
  const child = spawn("git", [...PINNED_SETTINGS, ...args], {
    cwd,
    signal,
    env: { ...process.env, ...PINNED_ENVIRONMENT, ...env },
  });
  // Git may exit before it reads its input; the exit code tells why.
  child.stdin.on("error", () => {});
  return child;
}

export function runGit(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const child = spawnGit(cwd, args, options);
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
    child.on("error", (error: NodeJS.ErrnoException) =>
      reject(
        error.code === "ENOENT"
          ? new UserError(`Cannot run git in ${cwd}. Check that the folder exists and git is on PATH.`)
          : error,
      ),
    );
    child.on("close", (code) =>
      (options.exitCodes ?? [0]).includes(code ?? -1)
        ? resolve(Buffer.concat(stdout))
        : reject(new GitError(args, code, Buffer.concat(stderr).toString())),
    );
    child.stdin.end(options.input);
  });
}

/** For commands whose failure is an answer: no such revision, no such setting. */
export function orUndefined<T>(attempt: Promise<T>): Promise<T | undefined> {
  return attempt.catch((error: unknown) => {
    if (error instanceof GitError) return undefined;
    throw error;
  });
}

/** The fields of a `-z` listing. */
export function nulSeparated(output: Buffer): string[] {
  return output.toString().split("\0").slice(0, -1);
}
