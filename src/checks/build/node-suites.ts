import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { isTestPath } from "../../core/file-kind.ts";
import { projectFiles, type Site } from "../../sandbox/ecosystems/ecosystem.ts";
import { type NodePackage, nodePackages } from "../../sandbox/ecosystems/node-packages.ts";
import { dependenciesOf } from "../../sandbox/ecosystems/package-json.ts";
import { readTextInside } from "../../sandbox/tree-files.ts";
import { selectScript } from "./runners/runner.ts";
import { tsc } from "./runners/tsc.ts";
import { suitesOfCommand } from "./scripts.ts";
import { holds, type Suite } from "./suite.ts";

const DELEGATES = /\s(--workspaces?|-ws|--recursive|--filter)\b|pnpm (run )?-r|yarn workspaces?|\b(turbo|lerna|nx)\s/;
/** These compile sources as they load them. */
const NEEDS_NO_BUILD = ["vitest", "jest"];

export async function nodeSuites(site: Site, changed: string[]): Promise<Suite[]> {
  const [root, ...members] = (await nodePackages(site)) as [NodePackage, ...NodePackage[]];
  const dirOf = ({ dir }: NodePackage) => posix.join(site.dir, dir);
  const call = (pack: NodePackage, name: "build" | "test") =>
    pack.manifest.scripts[name] ? suitesOfCommand(`npm run ${name}`, name, dirOf(pack), pack.manifest.scripts) : [];

  const atRoot = call(root, "test").filter(({ command }) => members.length === 0 || !DELEGATES.test(command));
  const coveredByRoot = (suites: Suite[]) =>
    suites.some(
      ({ role, runner }) => role === "test" && runner.select && atRoot.some((suite) => suite.runner === runner),
    );
  const tests = [
    ...atRoot,
    ...members.map((pack) => call(pack, "test")).flatMap((suites) => (coveredByRoot(suites) ? [] : suites)),
  ];
  if (!tests.some(({ role }) => role === "test")) tests.push(...(await unscripted(site, root)));

  const isUnbuilt = ({ dir, manifest }: NodePackage) =>
    JSON.stringify([manifest.main, manifest.exports, manifest.bin])
      .match(/[\w./-]+\.[cm]?js(?=")/g)
      ?.some((entry) => !existsSync(join(site.folder, dir, entry)));
  const rootNeedsBuild =
    !tests.some(({ role, runner }) => role === "setup" || NEEDS_NO_BUILD.includes(runner.name)) &&
    (tests.length === 0 || isUnbuilt(root));
  const toBuild = members.length > 0 ? dependenciesFirst(members).filter(isUnbuilt) : rootNeedsBuild ? [root] : [];
  const suites = [...toBuild.flatMap((pack) => call(pack, "build")), ...tests];

  for (const pack of [root, ...members]) {
    const dir = dirOf(pack);
    const config = await readTextInside(site.folder, `${pack.dir}/tsconfig.json`);
    const installed = [".", pack.dir].some((at) => existsSync(join(site.folder, at, "node_modules/.bin/tsc")));
    const touched = changed.some((path) => holds(dir, path) && /\.[cm]?tsx?$|tsconfig/.test(path));
    if (!config || !installed || !touched || suites.some((suite) => suite.dir === dir && suite.runner === tsc))
      continue;
    suites.push(
      config.includes('"references"')
        ? { role: "setup", dir, command: "tsc --build", runner: tsc }
        : { role: "check", dir, command: "tsc --noEmit", runner: tsc },
    );
  }
  return suites;
}

/** With no test script, the runner is the one that the project depends on, or that a test imports. */
async function unscripted(site: Site, { manifest }: NodePackage): Promise<Suite[]> {
  const sample = (await projectFiles(site)).find((path) => isTestPath(path) && selectScript(path));
  if (!sample) return [];
  const command =
    ["vitest", "jest", "mocha"].find((name) => dependenciesOf(manifest)[name]) ??
    ((await readTextInside(site.folder, sample))?.includes("node:test") ? "node --test" : "");
  return suitesOfCommand(command, "test", site.dir, {});
}

function dependenciesFirst(packages: NodePackage[]): NodePackage[] {
  const byName = new Map(packages.map((pack) => [pack.manifest.name, pack]));
  const seen = new Set<NodePackage>();
  const visit = (pack: NodePackage | undefined): NodePackage[] => {
    if (!pack || seen.has(pack)) return [];
    seen.add(pack);
    return [...Object.keys(dependenciesOf(pack.manifest)).flatMap((name) => visit(byName.get(name))), pack];
  };
  return packages.flatMap(visit);
}
