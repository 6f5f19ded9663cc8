import type { ProofRun } from "./proof.ts";

/** The reproduction did not get as far as the code that it is about. */
const LOAD_ERRORS = [
  /\bSyntaxError\b(?!.*JSON)|\b(IndentationError|ModuleNotFoundError|ImportError|LoadError|NoClassDefFoundError)\b/,
  /Cannot find (module|package)|ERR_MODULE_NOT_FOUND|Failed to (resolve import|load url)|Transform failed|error TS\d+/,
  /\[ERROR\] (Could not resolve "|No matching export in ")/,
  /\[(build|setup) failed\]|could not compile|COMPILATION ERROR|error: cannot find symbol|command not found/,
];

/** In a library's types, the compiler's error is the bug itself. TS1xxx is syntax, and TS2307 a missing module. */
const TYPE_ERROR = /\bTS(?!1\d{3}\b|2307)\d+/;

export type RunOutcome = "passes" | "shows-symptom" | "fails-to-load" | "fails-otherwise";

const failsToLoad = (output: string) => LOAD_ERRORS.some((pattern) => pattern.test(output));

/** A pipe exits 0 even when its first command could not load the code. */
export function passes({ exitCode, output }: ProofRun): boolean {
  return exitCode === 0 && !failsToLoad(output);
}

export function outcomeOf(run: ProofRun, symptom: string): RunOutcome {
  if (run.exitCode === 0) return passes(run) ? "passes" : "fails-to-load";
  const { output } = run;
  const predicted = TYPE_ERROR.exec(symptom)?.[0];
  const unforeseen = predicted ? output.replaceAll(predicted, "") : output;
  if (failsToLoad(unforeseen)) return "fails-to-load";
  return symptom.trim() && output.includes(symptom.trim()) ? "shows-symptom" : "fails-otherwise";
}
