import { parse } from "smol-toml";
import { z } from "zod";
import type { LockfileFormat } from "../lockfile.ts";
import { listOf, mapOf, optionalText } from "../shapes.ts";

const Files = z.array(z.object({ file: z.string(), hash: z.string() }));
const Lock = z.object({
  package: listOf(
    z.object({
      name: z.string(),
      version: z.string(),
      files: Files.optional(),
      source: z.object({ url: optionalText, resolved_reference: optionalText }).optional(),
    }),
  ),
  /** The first format keeps the files here. */
  metadata: z.object({ files: mapOf(Files) }),
});

const Table = mapOf(z.unknown());
const Requirements = listOf(z.unknown());
const Project = z.object({
  project: z.object({ dependencies: Requirements, "optional-dependencies": mapOf(Requirements) }).prefault({}),
  "dependency-groups": mapOf(Requirements),
  tool: z
    .object({
      poetry: z
        .object({ dependencies: Table, "dev-dependencies": Table, group: mapOf(z.object({ dependencies: Table })) })
        .prefault({}),
    })
    .prefault({}),
});

export const poetry: LockfileFormat = {
  ecosystem: "pypi",
  name: /^poetry\.lock$/i,
  async read(text, { sibling }) {
    const lock = Lock.parse(parse(text));
    const direct = declaredNames((await sibling("pyproject.toml")) ?? "");
    return lock.package.map(({ name, version, source, files = lock.metadata.files[name] ?? [] }) => ({
      name: normalName(name),
      version,
      direct: direct.has(normalName(name)),
      source: source?.url,
      checksums: {
        ...Object.fromEntries(files.map(({ file, hash }) => [file, hash])),
        commit: source?.resolved_reference,
      },
    }));
  },
};

/** The name that a requirement begins with, as PEP 503 spells it. */
function normalName(requirement: string): string {
  return (/[\w.-]+/.exec(requirement)?.[0] ?? "").replace(/[-_.]+/g, "-").toLowerCase();
}

function declaredNames(pyproject: string): Set<string> {
  const { project, tool, "dependency-groups": groups } = Project.parse(parse(pyproject));
  const tables = [tool.poetry, ...Object.values(tool.poetry.group)].map(({ dependencies }) => dependencies);
  const requirements = [
    project.dependencies,
    ...Object.values(project["optional-dependencies"]),
    ...Object.values(groups),
    ...[...tables, tool.poetry["dev-dependencies"]].map(Object.keys),
  ];
  return new Set(requirements.flat().flatMap((entry) => (typeof entry === "string" ? normalName(entry) : [])));
}
