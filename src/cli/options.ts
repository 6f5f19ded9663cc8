import { type Command, InvalidArgumentError, Option } from "commander";
import { FORMATS, type FormatName } from "../report/formats.ts";

/** A parser for one of some words, in any letter case. */
export function oneOf<Word extends string>(words: readonly Word[]): (value: string) => Word {
  return (value) => {
    const word = words.find((each) => each === value.trim().toLowerCase());
    if (!word) throw new InvalidArgumentError(`Use one of: ${words.join(", ")}.`);
    return word;
  };
}

/** A parser for a comma-separated list of them. The flag may be repeated. */
export function someOf<Word extends string>(words: readonly Word[]): (value: string, earlier?: Word[]) => Word[] {
  return (value, earlier = []) => [...earlier, ...value.split(",").map(oneOf(words))];
}

export function choice(flags: string, description: string, words: readonly string[]): Option {
  return new Option(flags, description).choices(words).argParser(oneOf(words));
}

export function atLeastOne(value: string): number {
  const number = Number(value.replaceAll("_", ""));
  if (!(number >= 1 && Number.isFinite(number))) throw new InvalidArgumentError("Give a number of at least 1.");
  return number;
}

export interface ReportFlags {
  json?: boolean;
  format?: FormatName;
  failOn?: "request-changes" | "block" | "hold";
}

export function addReportFlags(command: Command): Command {
  return command
    .option("--json", "the same as --format json")
    .addOption(choice("--format <format>", "how to print the result", Object.keys(FORMATS)))
    .addOption(
      choice("--fail-on <verdict>", "exit 3 on this verdict or a worse one", ["request-changes", "block", "hold"]),
    );
}
