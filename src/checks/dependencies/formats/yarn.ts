import { posix } from "node:path";
import picomatch from "picomatch";
import { z } from "zod";
import { splitLines } from "../../../core/text.ts";
import type { LockedPackage, LockfileFormat, Surroundings } from "../lockfile.ts";
import { listOf, mapOf, optionalText, yamlDocuments } from "../shapes.ts";
import { declared, Manifest, provenance, splitDescriptor } from "./node-packages.ts";

const BerryLock = mapOf(
  z.object({
    version: z.string(),
    resolution: optionalText,
    checksum: optionalText,
    dependencies: mapOf(z.string()),
    cacheKey: optionalText,
  }),
);

const Globs = listOf(z.string());
const RootManifest = Manifest.extend({
  workspaces: z.union([Globs, z.object({ packages: Globs }).transform(({ packages }) => packages)]).default([]),
});

export const yarn: LockfileFormat = {
  ecosystem: "npm",
  name: /^yarn\.lock$/i,
  read: async (text, around) =>
    /^"?__metadata"?:/m.test(text) ? readBerry(text) : readClassic(text, await declaredDescriptors(around)),
};

function readBerry(text: string): LockedPackage[] {
  const { __metadata, ...lock } = BerryLock.parse(yamlDocuments(text)[0]);
  const withoutProtocol = (descriptor: string) => descriptor.replace("@npm:", "@");
  const direct = new Set(
    Object.values(lock)
      .filter(({ resolution }) => resolution?.includes("@workspace:"))
      .flatMap(({ dependencies }) => Object.entries(dependencies).map((pair) => withoutProtocol(pair.join("@")))),
  );
  return Object.entries(lock).flatMap(([descriptors, { version, resolution = descriptors, checksum }]) => {
    const [name, reference] = splitDescriptor(resolution);
    // Yarn's own compatibility patches repeat a package that is listed anyway.
    if (/^workspace:|^patch:.*builtin</.test(reference)) return [];
    // A checksum covers Yarn's archive, so it changes with the cache's format, which newer ones name before a slash.
    const [hash, cache = __metadata?.cacheKey] = checksum?.split("/").reverse() ?? [];
    const [source, commit] = reference.split("#commit=");
    return {
      name,
      version,
      direct: descriptors.split(", ").some((descriptor) => direct.has(withoutProtocol(descriptor))),
      source: reference === `npm:${version}` ? undefined : source,
      checksums: { [`cache ${cache}`]: hash, commit },
    };
  });
}

function readClassic(text: string, direct: Set<string>): LockedPackage[] {
  const entries: { descriptors: string[]; fields: Map<string, string> }[] = [];
  for (const [index, line] of splitLines(text.replaceAll('"', "")).entries()) {
    if (/^(\s*(#|$)| {4})/.test(line)) continue;
    const [, field, value = ""] = /^ {2}(\S+) ?(.*)/.exec(line.trimEnd()) ?? [];
    const entry = entries.at(-1);
    if (field && entry) entry.fields.set(field, value);
    else if (/^\S.*:\s*$/.test(line))
      entries.push({ descriptors: line.trimEnd().slice(0, -1).split(", "), fields: new Map() });
    else throw new Error(`line ${index + 1} is not an entry of a Yarn lockfile`);
  }
  return entries.map(({ descriptors, fields }) => {
    const [alias, range] = splitDescriptor(descriptors[0] ?? "");
    const version = fields.get("version");
    if (!version) throw new Error(`${alias} has no version`);
    const id = { name: range.startsWith("npm:") ? splitDescriptor(range.slice(4))[0] : alias, version };
    return {
      ...id,
      ...provenance(id, fields.get("resolved"), fields.get("integrity")),
      direct: descriptors.some((descriptor) => direct.has(descriptor)),
    };
  });
}

/** Yarn 1 does not record the workspaces, so their manifests say what is direct. */
async function declaredDescriptors({ tree, folder, sibling }: Surroundings): Promise<Set<string>> {
  const root = RootManifest.parse(JSON.parse((await sibling("package.json")) ?? "{}"));
  const isWorkspace = picomatch(root.workspaces.map((glob) => posix.join(folder, glob, "package.json")));
  const wanted = declared(root);
  for (const path of (await tree.entries()).keys())
    if (isWorkspace(path)) wanted.push(...declared(Manifest.parse(JSON.parse((await tree.text(path)) ?? "{}"))));
  return new Set(wanted.map((pair) => pair.join("@")));
}
