import type { Command } from "commander";
import { AxisName } from "../core/axis.ts";
import { UserError } from "../core/errors.ts";
import { type ReviewRequest, SlowCheck } from "../core/request.ts";
import { Effort } from "../core/review.ts";
import { review } from "../review/start.ts";
import { staleBuildWarning } from "../system/build-info.ts";
import { addReportFlags, atLeastOne, choice, type ReportFlags, someOf } from "./options.ts";
import { EXIT, interruptSignal, printNote } from "./output.ts";
import { printReview } from "./print-review.ts";
import { showProgress } from "./progress.ts";

type Flags = ReviewRequest & ReportFlags & { quiet?: boolean };

export function define(command: Command): void {
  command
    .argument("[target...]", "a PR number or URL, a file or folder, or a range A..B (default: uncommitted changes)")
    .usage("[options] [target]")
    .option("--base <ref>", "all since the merge base with this ref, uncommitted work included")
    .option("--commit <sha>", "one commit")
    .addOption(choice("--effort <level>", "how deep to go", Effort.options))
    .option(
      "--model <model>",
      "anthropic/NAME, openai/NAME, google/NAME, ollama/NAME, openai-compatible/NAME, acp:COMMAND or host",
    )
    .option("--base-url <url>", "the model server's address")
    .option("--fix", "apply verified findings to the working tree")
    .option("--comment", "post the review to the pull request")
    .option("--resume", "continue an interrupted pull request review")
    .option("--fresh", "start again, even if a run is waiting or the head is already reviewed")
    .option("--host <host>", "the forge's host")
    .option(
      "--issue <issue>",
      "an issue that the PR should fix, as N or OWNER/REPO#N (repeatable)",
      (issue, issues: string[] = []) => [...issues, issue],
    )
    .option("--gate <axes>", "gate on these axes alone (never approves)", someOf(AxisName.options))
    .option("--no-run", "run none of the reviewed code")
    .option(
      "--skip <checks>",
      `leave out slow checks (${SlowCheck.options.join(", ")}); their axes are unavailable`,
      someOf(SlowCheck.options),
    )
    .option("--trust", "run the reviewed code even with no sandbox")
    .option("--timeout-minutes <minutes>", "end in this time (default: 120)", atLeastOne)
    .option("--max-tokens <tokens>", "end within this many tokens", (value) => Math.floor(atLeastOne(value)))
    .option("--language <language>", "the language of the model's prose")
    .option("--quiet", "show no progress");
  addReportFlags(command).action(run);
}

async function run(words: string[], { json, format, failOn, quiet, ...flags }: Flags): Promise<void> {
  const [target, ...more] = words[0] === "run" ? words.slice(1) : words;
  if (more.length > 0) throw new UserError("Give one target. To review several files, name their folder.");
  const stale = staleBuildWarning();
  if (stale) printNote(stale);
  const { onEvent, stop } = showProgress({ quiet });
  const request = { ...flags, target, needsVerdict: failOn !== undefined };
  const signal = interruptSignal();
  const result = await review(process.cwd(), request, { onEvent, signal }).finally(stop);
  const posting =
    flags.comment && result.pull ? await (await import("./posting.ts")).postAfterReview(result, signal) : undefined;
  printReview(posting?.review ?? result, { json, format, failOn, fix: flags.fix });
  if (posting?.failed) process.exitCode = EXIT.failed;
}
