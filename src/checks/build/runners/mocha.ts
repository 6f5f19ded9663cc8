import { z } from "zod";
import { invocationOf, selectScript, type TestResult, type TestRunner, words } from "./runner.ts";

const Tests = z.array(
  z.object({
    fullTitle: z.string(),
    file: z.string().nullish(),
    err: z.object({ stack: z.string().optional(), message: z.string().optional() }).catch({}),
  }),
);
const Report = z.object({ passes: Tests, failures: Tests, pending: Tests });

export const mocha: TestRunner = {
  name: "mocha",
  invocation: invocationOf("_?mocha"),
  command: (base, _, only) =>
    `${base.replace(/ (--reporter|-R)[ =]\S+| (--bail|-b)(?=\s|$)/g, "")} --reporter json ${words(only)}`,
  select: selectScript,
  read({ output, relative }) {
    // Only recent versions can write the report to a file.
    const start = output.lastIndexOf('{\n  "stats"');
    const { passes, failures, pending } = Report.parse(
      JSON.parse(output.slice(start, output.indexOf("\n}", start) + 2)),
    );
    const results = (tests: z.infer<typeof Tests>, status: TestResult["status"]) =>
      tests.map(({ fullTitle, file, err }) => {
        const path = file ? relative(file) : undefined;
        return { scope: path ?? "", selector: path, path, name: fullTitle, status, message: err.stack ?? err.message };
      });
    return [...results(passes, "passed"), ...results(failures, "failed"), ...results(pending, "skipped")];
  },
};
