import { z } from "zod";
import type { LockedPackage, LockfileFormat } from "../lockfile.ts";
import { mapOf, optionalText, yamlDocuments } from "../shapes.ts";
import { declared, dependencyLists, provenance, splitDescriptor } from "./node-packages.ts";

const Reference = z.union([z.string(), z.object({ version: z.string() }).transform(({ version }) => version)]);
const Importer = z.object(dependencyLists(Reference));

const Lock = Importer.extend({
  lockfileVersion: z.string(),
  importers: mapOf(Importer),
  packages: mapOf(
    z.object({
      name: optionalText,
      version: optionalText,
      requiresBuild: optionalText,
      resolution: z.object({
        integrity: optionalText,
        tarball: optionalText,
        repo: optionalText,
        commit: optionalText,
      }),
    }),
  ),
});

export const pnpm: LockfileFormat = {
  ecosystem: "npm",
  name: /^pnpm-lock\.yaml$/i,
  read: (text) => z.array(Lock).min(1).parse(yamlDocuments(text)).flatMap(readDocument),
};

function readDocument(lock: z.infer<typeof Lock>): LockedPackage[] {
  const format = Number.parseInt(lock.lockfileVersion, 10);
  // Keys are `/name/1.0.0_peers` in format 5, `/name@1.0.0(peers)` in 6 and `name@1.0.0` in 9.
  const keyOf = (name: string, version: string) =>
    format < 6 ? `/${name}/${version}` : `${format < 9 ? "/" : ""}${name}@${version}`;
  const withoutPeers = (key: string) => key.replace(/\(.*/, "");
  const direct = new Set(
    [lock, ...Object.values(lock.importers)]
      .flatMap((importer) => declared(importer))
      // An alias refers to its package by the whole key.
      .flatMap(([name, reference]) => [keyOf(name, reference), reference].map(withoutPeers)),
  );
  return Object.entries(lock.packages).map(([key, { resolution, requiresBuild, ...entry }]) => {
    const bare = withoutPeers(key).replace(/^\//, "");
    const [name = bare, version = ""] =
      format < 6 ? (/^((?:@[^/]+\/)?[^/]+)\/([^_]+)/.exec(bare)?.slice(1) ?? []) : splitDescriptor(bare);
    const id = { name: entry.name ?? name, version: entry.version ?? version };
    const resolved = resolution.repo ? `${resolution.repo}#${resolution.commit}` : resolution.tarball;
    return {
      ...id,
      ...provenance(id, resolved, resolution.integrity),
      direct: direct.has(withoutPeers(key)),
      installScript: format < 9 ? requiresBuild === "true" : undefined,
    };
  });
}
