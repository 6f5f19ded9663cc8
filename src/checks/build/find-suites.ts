import type { RunInputs } from "../../core/run-inputs.ts";
import { type Ecosystem, projectFiles, type Site } from "../../sandbox/ecosystems/ecosystem.ts";
import { parsePackageJson } from "../../sandbox/ecosystems/package-json.ts";
import type { Refusal } from "../../sandbox/permission.ts";
import type { PreparedTree } from "../../sandbox/prepared-tree.ts";
import { readTextInside } from "../../sandbox/tree-files.ts";
import { nodeSuites } from "./node-suites.ts";
import { pytest } from "./runners/pytest.ts";
import { suitesOfCommand } from "./scripts.ts";
import { holds, type Suite } from "./suite.ts";

const usual = (command: string) => async (site: Site) => suitesOfCommand(command, "test", site.dir, {});

const SUITES: Record<Ecosystem["name"], (site: Site, changed: string[]) => Promise<Suite[]>> = {
  node: nodeSuites,
  python: async (site) =>
    (await projectFiles(site)).some((path) => pytest.select?.(path)) ? usual("python3 -m pytest")(site) : [],
  go: usual("go test ./..."),
  cargo: usual("cargo test --workspace"),
  maven: usual("mvn test"),
};

export type SuiteInputs = Pick<RunInputs, "subject" | "settings" | "guidance">;

export function configuredTests({ settings, guidance }: SuiteInputs): string[] {
  return [...new Set([settings.commands?.test ?? [], guidance.manifest.recommendedTests].flat())];
}

/** A tree's suites, those of changed folders first, and what keeps others from running. */
export async function findSuites(
  inputs: SuiteInputs,
  tree: PreparedTree,
): Promise<{ suites: Suite[]; problems: Refusal[] }> {
  const changed = inputs.subject.change.files.map(({ path }) => path);
  const problems = tree.problem ? [tree.problem] : [];
  const configured = configuredTests(inputs);
  const { scripts } = parsePackageJson(await readTextInside(tree.folder, "package.json"));
  let suites = configured.flatMap((command) => suitesOfCommand(command, "test", ".", scripts));
  for (const { ecosystem, site, problem } of tree.projects) {
    const detected = await SUITES[ecosystem.name](site, changed);
    if (problem && detected.length > 0) problems.push(problem);
    else if (configured.length === 0) suites.push(...detected);
  }
  const build = inputs.settings.commands?.build;
  if (build)
    suites = [...suitesOfCommand(build, "build", ".", scripts), ...suites.filter(({ role }) => role !== "setup")];
  const rank = ({ role, dir }: Suite) => (role === "setup" ? 0 : changed.some((path) => holds(dir, path)) ? 1 : 2);
  const distinct = new Map(suites.map((suite) => [`${suite.dir}\0${suite.command}`, suite]));
  return { suites: [...distinct.values()].sort((a, b) => rank(a) - rank(b)), problems };
}
