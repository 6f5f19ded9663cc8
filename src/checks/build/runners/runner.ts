import { posix } from "node:path";
import { shellWord } from "../../../core/text.ts";

export interface TestResult {
  /** With `name`, what identifies the test on both sides: its file, package or class. */
  scope: string;
  name: string;
  status: "passed" | "failed" | "skipped";
  /** What to give `TestRunner.command` to run it again. */
  selector?: string;
  /** Relative to the folder that the suite runs in. */
  path?: string;
  line?: number;
  message?: string;
  /** No test ran: the code did not compile or load. */
  broken?: boolean;
}

/** What a finished command left. Paths are relative to the folder that it ran in. */
export interface Leavings {
  output: string;
  report: string | undefined;
  files: string[];
  /** Makes relative a path that the command printed. */
  relative(path: string): string;
  read(path: string): Promise<string | undefined>;
  list(folder: string): Promise<string[]>;
}

export interface TestRunner {
  name: string;
  /** Matches a simple command that starts this runner. */
  invocation: RegExp;
  /** Adds the flags that write results to `report`, and that run at least `only` if it is given. */
  command(base: string, report: string, only?: string[]): string;
  /** The selector for a test file; undefined if it is not this runner's. */
  select?(path: string): string | undefined;
  /** May throw on a report that is cut short. */
  read(leavings: Leavings): TestResult[] | Promise<TestResult[]>;
}

export const WHOLE_FILE = "(the whole file)";

/** A program as a word of a command, by name or by path. */
export function invocationOf(program: string): RegExp {
  return new RegExp(`(^|[\\s/])${program}(\\.[cm]?js)?(\\s|$)`);
}

export function words(list: string[] = []): string {
  return list.map((word) => shellWord(word.startsWith("-") ? `./${word}` : word)).join(" ");
}

export function selectScript(path: string): string | undefined {
  const isHelper = /(^|\/)(_?helpers?|_?utils?|fixtures?|support|setup|__mocks__)([./]|$)|\.d\.ts$|test-d/i.test(path);
  const named = /[._-](test|spec)\./.test(posix.basename(path));
  return /\.[cm]?[jt]sx?$/.test(path) && (named || !isHelper) ? path : undefined;
}

export function failedToLoad(message: string): boolean {
  return /SyntaxError|Cannot find (module|package)|ERR_MODULE_NOT_FOUND|(ModuleNotFound|Import|Load)Error|(command|: \w+:) not found/.test(
    message,
  );
}
