import { z } from "zod";
import { shellWord, splitLines } from "../../../core/text.ts";
import { failedToLoad, selectScript, type TestResult, type TestRunner, WHOLE_FILE, words } from "./runner.ts";

// Node's own TAP and JUnit reporters do not say which file a test is in.
const REPORTER = `export default async function* (events) {
  const names = [], printed = {};
  for await (const { type, data } of events) {
    if (type === "test:start") names.splice(data.nesting, Infinity, data.name);
    if (type === "test:stderr") printed[data.file] = ((printed[data.file] ?? "") + data.message).slice(-4000);
    if (type !== "test:pass" && type !== "test:fail") continue;
    const error = data.details?.error;
    if (error ? error.failureType === "subtestsFailed" : data.details?.type === "suite") continue;
    const whole = !data.file || data.file.endsWith(data.name), file = data.file ?? data.name;
    yield JSON.stringify({
      file, whole, line: data.line, name: [...names.slice(0, data.nesting), data.name].join(" > "),
      status: data.skip || data.todo ? "skipped" : error ? "failed" : "passed",
      message: error && String((whole && (printed[file] ?? printed[data.name])) || (error.cause?.stack ?? error.message)),
    }) + "\\n";
  }
}`;

const Event = z.object({
  file: z.string(),
  whole: z.boolean(),
  line: z.int().optional(),
  name: z.string(),
  status: z.enum(["passed", "failed", "skipped"]),
  message: z.string().optional(),
});

const TEST_FLAG = /\s--test(?=\s|$)/;
const FILE_ARGUMENT = /(?<!\s(-r|--(import|require|loader|env-file|conditions|test-[\w-]+)))\s+[^-\s]\S*/g;

export const nodeTest: TestRunner = {
  name: "node:test",
  invocation: /(^|[\s/])(node|tsx)\s(.*\s)?--test(\s|$)/,
  command(base, report, only) {
    const [before, after = ""] = base.replace(/ --test-reporter(-destination)?[ =]\S+/g, "").split(TEST_FLAG);
    const reporter = shellWord(`data:text/javascript,${encodeURIComponent(REPORTER)}`);
    const flags = `--test-reporter=${reporter} --test-reporter-destination=${shellWord(report)} --test-reporter=spec --test-reporter-destination=stdout`;
    return `${before} --test ${flags}${only ? after.replace(FILE_ARGUMENT, "") : after} ${words(only)}`;
  },
  select: selectScript,
  read: ({ report = "", relative }) =>
    splitLines(report).map((text): TestResult => {
      const { file, whole, name, ...event } = Event.parse(JSON.parse(text));
      const path = relative(file);
      const broken = whole && failedToLoad(event.message ?? "");
      return { ...event, scope: path, selector: path, path, name: whole ? WHOLE_FILE : name, broken };
    }),
};
