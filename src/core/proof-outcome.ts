import type { ProofRun } from "./proof.ts";

/** The reproduction did not get as far as the code that it is about. */
const LOAD_ERRORS = [
  /\bSyntaxError\b(?!.*JSON)|\b(IndentationError|ModuleNotFoundError|ImportError|LoadError|NoClassDefFoundError)\b/,
  /Cannot find (module|package)|ERR_MODULE_NOT_FOUND|Failed to (resolve import|load url)|Transform failed|error TS\d+/,
  /\[(build|setup) failed\]|could not compile|COMPILATION ERROR|error: cannot find symbol|command not found/,
];

/** In a library's types, the compiler's error is the bug itself. TS1xxx is syntax, and TS2307 a missing module. */
const TYPE_ERROR = /\bTS(?!1\d{3}\b|2307)\d+/;

export type RunOutcome = "passes" | "shows-symptom" | "fails-to-load" | "fails-otherwise";

export function outcomeOf({ exitCode, output }: ProofRun, symptom: string): RunOutcome {
  if (exitCode === 0) return "passes";
  const predicted = TYPE_ERROR.exec(symptom)?.[0];
  const unforeseen = predicted ? output.replaceAll(predicted, "") : output;
  if (LOAD_ERRORS.some((pattern) => pattern.test(unforeseen))) return "fails-to-load";
  return symptom.trim() && output.includes(symptom.trim()) ? "shows-symptom" : "fails-otherwise";
}
