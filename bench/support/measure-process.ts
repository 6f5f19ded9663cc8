import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  /** The peak of the whole process tree, with shared pages counted once (PSS). */
  megabytes: number;
}

const SAMPLE_EVERY_MS = 100;

function treeKilobytes(pid: string): number {
  try {
    const own = Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0);
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + treeKilobytes(child), own);
  } catch {
    // It ended while it was being read.
    return 0;
  }
}

/** Runs a command to its end. Linux only. */
export function measureProcess(command: string[], cwd: string, env: Record<string, string> = {}): Promise<Cost> {
  const started = performance.now();
  const child = spawn("bash", ["-c", '"$@" >&2 && times', "bash", ...command], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let [times, output, peak] = ["", "", 0];
  child.stdout.on("data", (chunk) => (times += chunk));
  child.stderr.on("data", (chunk) => (output += chunk));
  const sampler = setInterval(() => (peak = Math.max(peak, treeKilobytes(String(child.pid)))), SAMPLE_EVERY_MS);
  return new Promise((resolve, reject) =>
    child.on("close", (code) => {
      clearInterval(sampler);
      const cpuSeconds = [...times.matchAll(/(\d+)m([\d.]+)s/g)].reduce(
        (sum, [, m, s]) => sum + 60 * Number(m) + Number(s),
        0,
      );
      if (code === 0) resolve({ seconds: (performance.now() - started) / 1000, cpuSeconds, megabytes: peak / 1024 });
      else reject(new Error(`${command.join(" ")} failed:\n${output}`));
    }),
  );
}
