import type { LockedPackage } from "./lockfile.ts";

/** What deserves a look in a package that is new (no `before`), or that took another's place. */
export function warningsFor(before: LockedPackage | undefined, after: LockedPackage): string[] {
  const warnings: string[] = [];
  if (before && before.source?.toLowerCase() !== after.source?.toLowerCase())
    warnings.push(`source changed from ${sourceName(before)} to ${sourceName(after)}`);
  if (before?.version === after.version) {
    const differing = Object.entries(before.checksums ?? {}).filter(
      ([key, hash]) => hash && after.checksums?.[key] && after.checksums[key] !== hash,
    );
    if (differing.length > 0)
      warnings.push(
        `${differing.some(([key]) => key === "commit") ? "commit" : "checksum"} changed at the same version`,
      );
    else if (hasChecksum(before) && !hasChecksum(after)) warnings.push("checksum removed at the same version");
  }
  // A lockfile that did not record scripts before says nothing about whether this one is new.
  if (after.installScript && (!before || before.installScript === false)) warnings.push("new install script");
  return warnings;
}

function sourceName({ source }: LockedPackage): string {
  // A private registry's address may carry a password, and warnings are posted.
  return source?.replace(/(?<=\/\/)[^/]*@|\?.*/g, "") ?? "the public registry";
}

function hasChecksum({ checksums = {} }: LockedPackage): boolean {
  return Object.values(checksums).some(Boolean);
}
