import { z } from "zod";
import type { LockedPackage, LockfileFormat } from "../lockfile.ts";
import { mapOf, optionalText } from "../shapes.ts";
import { declared, Manifest, provenance } from "./node-packages.ts";

const MODULES = "node_modules/";
const pinned = { version: z.string().default(""), resolved: optionalText, integrity: optionalText };

const Entry = Manifest.extend({
  ...pinned,
  name: optionalText,
  link: z.boolean().optional(),
  hasInstallScript: z.boolean().default(false),
});
type Entries = Record<string, z.infer<typeof Entry>>;

/** Version 1 nests each package in the one that holds it. */
const Nested = z.object({ ...pinned, dependencies: mapOf(z.unknown()) });

const Lock = z.object({
  lockfileVersion: z.number(),
  packages: z.record(z.string(), Entry).optional(),
  dependencies: mapOf(z.unknown()),
});

export const npm: LockfileFormat = {
  ecosystem: "npm",
  name: /^(package-lock|npm-shrinkwrap)\.json$/i,
  async read(text, { sibling }) {
    const lock = Lock.parse(JSON.parse(text));
    if (lock.packages) return readFlat(lock.packages);
    const manifest = Manifest.parse(JSON.parse((await sibling("package.json")) ?? "{}"));
    return readNested(lock.dependencies, new Map(declared(manifest)));
  },
};

function readFlat(entries: Entries): LockedPackage[] {
  const direct = new Set(
    Object.entries(entries)
      .filter(([folder]) => !folder.includes(MODULES))
      .flatMap(([folder, entry]) => declared(entry).map(([name]) => installedAt(entries, folder, name))),
  );
  return Object.entries(entries)
    .filter(([folder, entry]) => folder.includes(MODULES) && !entry.link)
    .map(([folder, entry]) => {
      const id = {
        name: entry.name ?? folder.slice(folder.lastIndexOf(MODULES) + MODULES.length),
        version: entry.version,
      };
      return {
        ...id,
        ...provenance(id, entry.resolved, entry.integrity),
        direct: direct.has(folder),
        installScript: entry.hasInstallScript,
      };
    });
}

/** Node's own lookup: the nearest `node_modules` that has the name. */
function installedAt(entries: Entries, from: string, name: string): string | undefined {
  const folders = from ? from.split("/") : [];
  for (let depth = folders.length; depth >= 0; depth--) {
    const candidate = [...folders.slice(0, depth), MODULES + name].join("/");
    if (candidate in entries) return candidate;
  }
  return undefined;
}

function readNested(level: Record<string, unknown>, direct?: Map<string, string>): LockedPackage[] {
  return Object.entries(level).flatMap(([name, value]) => {
    const { version, resolved, integrity, dependencies } = Nested.parse(value);
    const id = { name, version };
    return [
      { ...id, ...provenance(id, resolved, integrity), direct: direct?.has(name) ?? false },
      ...readNested(dependencies),
    ];
  });
}
