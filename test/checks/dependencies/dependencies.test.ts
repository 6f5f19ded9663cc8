import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { checkDependencies } from "../../../src/checks/dependencies/check.ts";
import { compareLocks } from "../../../src/checks/dependencies/compare.ts";
import { compareVersions } from "../../../src/checks/dependencies/versions.ts";
import { checkContext } from "../../support/check-context.ts";
import { onus } from "../../support/cli.ts";
import { makeRepository } from "../../support/repository.ts";
import { allLockfiles, LOCKFILES } from "./lockfiles.ts";

const BEFORE = { app: "1.9.0", dep: "0.10.0", hash: "aa" };
const AFTER = { app: "2.0.0", dep: "0.9.0", hash: "bb" };
const FORMATS = Object.keys(LOCKFILES).length;

async function diff(before, after) {
  return checkDependencies(await checkContext(makeRepository(before).write(after).root));
}

const npmLock = (packages) => ({ "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }) });

test.each([
  ["clean", (text) => text],
  ["with a byte-order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
])("every format gives the same changes, %s", async (_, edit) => {
  const { dependencies, facts } = await diff(allLockfiles(BEFORE), allLockfiles(AFTER, edit));
  expect(dependencies).toHaveLength(FORMATS);
  for (const [index, { path }] of dependencies.entries())
    expect(facts[index].text.replace(/ v(\d)/g, " $1")).toBe(
      `Dependencies in ${path}: pin modified 1.0.0 (transitive, checksum changed at the same version); app upgraded 1.9.0 → 2.0.0 (major); 1 transitive change.`,
    );
  for (const { changes } of dependencies)
    expect(changes[2]).toMatchObject({ name: "dep", action: "downgraded", major: true });
});

test.each([
  ["empty", () => ""],
  ["something else", () => "not a lockfile\n"],
  ["in a merge conflict", (text) => `<<<<<<< HEAD\n${text}`],
])("a side that is %s is reported, never taken as empty", async (_, edit) => {
  const { dependencies } = await diff(allLockfiles(BEFORE), allLockfiles(AFTER, edit));
  expect(dependencies.map(({ changes, error }) => [changes, error])).toEqual(
    Array(FORMATS).fill([[], expect.stringMatching(/^the head side cannot be read: \S/)]),
  );
});

test("a new, a deleted and a moved lockfile; go.sum alone", async () => {
  const [cargo, pub] = [LOCKFILES.cargo(BEFORE)["Cargo.lock"], LOCKFILES.pub(BEFORE)["pubspec.lock"]];
  const { dependencies } = await diff(
    { "Cargo.lock": cargo, "a/pubspec.lock": pub, ...LOCKFILES.go(BEFORE) },
    {
      "Cargo.lock": null,
      "a/pubspec.lock": null,
      "b/pubspec.lock": pub,
      ...LOCKFILES.uv(BEFORE),
      ...LOCKFILES.go({ ...BEFORE, hash: "bb" }),
    },
  );
  expect(
    Object.fromEntries(dependencies.map(({ path, changes }) => [path, changes.map(({ action }) => action).join()])),
  ).toEqual({
    "Cargo.lock": "removed,removed,removed",
    "go.mod": "modified",
    "uv.lock": "added,added,added",
  });
});

test("warns of another source and of a new install script, and of nothing harmless", async () => {
  const at = (name, host = "registry.npmjs.org") => ({
    version: "1.0.0",
    resolved: `https://${host}/${name}/-/${name}-1.0.0.tgz`,
  });
  const lock = (entries) =>
    npmLock(Object.fromEntries(Object.entries(entries).map(([name, entry]) => [`node_modules/${name}`, entry])));
  const { dependencies } = await diff(
    lock({
      moved: at("moved"),
      swapped: at("swapped"),
      script: at("script"),
      native: { ...at("native"), hasInstallScript: true },
      same: { ...at("same", "registry.yarnpkg.com"), integrity: "sha1-a" },
    }),
    lock({
      moved: at("moved", "user:secret@mirror.example"),
      swapped: at("other"),
      script: { version: "1.0.1", hasInstallScript: true },
      native: { version: "1.0.1", hasInstallScript: true },
      same: { version: "1.0.0", integrity: "sha512-b" },
    }),
  );
  expect(Object.fromEntries(dependencies[0].changes.map(({ name, warnings }) => [name, warnings.join()]))).toEqual({
    moved: "source changed from the public registry to https://mirror.example",
    swapped: "source changed from the public registry to https://registry.npmjs.org/other/-/other-1.0.0.tgz",
    script: "new install script",
    native: "",
  });
});

test("a review reports them", async () => {
  const { root } = makeRepository(LOCKFILES.cargo(BEFORE)).write(LOCKFILES.cargo(AFTER));
  const { stdout } = await onus(root, ["review", "--no-run", "--format", "markdown"]);
  expect(stdout).toContain(
    [
      "| Cargo.lock | Warning: pin modified 1.0.0 (transitive, checksum changed at the same version) |",
      "|  | app upgraded 1.9.0 → 2.0.0 (major) |",
      "|  | 1 transitive package downgraded: dep 0.10.0 → 0.9.0 |",
    ].join("\n"),
  );
});

const locked = (versions) =>
  versions.map((version) => ({ name: "a", version: version.replace("!", ""), direct: version.endsWith("!") }));

test.each([
  [
    ["1.0.0", "2.0.0"],
    ["1.1.0", "2.0.0", "3.0.0"],
    ["1.0.0>1.1.0", ">3.0.0"],
  ],
  [["1.0.0", "2.0.0"], ["1.0.1"], ["1.0.0>1.0.1", "2.0.0>"]],
  [["1.0.0!"], ["1.0.0", "2.0.0!"], ["1.0.0>2.0.0"]],
])("pairs the versions %j and %j of one name", (before, after, expected) => {
  expect(compareLocks(locked(before), locked(after)).map(({ from = "", to = "" }) => `${from}>${to}`)).toEqual(
    expected,
  );
});

const small = fc.nat(11);
const version = fc
  .tuple(small, small, small, fc.constantFrom("", "-alpha", "-alpha.2", "-alpha.10", "-rc.1"))
  .map(([major, minor, patch, pre]) => `${major % 3}.${minor}.${patch}${pre}`);

test("every version that comes or goes is in a change", () => {
  const side = fc.uniqueArray(version, { maxLength: 5 });
  fc.assert(
    fc.property(side, side, side, (shared, old, fresh) => {
      const [before, after] = [
        [...old, ...shared],
        [...fresh, ...shared],
      ];
      const changes = compareLocks(locked(before), locked(after));
      const listed = (field) => changes.flatMap((change) => change[field] ?? []).sort();
      expect(listed("from")).toEqual(old.filter((each) => !after.includes(each)).sort());
      expect(listed("to")).toEqual(fresh.filter((each) => !before.includes(each)).sort());
    }),
    { seed: 1 },
  );
});

test("orders versions as semver and PEP 440 do", () => {
  fc.assert(
    fc.property(version, version, (a, b) => Math.sign(compareVersions(a, b)) === semver.compare(a, b)),
    { seed: 1, numRuns: 2000 },
  );
  const python = ["1.0.dev1", "1.0a1", "1.0b2", "1.0rc1", "1.0", "1.0.post1", "1.0.1", "1.10"];
  expect(python.toReversed().sort(compareVersions)).toEqual(python);
});
