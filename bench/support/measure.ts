import { execa } from "execa";
import { packagePath } from "../../src/system/paths.ts";

export const ONUS = [process.execPath, packagePath("dist/cli.js")];

export interface Measurement {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

/** Runs a command under GNU time. Memory is the peak of its largest process. */
export async function measure(command: string[], { cwd = ".", env = {}, exitCode = 0 } = {}): Promise<Measurement> {
  const run = await execa("time", ["-f", "%U %S %M", ...command], { cwd, env, stdout: "ignore", reject: false });
  if (run.exitCode !== exitCode)
    throw new Error(`${command.join(" ")} failed under GNU time: ${run.stderr || run.message}`);
  const [user = 0, system = 0, kilobytes = 0] = (run.stderr.split("\n").at(-1) ?? "").split(" ").map(Number);
  return { seconds: run.durationMs / 1000, cpuSeconds: user + system, megabytes: kilobytes / 1024 };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** Takes turns among the contenders, so that a change in the machine's load falls on all of them. */
export async function medians<Name extends string>(
  runs: number,
  contenders: Record<Name, () => Promise<Measurement>>,
): Promise<Record<Name, Measurement>> {
  const entries = Object.entries<() => Promise<Measurement>>(contenders).map(([name, run]) => ({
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
