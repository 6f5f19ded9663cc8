import type { Refusal } from "../../sandbox/permission.ts";
import { type PreparedTree, withTree } from "../../sandbox/prepared-tree.ts";
import type { SandboxContext } from "../../sandbox/site.ts";
import { type FileEdit, writeInside } from "../../sandbox/tree-files.ts";
import { findSuites, type SuiteInputs } from "./find-suites.ts";
import { runSuite, type SuiteOptions, type SuiteRun } from "./run-suite.ts";
import type { Suite } from "./suite.ts";

const DEFAULT_TIMEOUT_SECONDS = 600;

export type BuildContext = SandboxContext & SuiteInputs;

export interface Version {
  commit: string;
  edits?: FileEdit[];
}

/** One version of the code in a tree of its own, with its setup done. */
export interface Workbench {
  tree: PreparedTree;
  suites: Suite[];
  problems: Refusal[];
  setups: SuiteRun[];
  run(suite: Suite, options?: Partial<SuiteOptions>): Promise<SuiteRun>;
}

export function withWorkbench<T>(
  context: BuildContext,
  { commit, edits = [] }: Version,
  use: (bench: Workbench) => Promise<T>,
) {
  return withTree(context, commit, async (tree) => {
    await writeInside(tree.folder, edits);
    const { suites, problems } = await findSuites(context, tree);
    const setups: SuiteRun[] = [];
    const run: Workbench["run"] = async (suite, { only, timeoutMs = Infinity } = {}) => {
      const configured = (context.settings.testTimeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
      // No one command takes all the time that is left: its failures still have to be compared.
      const share = ((context.deadline ?? Infinity) - Date.now()) * 0.6;
      const done = setups.find((setup) => setup.suite === suite);
      return done ?? runSuite(tree, suite, { only, timeoutMs: Math.min(timeoutMs, configured, share) });
    };
    for (const suite of suites) if (suite.role === "setup") setups.push(await run(suite));
    return use({ tree, suites, problems, setups, run });
  });
}
