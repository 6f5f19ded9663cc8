import { shellWord } from "../../../core/text.ts";
import { readJunit } from "./junit.ts";
import { invocationOf, type TestRunner, WHOLE_FILE, words } from "./runner.ts";

export const pytest: TestRunner = {
  name: "pytest",
  invocation: invocationOf("pytest"),
  command: (base, report, only) =>
    `${base} -q --maxfail=0 --continue-on-collection-errors -o junit_family=xunit1 --junitxml=${shellWord(report)} ${words(only)}`,
  select: (path) => (/(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path) ? path : undefined),
  read: ({ report = "" }) =>
    readJunit(report).map((test) => {
      const broken = test.message?.startsWith("collection failure");
      const module = test.path?.replace(/\.py$/, "").replaceAll("/", ".") ?? "";
      const owner = test.scope.startsWith(module) ? test.scope.slice(module.length + 1) : test.scope;
      return {
        ...test,
        scope: test.path ?? test.scope,
        selector: test.path,
        name: broken ? WHOLE_FILE : [owner, test.name].filter(Boolean).join("::"),
        line: test.line === undefined ? undefined : test.line + 1,
        broken,
      };
    }),
};
