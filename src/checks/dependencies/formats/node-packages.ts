import { z } from "zod";
import type { LockedPackage } from "../lockfile.ts";
import { mapOf } from "../shapes.ts";

const PUBLIC_REGISTRY = /^https:\/\/registry\.(npmjs\.org|yarnpkg\.com)$/;

/** The three lists of what a package.json installs. */
export function dependencyLists<Value extends z.ZodType>(value: Value) {
  return { dependencies: mapOf(value), devDependencies: mapOf(value), optionalDependencies: mapOf(value) };
}

export const Manifest = z.object(dependencyLists(z.string()));

export function declared<Value>(
  lists: Record<"dependencies" | "devDependencies" | "optionalDependencies", Record<string, Value>>,
): [name: string, wanted: Value][] {
  return [lists.dependencies, lists.devDependencies, lists.optionalDependencies].flatMap(Object.entries);
}

/** `@scope/name@range` as its name and the rest. */
export function splitDescriptor(descriptor: string): [name: string, rest: string] {
  const at = descriptor.indexOf("@", 1);
  return at < 0 ? [descriptor, ""] : [descriptor.slice(0, at), descriptor.slice(at + 1)];
}

/** An address stands for its registry only when it names this very package and version. */
export function provenance(
  { name, version }: { name: string; version: string },
  resolved = "",
  integrity = "",
): Pick<LockedPackage, "source" | "checksums"> {
  const [address = "", fragment] = resolved.split("#");
  const checksums = Object.fromEntries(integrity.match(/\S+/g)?.map((hash) => [hash.split("-")[0], hash]) ?? []);
  const tarball = `/${name}/-/${name.split("/").at(-1)}-${version}.tgz`;
  const plain = address.replace(/%2f/i, "/");
  if (!plain.endsWith(tarball)) return { source: address || undefined, checksums: { ...checksums, commit: fragment } };
  const registry = plain.slice(0, -tarball.length);
  return { source: PUBLIC_REGISTRY.test(registry) ? undefined : registry, checksums: { ...checksums, hash: fragment } };
}
