import { z } from "zod";
import { shellWord } from "../../../core/text.ts";
import {
  invocationOf,
  type Leavings,
  selectScript,
  type TestResult,
  type TestRunner,
  WHOLE_FILE,
  words,
} from "./runner.ts";

const Report = z.object({
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      message: z.string().nullish(),
      assertionResults: z.array(
        z.object({
          ancestorTitles: z.array(z.string()),
          title: z.string(),
          status: z.string(),
          failureMessages: z.array(z.string()).nullish(),
        }),
      ),
    }),
  ),
});

/** Vitest writes Jest's format. */
function read({ report = "", relative }: Leavings): TestResult[] {
  return Report.parse(JSON.parse(report)).testResults.flatMap((file) => {
    const path = relative(file.name);
    const place = { scope: path, selector: path, path };
    const tests = file.assertionResults.map(
      ({ ancestorTitles, title, status, failureMessages }): TestResult => ({
        ...place,
        name: [...ancestorTitles, title].filter(Boolean).join(" > "),
        status: status === "passed" || status === "failed" ? status : "skipped",
        message: failureMessages?.join("\n"),
      }),
    );
    if (file.status !== "failed" || tests.some(({ status }) => status === "failed")) return tests;
    return [...tests, { ...place, name: WHOLE_FILE, status: "failed", message: file.message ?? "", broken: true }];
  });
}

export const jest: TestRunner = {
  name: "jest",
  invocation: invocationOf("(jest|react-scripts test)"),
  command(base, report, only) {
    const patterns = only?.map((path) => `/${path.replace(/[^\w/-]/g, ".")}$`);
    return `${base.replace(/ --watch(All)?\b\S*/, "")} --json --outputFile=${shellWord(report)} ${words(patterns)}`;
  },
  select: selectScript,
  read,
};

export const vitest: TestRunner = {
  name: "vitest",
  invocation: invocationOf("vitest"),
  command: (base, report, only) =>
    `${base.replace(/ (--watch|watch)(?=\s|$)/, "")} --reporter=dot --reporter=json --outputFile.json=${shellWord(report)} ${words(only)}`,
  select: selectScript,
  read,
};
