import type { ProofRun, Reproduction } from "./proof.ts";

/** What a runtime or a compiler says of code that is absent or does not build. A passing run has no cause to. */
const NO_CODE = [
  /Cannot find (module|package)|ERR_MODULE_NOT_FOUND|does not provide an export named|Failed to (resolve import|load url)/,
  /Transform failed|error TS\d+|\[ERROR\] (Could not resolve "|No matching export in ")/,
  /No module named|cannot import name|cannot load such file/,
  /\[(build|setup) failed\]|could not compile|COMPILATION ERROR|error: cannot find symbol/,
];

/** A failed reproduction did not get as far as the code that it is about. */
const LOAD_ERRORS = [
  ...NO_CODE,
  // A parser of data has errors of this name too, as JSON.parse and Ruby's Psych::SyntaxError.
  /(?<!::)\bSyntaxError\b(?!.*JSON)/,
  /\b(IndentationError|ModuleNotFoundError|ImportError|LoadError|NoClassDefFoundError)\b/,
  /command not found/,
];

/** In a library's types, the compiler's error is the bug itself. TS1xxx is syntax, and TS2307 a missing module. */
const TYPE_ERROR = /\bTS(?!1\d{3}\b|2307)\d+/;

export type RunOutcome = "passes" | "shows-symptom" | "fails-to-load" | "fails-otherwise";

export function lacksCode(output: string): boolean {
  return NO_CODE.some((pattern) => pattern.test(output));
}

export function passes({ exitCode, neverLoaded }: ProofRun): boolean {
  return exitCode === 0 && !neverLoaded;
}

/** Where the run printed the symptom, or -1. Tracebacks quote source lines, and a quoted one that holds it does not count. */
export function symptomAt(output: string, { files, command, symptom }: Reproduction): number {
  const wanted = symptom.trim();
  if (!wanted) return -1;
  const sourceLines = [command, ...files.map(({ content }) => content)].flatMap((text) => text.split("\n"));
  // Only the start of a line is compared, since a traceback may cut a long one.
  const quotes = sourceLines
    .map((line) => line.trimStart())
    .filter((line) => line.lastIndexOf(wanted) > 0)
    .map((line) => line.slice(0, line.lastIndexOf(wanted) + wanted.length));
  return quotes.reduce((rest, quote) => rest.replaceAll(quote, "\0".repeat(quote.length)), output).indexOf(wanted);
}

export function outcomeOf({ exitCode, output, neverLoaded }: ProofRun, reproduction: Reproduction): RunOutcome {
  if (exitCode === 0) return neverLoaded ? "fails-to-load" : "passes";
  const predicted = TYPE_ERROR.exec(reproduction.symptom)?.[0];
  const unforeseen = predicted ? output.replaceAll(predicted, "") : output;
  if (LOAD_ERRORS.some((pattern) => pattern.test(unforeseen))) return "fails-to-load";
  return symptomAt(output, reproduction) >= 0 ? "shows-symptom" : "fails-otherwise";
}
