import { shellWord } from "../../core/text.ts";
import { findProgram } from "../host-tools.ts";
import { readTextInside } from "../tree-files.ts";
import type { Site } from "./ecosystem.ts";
import { parsePackageJson } from "./package-json.ts";

/** Where a package manager that the user lacks is installed, beside the dependencies. */
export const TOOLS_FOLDER = ".onus-tools";

interface Manager {
  program: string;
  lockfiles: string[];
  install(lockfile: string): string;
  /** The npm package that supplies it. */
  supplier?(lockfile: string, pinned: string | undefined): string;
}

const isBerry = (lockfile: string) => lockfile.includes("__metadata:");
const PNPM_FOR_LOCKFILE: Record<string, string> = { 5: "7", 6: "8" };

const MANAGERS: Manager[] = [
  {
    program: "pnpm",
    lockfiles: ["pnpm-lock.yaml"],
    install: () => "pnpm install --frozen-lockfile",
    supplier: (lockfile, pinned) =>
      `pnpm@${pinned ?? PNPM_FOR_LOCKFILE[/lockfileVersion: '?(\d+)/.exec(lockfile)?.[1] ?? ""] ?? 10}`,
  },
  { program: "npm", lockfiles: ["package-lock.json", "npm-shrinkwrap.json"], install: () => "npm ci" },
  {
    program: "bun",
    lockfiles: ["bun.lock", "bun.lockb"],
    install: () => "bun install",
    supplier: (_, pinned) => `bun@${pinned ?? 1}`,
  },
  {
    program: "yarn",
    lockfiles: ["yarn.lock"],
    install: (lockfile) =>
      isBerry(lockfile)
        ? "YARN_NODE_LINKER=node-modules yarn install"
        : "yarn install --frozen-lockfile --ignore-engines",
    supplier: (lockfile, pinned) => (isBerry(lockfile) ? `@yarnpkg/cli-dist@${pinned ?? 4}` : `yarn@${pinned ?? 1}`),
  },
];

export const LOCKFILES = MANAGERS.flatMap(({ lockfiles }) => lockfiles);

const LENIENT_INSTALL = "rm -rf node_modules; npm install --ignore-scripts --legacy-peer-deps --engine-strict=false";
/** With `--omit=dev`, npm would still resolve the development packages. */
export const RUNTIME_INSTALL = `npm pkg delete devDependencies --workspaces; npm pkg delete devDependencies && ${LENIENT_INSTALL}`;

/** The lockfile's own manager first. Old commits often install only with their scripts and peer checks off. */
export async function installAttempts(site: Site): Promise<string[]> {
  const { packageManager } = parsePackageJson(await readTextInside(site.folder, "package.json"));
  const [, named, version] = /^(\w+)@([\d.]+)/.exec(packageManager ?? "") ?? [];
  for (const manager of MANAGERS.toSorted((a, b) => Number(b.program === named) - Number(a.program === named))) {
    const texts = await Promise.all(manager.lockfiles.map((name) => readTextInside(site.folder, name)));
    const lockfile = texts.find((text) => text !== undefined);
    if (lockfile === undefined) continue;
    const pinned = manager.program === named ? version : undefined;
    const supplier = pinned || !findProgram(manager.program) ? manager.supplier?.(lockfile, pinned) : undefined;
    const fetchManager = supplier ? `npm install --prefix ${TOOLS_FOLDER} ${shellWord(supplier)} && ` : "";
    const install = manager.install(lockfile);
    return [fetchManager + install, `YARN_ENABLE_SCRIPTS=0 npm_config_ignore_scripts=true ${install}`, LENIENT_INSTALL];
  }
  return ["npm install --legacy-peer-deps", LENIENT_INSTALL];
}
