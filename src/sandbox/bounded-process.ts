import { spawn } from "node:child_process";
import { constants } from "node:os";
import { stripVTControlCharacters } from "node:util";
import { decodeText } from "../core/text.ts";

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
/** How long to wait for the last output, if a process that left the group still holds the pipe. */
const DRAIN_MS = 1000;

export interface CommandResult {
  /** Null when it was stopped at a limit. */
  exitCode: number | null;
  stopped?: "time" | "output";
  /** Standard output and standard error, in the order written. */
  output: string;
}

interface Bounds {
  cwd: string;
  env: Record<string, string>;
  timeoutMs: number;
  signal?: AbortSignal;
}

// The watcher reads a pipe that only Onus holds, so the group dies with Onus even if Onus is killed outright.
const SUPERVISOR = '(read _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$@" 2>&1 3<&-';

/** Runs a process group to its end or to a limit, and leaves none of it behind. Rejects only when aborted. */
export function runBounded(argv: string[], { cwd, env, timeoutMs, signal }: Bounds): Promise<CommandResult> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const child = spawn("/bin/sh", ["-c", SUPERVISOR, "sh", ...argv], {
      cwd,
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore", "pipe"],
    });
    const chunks: Buffer[] = [];
    let size = 0;
    let stopped: CommandResult["stopped"];
    const killGroup = () => {
      try {
        if (child.pid) process.kill(-child.pid, "SIGKILL");
      } catch {
        // The group has already ended.
      }
    };
    const stop = (limit: CommandResult["stopped"]) => {
      stopped ??= limit;
      killGroup();
    };
    let timer = setTimeout(stop, Math.min(Math.max(timeoutMs, 0), 2 ** 31 - 1), "time");
    signal?.addEventListener("abort", killGroup);
    child.stdout?.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_OUTPUT_BYTES) stop("output");
      else chunks.push(chunk);
    });
    child.on("error", reject);
    child.on("exit", () => {
      killGroup();
      clearTimeout(timer);
      child.stdio[3]?.destroy();
      timer = setTimeout(() => child.stdout?.destroy(), DRAIN_MS);
    });
    child.on("close", (code, killedBy) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", killGroup);
      if (signal?.aborted) return reject(signal.reason);
      const exitCode = stopped ? null : (code ?? 128 + (killedBy ? constants.signals[killedBy] : 0));
      const kept = stopped === "output" ? chunks.slice(0, 16) : chunks;
      resolve({ exitCode, stopped, output: stripVTControlCharacters(decodeText(Buffer.concat(kept))) });
    });
  });
}

/** The start and the end of an output, for people and models. */
export function excerpt(output: string, length = 4000): string {
  const text = output.trim();
  if (text.length <= length) return text;
  const start = Math.floor(length / 3);
  return `${text.slice(0, start)}\n… (${text.length - length} characters left out) …\n${text.slice(start - length)}`;
}
