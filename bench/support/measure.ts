import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { packagePath } from "../../src/system/paths.ts";

export const ONUS = [process.execPath, packagePath("dist/cli.js")];

export interface Measurement {
  seconds: number;
  cpuSeconds: number;
  /** The peak of its largest process, or of the whole process tree (sampled, shared pages counted once) if that is more. */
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

/** Runs a command to its end under GNU time. Linux only. */
export async function measure(command: string[], { cwd = ".", env = {}, exitCode = 0 } = {}): Promise<Measurement> {
  // Loading extra certificates slows every Node process alike, which would flatter a ratio.
  const options = { cwd, env: { NODE_EXTRA_CA_CERTS: undefined, ...env }, stdout: "ignore", reject: false } as const;
  const running = execa("time", ["-f", "%U %S %M", ...command], options);
  let treePeak = 0;
  const sampler = setInterval(
    () => (treePeak = Math.max(treePeak, treeKilobytes(String(running.pid)))),
    SAMPLE_EVERY_MS,
  );
  const run = await running;
  clearInterval(sampler);
  if (run.exitCode !== exitCode)
    throw new Error(`${command.join(" ")} failed under GNU time: ${run.stderr || run.message}`);
  const [user = 0, system = 0, kilobytes = 0] = (run.stderr.split("\n").at(-1) ?? "").split(" ").map(Number);
  return { seconds: run.durationMs / 1000, cpuSeconds: user + system, megabytes: Math.max(kilobytes, treePeak) / 1024 };
}

export function isOnPath(program: string): boolean {
  return spawnSync("sh", ["-c", 'command -v "$0"', program]).status === 0;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** Takes turns among the contenders, so that a change in the machine's load falls on all of them. */
export async function medians<Name extends string>(
  runs: number,
  contenders: { [name in Name]?: () => Promise<Measurement> },
): Promise<Record<Name, Measurement>> {
  const entries = Object.entries(contenders as Record<string, () => Promise<Measurement>>).map(([name, run]) => ({
    name,
    run,
    taken: [] as Measurement[],
  }));
  for (let round = 0; round < runs; round++) for (const { run, taken } of entries) taken.push(await run());
  const of = (taken: Measurement[], key: keyof Measurement) =>
    Number(median(taken.map((each) => each[key])).toPrecision(3));
  const results = entries.map(({ name, taken }) => [
    name,
    { seconds: of(taken, "seconds"), cpuSeconds: of(taken, "cpuSeconds"), megabytes: of(taken, "megabytes") },
  ]);
  return Object.fromEntries(results) as Record<Name, Measurement>;
}

export function ratio(a: number, b: number): number {
  return Number((a / b).toPrecision(3));
}
