import { posix } from "node:path";
import { shellWord } from "../../../core/text.ts";
import { readJunit } from "./junit.ts";
import type { TestResult, TestRunner } from "./runner.ts";

export const maven: TestRunner = {
  name: "maven",
  invocation: /(^|\s)mvn\s(.*\s)?(test|verify|package)(\s|$)/,
  command(base, _, only) {
    const chosen =
      only && `${shellWord(`-Dtest=${only.join(",")}`)} -DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false`;
    return `${base} -B -q -Dmaven.test.failure.ignore ${chosen ?? ""}`;
  },
  select: (path) => /(?:^|\/)src\/test\/.*?(\w+Test(?:s|Case)?|\bTest\w+)\.(java|kt)$/.exec(path)?.[1],
  async read({ files, list, read }) {
    const sources = new Map(
      files.map((path) => [/src\/test\/\w+\/(.*)\.\w+$/.exec(path)?.[1]?.replaceAll("/", "."), path]),
    );
    const results: TestResult[] = [];
    for (const pom of files.filter((path) => posix.basename(path) === "pom.xml")) {
      const reports = posix.join(pom, "../target/surefire-reports");
      for (const name of (await list(reports)).filter((file) => /^TEST-.*\.xml$/.test(file))) {
        const selector = name.replace(/^TEST-|(\$.*)?\.xml$/g, "");
        const tests = readJunit((await read(`${reports}/${name}`)) ?? "");
        results.push(...tests.map((test) => ({ ...test, selector, path: sources.get(selector) })));
      }
    }
    return results;
  },
};
