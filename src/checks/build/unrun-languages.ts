import { isTestPath } from "../../core/file-kind.ts";
import type { Refusal } from "../../sandbox/permission.ts";
import type { CheckContext } from "../check.ts";
import { configuredTests } from "./find-suites.ts";
import type { SuiteRun } from "./run-suite.ts";

/** Languages whose tests are run by no detected suite, or only by the runner named. */
const LANGUAGES = [
  { name: "Ruby", files: /\.rb$/ },
  { name: "PHP", files: /\.php$/ },
  { name: "C#", files: /\.cs$/ },
  { name: "Swift", files: /\.swift$/ },
  { name: "Dart", files: /\.dart$/ },
  { name: "Elixir", files: /\.exs?$/ },
  { name: "JVM", files: /\.(java|kt|scala)$/, runner: "maven" },
];

/** Passing JavaScript tests say nothing of a change to the Ruby beside them. */
export async function unrunLanguages(context: CheckContext, runs: SuiteRun[]): Promise<Refusal[]> {
  if (runs.length === 0 || configuredTests(context).length > 0) return [];
  const tests = [...(await context.trees.head.entries()).keys()].filter(isTestPath);
  const changed = context.subject.change.files.filter(({ kind }) => kind === "source");
  return LANGUAGES.filter(({ runner }) => !runs.some(({ suite }) => suite.runner.name === runner))
    .filter(({ files }) => changed.some(({ path }) => files.test(path)) && tests.some((path) => files.test(path)))
    .map(({ name }) => ({
      reason: `the ${name} tests did not run: Onus knows no runner for them`,
      remedy: "Set commands.test in .onus/config.yaml.",
    }));
}
