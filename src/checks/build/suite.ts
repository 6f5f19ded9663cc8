import type { TestRunner } from "./runners/runner.ts";

/** One command of a project's build and tests. */
export interface Suite {
  /** A `setup` runs before the tests in every tree. A `check` (types, lint) is independent of them. */
  role: "setup" | "check" | "test";
  /** The folder that it runs in, relative to the repository. */
  dir: string;
  command: string;
  runner: TestRunner;
}

/** The same suite in another tree, where its flags may differ. */
export function counterpart(suite: Suite, among: Suite[]): Suite | undefined {
  const alike = among.filter(
    ({ dir, role, runner }) => dir === suite.dir && role === suite.role && runner === suite.runner,
  );
  return alike.find(({ command }) => command === suite.command) ?? (alike.length === 1 ? alike[0] : undefined);
}

export function holds(dir: string, path: string): boolean {
  return dir === "." || path.startsWith(`${dir}/`);
}
