import { parse } from "smol-toml";
import { z } from "zod";
import { splitLines } from "../../core/text.ts";
import { readTextInside } from "../tree-files.ts";
import { projectFiles, type Site } from "./ecosystem.ts";

const list = z
  .array(z.unknown())
  .catch([])
  .transform((items) => items.filter((item) => typeof item === "string"));
const groups = z.record(z.string(), list).catch({});
const PyProject = z.object({
  project: z.object({ dependencies: list, "optional-dependencies": groups }).optional().catch(undefined),
  "dependency-groups": groups,
});
const Lock = z.object({
  package: z.array(
    z.object({ name: z.string(), version: z.string().optional(), source: z.looseObject({}).optional() }),
  ),
});

const TEST_GROUPS = ["test", "tests", "testing"];
const TEST_FILES = /^(requirements[-_/]test(s|ing)?|tests?[-_/]requirements)\.txt$/;
const DEV_FILES = /^(requirements[-_/]dev|dev[-_]requirements)\.txt$/;

async function readToml(site: Site, path: string): Promise<unknown> {
  try {
    return parse((await readTextInside(site.folder, path)) ?? "");
  } catch {
    return {};
  }
}

/** What a project needs to run, and to be tested. Its `dev` set counts only when it has no test set. */
export async function pythonRequirements(site: Site) {
  const { project, "dependency-groups": declared } = PyProject.parse(await readToml(site, "pyproject.toml"));
  const sets = { ...project?.["optional-dependencies"], ...declared };
  const paths = await projectFiles(site);
  const hasTestSet = TEST_GROUPS.some((name) => sets[name]) || paths.some((path) => TEST_FILES.test(path));
  const files = paths.filter((path) => path === "requirements.txt" || (hasTestSet ? TEST_FILES : DEV_FILES).test(path));
  const texts = await Promise.all(files.map((path) => readTextInside(site.folder, path)));
  return {
    runtime: project?.dependencies ?? [],
    testing: (hasTestSet ? TEST_GROUPS : ["dev"]).flatMap((name) => sets[name] ?? []),
    files,
    listed: texts
      .flatMap((text) => splitLines(text ?? ""))
      .flatMap((line) => /^\w[^#\\]*/.exec(line)?.[0].trim() ?? []),
    installable: project !== undefined || paths.includes("setup.py") || paths.includes("poetry.lock"),
  };
}

/** The versions in uv's or Poetry's lockfile, as pip constraints. */
export async function lockedVersions(site: Site): Promise<string[]> {
  const locks = await Promise.all(["uv.lock", "poetry.lock"].map((name) => readToml(site, name)));
  const packages = locks.flatMap((lock) => Lock.safeParse(lock).data?.package ?? []);
  const names = packages.map(({ name }) => name);
  return packages
    .filter(({ name, source }) => (!source || source.registry) && names.indexOf(name) === names.lastIndexOf(name))
    .map(({ name, version }) => `${name}==${version}`);
}
