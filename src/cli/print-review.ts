import type { Review } from "../core/review.ts";
import { printable } from "../core/text.ts";
import { verdictLeftOpen } from "../core/verdict.ts";
import { FORMATS } from "../report/formats.ts";
import { closingLine } from "../report/wording.ts";
import type { ReportFlags } from "./options.ts";
import { EXIT, print, printNote } from "./output.ts";

/** Prints the result and its closing line, and sets the exit code. */
export function printReview(
  review: Review,
  { json, format = json ? "json" : "terminal", failOn, fix }: ReportFlags & { fix?: boolean },
): void {
  print(FORMATS[format](review));
  if (format === "terminal") print(`\n${printable(closingLine(review))}`);
  else for (const line of [...review.errors.map((error) => `onus: ${error}`), closingLine(review)]) printNote(line);
  process.exitCode = exitCode(fix ? { ...review, verdict: verdictLeftOpen(review) } : review, failOn);
}

function exitCode({ status, verdict }: Review, failOn: ReportFlags["failOn"]): number {
  if (status === "failed") return EXIT.failed;
  if (status === "waiting") return EXIT.waiting;
  return (failOn && verdict === "block") || (failOn === "hold" && verdict === "hold") ? EXIT.gate : EXIT.done;
}
