import type { Activity } from "../forge/activity.ts";
import { summariseJobs } from "../forge/ci-state.ts";
import { accountsOf, type Bot, ownSignals } from "./bot.ts";
import { judgeBot } from "./judge-bot.ts";
import type { BotRound, Round } from "./round.ts";

/** How long a bot may take to show that it has begun. */
export const GRACE_MS = 5 * 60_000;

export interface Awaited {
  known: Bot[];
  /** Absent for every known bot that has appeared. */
  named?: Bot[];
}

export type Reading = Omit<Round, "dropped" | "next" | "verification">;

/** A pure function of what the forge showed. */
export function judgeRound(activity: Activity, { known, named }: Awaited, now: number): Reading {
  const { pull, signals, requestedReviewers } = activity;
  const bots = (named ?? known).flatMap((bot): BotRound[] => {
    const judged = judgeBot(ownSignals(bot, signals), pull.head);
    const blank = { login: bot.login, name: bot.name, findings: [], earlier: judged?.earlier ?? [] };
    const asked = requestedReviewers.some((login) => login === bot.requestedAs);
    if (asked && (!judged || judged.state === "stale")) return [{ ...blank, state: "running" }];
    if (judged) return [judged];
    return named ? [{ ...blank, state: "silent", ...explainSilence(bot, activity, now) }] : [];
  });
  // Onus posts from accounts that run other jobs too.
  const botAccounts = known
    .flatMap(accountsOf)
    .filter((account) => account.endsWith("[bot]") && account !== "github-actions[bot]");
  const jobs = signals
    .filter((signal) => signal.kind === "check")
    .filter(({ author }) => !botAccounts.includes(author));
  const reviewed = signals.filter(({ kind }) => kind === "review").map(({ author }) => author);
  return {
    schemaVersion: 1,
    pull: pull.ref,
    head: pull.head,
    clean: bots.length > 0 && bots.every(({ state }) => state === "clean"),
    bots,
    ci: summariseJobs(jobs),
    mergeable: activity.mergeable,
    author: pull.author,
    reviewers: [...new Set([...reviewed, ...requestedReviewers])].filter((login) => login !== pull.author),
    mergedBy: activity.mergedBy ?? null,
  };
}

function explainSilence(bot: Bot, { pull, readyAt }: Activity, now: number): Pick<BotRound, "reason" | "remedy"> {
  if (pull.draft)
    return { reason: "The pull request is a draft, which most bots pass over.", remedy: "Mark it ready." };
  if (now - Date.parse(readyAt) < GRACE_MS)
    return { reason: "It has been ready for less than five minutes.", remedy: "Give it time, or add --wait." };
  const author = pull.author.endsWith("[bot]") ? " The author is a bot, which many bots pass over." : "";
  return { reason: `No verdict and no 👀, over five minutes after it was ready.${author}`, remedy: bot.nudge };
}
