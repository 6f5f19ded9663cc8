import { count } from "../core/text.ts";
import type { Activity } from "../forge/activity.ts";
import type { BotRound, Round } from "./round.ts";

/** What a person should do now. Onus does none of it: bots refuse other bots. */
export function nextSteps(round: Omit<Round, "next">, { pull, mergedBefore }: Activity): string[] {
  const { bots, ci, mergeable, dropped, reviewers } = round;
  const open = pull.state === "open";
  return [
    bots.length === 0 &&
      "No known review bot has appeared, so nothing says that this commit was reviewed. Name one with --bot.",
    ...bots.flatMap(botSteps),
    !round.verification &&
      bots.some(({ findings }) => findings.some(({ resolved }) => !resolved)) &&
      "--verify checks which of the findings are real.",
    ci.state === "failed" && `CI failed: ${ci.failed.join(", ")}. No bot's verdict covers that.`,
    ci.pending.length > 0 && `CI has not finished: ${ci.pending.join(", ")}.`,
    open &&
      mergeable === "dirty" &&
      `It conflicts with ${pull.baseBranch}. Merge ${pull.baseBranch} into the branch; do not rebase or force-push.`,
    open && mergeable === "unknown" && "GitHub has not yet worked out whether it conflicts. Ask again in a moment.",
    dropped.length > 0 &&
      `Merging ${pull.baseBranch} dropped ${count(dropped.length, "line")} that it had added. Restore what was not meant to go.`,
    pull.state === "merged" && `It is merged. Start further work on a new branch, not on ${pull.headBranch}.`,
    pull.state === "closed" && "It was closed without a merge, so no bot will review it.",
    open &&
      mergedBefore !== undefined &&
      `${pull.headBranch} was already merged in #${mergedBefore}. Use a new branch for each change.`,
    bots.length === 0 && reviewers.length === 0 && "Nobody has reviewed it, and nobody is asked to.",
  ].filter((step) => typeof step === "string");
}

function botSteps({ name, state, remedy, findings, earlier, url }: BotRound): (string | false)[] {
  const open = findings.filter(({ resolved }) => !resolved);
  const inBody = open.filter(({ source }) => source === "body").length;
  const steps: Partial<Record<BotRound["state"], string>> = {
    running: "It is still working. Add --wait; asking again would start a second review.",
    findings:
      open.length > 0
        ? `Address ${count(open.length, "finding")}${inBody > 0 ? ` (${inBody} only in a review's body)` : ""}.`
        : findings.length > 0
          ? "Its findings on this commit are all marked resolved. It stays short of clean until it reviews a new one."
          : `Read what it found at ${url}.`,
  };
  const step = steps[state] ?? remedy;
  return [
    step !== undefined && `${name}: ${step}`,
    earlier.length > 0 && `${name}: ${count(earlier.length, "finding")} from earlier commits may still stand.`,
  ];
}
