import { groupBy } from "../../core/collections.ts";
import type { DependencyChange } from "../../core/dependency.ts";
import { compareText } from "../../core/text.ts";
import type { LockedPackage } from "./lockfile.ts";
import { compareVersions, isOrdered, releaseLine } from "./versions.ts";
import { warningsFor } from "./warnings.ts";

/** A lockfile may list one version many times: once a folder, a platform or a set of peers. */
type Copies = [LockedPackage, ...LockedPackage[]];
type Versions = Map<string, Copies>;

/** Warnings first, then direct dependencies, then major steps. */
export function compareLocks(before: LockedPackage[], after: LockedPackage[]): DependencyChange[] {
  const [old, current] = [byNameAndVersion(before), byNameAndVersion(after)];
  const rank = ({ warnings, direct, major }: DependencyChange) =>
    (warnings.length > 0 ? 4 : 0) + (direct ? 2 : 0) + Number(major);
  return [...new Set([...old.keys(), ...current.keys()])]
    .flatMap((name) =>
      pairVersions(old.get(name) ?? new Map(), current.get(name) ?? new Map()).flatMap(([from, to]) =>
        describe(name, from, to),
      ),
    )
    .sort((a, b) => rank(b) - rank(a) || compareText(a.name, b.name));
}

function byNameAndVersion(packages: LockedPackage[]): Map<string, Versions> {
  const names = groupBy(packages, ({ name }) => name);
  return new Map([...names].map(([name, entries]) => [name, groupBy(entries, ({ version }) => version) as Versions]));
}

function isDirect(copies: Copies | undefined): boolean {
  return copies?.some(({ direct }) => direct) ?? false;
}

/** Says which version took the place of which. Each rule pairs, from the newest down, what the earlier ones left. */
function pairVersions(before: Versions, after: Versions): [Copies | undefined, Copies | undefined][] {
  const newestFirst = (versions: Versions) =>
    new Set([...versions.values()].sort((a, b) => compareVersions(b[0].version, a[0].version)));
  const [old, current] = [newestFirst(before), newestFirst(after)];
  const pairs: [Copies | undefined, Copies | undefined][] = [];
  const pairBy = (keyOf: (copies: Copies) => string | undefined) => {
    const waiting = groupBy([...current].reverse(), keyOf);
    waiting.delete(undefined);
    for (const from of old) {
      const to = waiting.get(keyOf(from))?.pop();
      if (!to) continue;
      pairs.push([from, to]);
      old.delete(from);
      current.delete(to);
    }
  };
  pairBy((copies) => (isDirect(copies) ? copies[0].version : undefined));
  // The project's own move counts even when other packages keep the old version, or had the new one.
  const [from, to] = [[...old].find(isDirect), [...current].find(isDirect)];
  pairBy(([{ version }]) => version);
  if (from && to) {
    pairs.push([from, to]);
    old.delete(from);
    current.delete(to);
  }
  pairBy(([{ version }]) => releaseLine(version));
  pairBy(() => "any");
  for (const copies of old) pairs.push([copies, undefined]);
  for (const copies of current) pairs.push([undefined, copies]);
  return pairs;
}

function describe(name: string, before: Copies | undefined, after: Copies | undefined): DependencyChange[] {
  const [from, to] = [before?.[0].version, after?.[0].version];
  const warnings = [...new Set(after?.flatMap((copy) => warningsFor(counterpart(copy, before), copy)))];
  const change = { name, from, to, direct: isDirect(before) || isDirect(after), major: false, warnings };
  if (from === undefined) return [{ ...change, action: "added" }];
  if (to === undefined) return [{ ...change, action: "removed" }];
  if (from === to && warnings.length === 0) return [];
  const step = isOrdered(from) && isOrdered(to) ? compareVersions(to, from) : 0;
  if (step === 0) return [{ ...change, action: "modified" }];
  return [{ ...change, action: step > 0 ? "upgraded" : "downgraded", major: releaseLine(from) !== releaseLine(to) }];
}

/** The earlier copy from the same source that has checksums to compare, where there is one. */
function counterpart(copy: LockedPackage, before: Copies | undefined): LockedPackage | undefined {
  const sameSource = before?.filter(({ source }) => source === copy.source) ?? [];
  const covered = ({ checksums = {} }: LockedPackage) =>
    Object.keys(checksums)
      .filter((key) => checksums[key])
      .join();
  return sameSource.find((old) => covered(old) === covered(copy)) ?? sameSource[0] ?? before?.[0];
}
