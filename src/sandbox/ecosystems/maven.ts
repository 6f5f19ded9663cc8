import { existsSync } from "node:fs";
import { chmod } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { shellWord } from "../../core/text.ts";
import { findProgram } from "../host-tools.ts";
import { mavenSettings } from "../registries/settings.ts";
import { writeInside } from "../tree-files.ts";
import { type Ecosystem, foldersWith, type Site } from "./ecosystem.ts";

// Surefire fetches its provider only as tests start, which `dependency:go-offline` misses. So this starts them,
// in a JVM that prints its version and exits, and fails only if something could not be resolved.
const RESOLVE_ALL = `mvn -B -q -fn test -Dmaven.test.failure.ignore -Dmaven.surefire.debug=-version >~/log 2>&1
! grep -E 'ould not (be )?(resolve|transfer)|Non-resolvable|offline mode' ~/log`;

/** Java takes its home from the password file, and Maven 3.8 reads no flags from the environment: hence a wrapper. */
async function grantsFor(site: Site, repository: string, online = false) {
  const folder = join(site.buildCache, "maven");
  const flags = online ? '-s "$HOME/.m2/settings.xml"' : `--offline -s ${shellWord(join(folder, "settings.xml"))}`;
  const wrapper = `#!/bin/sh\nexec ${shellWord(findProgram("mvn") ?? "false")} ${flags} ${shellWord(`-Dmaven.repo.local=${repository}`)} "$@"\n`;
  await writeInside(site.buildCache, [
    { path: "maven/settings.xml", content: mavenSettings() },
    { path: "maven/mvn", content: wrapper },
  ]);
  await chmod(join(folder, "mvn"), 0o755);
  return { path: [folder], readable: online ? [folder] : [folder, repository], writable: online ? [repository] : [] };
}

export const maven: Ecosystem = {
  name: "maven",
  program: "mvn",
  sharedCache: true,
  manifests: /(^|\/)pom\.xml$/,

  projectOf: (path, files) => foldersWith(["pom.xml"], path, files).at(-1),

  async borrow(site) {
    const repository = join(homedir(), ".m2/repository");
    if (!existsSync(repository)) return undefined;
    return (await site.run(RESOLVE_ALL, await grantsFor(site, repository))).exitCode === 0 ? repository : undefined;
  },

  async install(site, custom) {
    const source = join(site.cache, "maven");
    return { attempts: [custom ?? RESOLVE_ALL], source, grants: await grantsFor(site, source, true) };
  },

  attach: (site, source = join(site.cache, "maven")) => grantsFor(site, source),

  describe: async () =>
    "Surest, if the code needs no library: `javac -nowarn -d /tmp/out -sourcepath MODULE/src/main/java Repro.java && java -ea -cp /tmp/out Repro`. Or add a test class and run `mvn -B -q test -pl MODULE -am -Dtest=CLASS -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false` (an old pom may not build on this JDK).",
};
