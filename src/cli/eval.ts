import type { Command } from "commander";
import { UserError } from "../core/errors.ts";
import { Effort } from "../core/review.ts";
import { count } from "../core/text.ts";
import { openRepository } from "../git/repository.ts";
import { alignedTable, oneLine } from "../report/layout.ts";
import { waitingTasks } from "../report/terminal.ts";
import { type EvalRequest, type Evaluation, evaluate } from "../review/eval/evaluate.ts";
import { mineCases } from "../review/eval/mine.ts";
import type { Score, Totals } from "../review/eval/score.ts";
import { atLeastOne, choice } from "./options.ts";
import { EXIT, interruptSignal, print, printJson, printNote } from "./output.ts";
import { showProgress } from "./progress.ts";

interface Flags extends Omit<EvalRequest, "file" | "contestants"> {
  reviewer: "onus" | "bare" | "both";
  mine?: boolean;
  limit: number;
  json?: boolean;
  quiet?: boolean;
}

const EXITS = { complete: EXIT.done, waiting: EXIT.waiting, failed: EXIT.failed };
const REPORTED_AS: Record<string, string> = {
  proven: "found, proven",
  critical: "found, critical",
  minor: "found, not critical",
};

export function define(command: Command): void {
  command
    .argument("[cases]", "a JSON file of labelled commits")
    .option("--model <model>", "the model to measure")
    .option("--base-url <url>", "the model server's address")
    .addOption(choice("--effort <level>", "Onus's effort (default: high)", Effort.options))
    .addOption(
      choice("--reviewer <who>", 'Onus, the bare model told only "review this change for bugs", or both', [
        "onus",
        "bare",
        "both",
      ]).default("onus"),
    )
    .option("--repos <folder>", "where clones of the cases' repositories lie")
    .option("--only <ids>", "only these cases", (ids) => ids.split(","))
    .option("--trial <name>", "measure again, in place of reusing finished reviews")
    .option("--max-tokens <tokens>", "for each review", (value) => Math.floor(atLeastOne(value)))
    .option("--no-run", "run none of the reviewed code")
    .option("--trust", "run the reviewed code even with no sandbox")
    .option("--mine", "print cases made from this repository's own fix commits")
    .option("--limit <bugs>", "with --mine: how many bugs", atLeastOne, 20)
    .option("--json", "print the result as JSON")
    .option("--quiet", "show no progress")
    .action(run);
}

async function run(file: string | undefined, { reviewer, mine, limit, json, quiet, ...flags }: Flags): Promise<void> {
  const signal = interruptSignal();
  if (mine && !file) {
    const cases = await mineCases(await openRepository(process.cwd()), limit, signal);
    if (cases.length === 0)
      throw new UserError(
        "No small fix commit could be traced to its cause. Fetch more history, or write cases by hand (docs/evaluation.md).",
      );
    printJson(cases);
    return printNote(
      `${count(cases.length, "case")}, labelled by git blame alone. Read them, and drop those that are no bug.`,
    );
  }
  if (mine || !file)
    throw new UserError("Give a file of cases to measure, or --mine alone to print one: onus eval --mine > cases.json");
  const { onEvent, stop } = showProgress({ quiet });
  const contestants = reviewer === "both" ? (["onus", "bare"] as const) : [reviewer];
  const evaluation = await evaluate({ ...flags, file, contestants: [...contestants] }, { onEvent, signal }).finally(
    stop,
  );
  for (const failure of evaluation.errors)
    printNote(`onus: ${failure.case} (${failure.contestant}) is left out. ${failure.error}`);
  if (json) printJson(evaluation);
  else print(evaluation.tasks ? waitingTasks(evaluation.tasks) : report(evaluation));
  process.exitCode = EXITS[evaluation.status];
}

function report({ model, scores, totals }: Evaluation): string {
  const tokens = ({ usage }: Score | Totals) => (usage.inputTokens + usage.outputTokens).toLocaleString("en-US");
  const outcome = ({ defects }: Score) =>
    defects.map(({ fate }) => REPORTED_AS[fate] ?? `lost at ${fate}`).join("; ") || "control";
  const cases = scores.map((each) => [
    each.case,
    each.contestant,
    outcome(each),
    each.comments,
    each.criticals,
    each.proven,
    tokens(each),
    Math.round(each.seconds),
  ]);
  const measures: Record<string, (each: Totals) => string | number> = {
    "bugs found": (each) => `${each.found} of ${each.defects}`,
    "  as critical": (each) => each.foundAsCritical,
    "  and proven": (each) => each.foundAndProven,
    comments: (each) => each.comments,
    "criticals proven": (each) => `${each.proven} of ${each.criticals}`,
    "criticals on controls": (each) => `${each.criticalsOnControls} in ${count(each.controls, "control")}`,
    tokens,
    seconds: (each) => each.seconds,
  };
  return [
    alignedTable([["case", "reviewer", "known bug", "comments", "critical", "proven", "tokens", "seconds"], ...cases]),
    alignedTable([
      [oneLine(model), ...totals.map(({ contestant }) => contestant)],
      ...Object.entries(measures).map(([name, of]) => [name, ...totals.map(of)]),
    ]),
    "Matches are model-judged. The labels are not exhaustive: a finding that matches none is not thereby false.",
  ].join("\n\n");
}
