import { spawnSync } from "node:child_process";

/** For `test.skipIf(lacks("go"))`. In CI a missing program is a failure, so that nothing skips there. */
export function lacks(...programs: string[]) {
  const missing = programs.filter((program) => spawnSync("sh", ["-c", 'command -v "$0"', program]).status !== 0);
  if (missing.length === 0) return false;
  if (process.env.CI) throw new Error(`CI must install: ${missing.join(", ")}`);
  console.warn(`Skipping the tests that need: ${missing.join(", ")}`);
  return true;
}
