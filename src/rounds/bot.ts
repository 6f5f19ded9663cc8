import type { Signal } from "../forge/activity.ts";
import type { BotFinding } from "./round.ts";

/** A finding as a bot's file reads it; the commit and the link come from the signal. */
export type RawFinding = Omit<BotFinding, "id" | "source" | "commit">;

/** What one signal says. `clean` counts only with a commit, and only if nothing was found on that commit. */
export interface Statement {
  says: "clean" | "findings" | "running" | "skipped" | "unconfirmed" | "unrecognised";
  commit?: string;
  reason?: string;
  remedy?: string;
  findings?: RawFinding[];
  /** It sums up all that the bot said before. */
  replacesEarlier?: boolean;
}

interface Skip {
  marker: RegExp;
  reason: string;
  /** The bot's `nudge` if absent. */
  remedy?: string;
  /** It is about pushes to come, so a pass in the same body stands for the commit that it names. */
  sparesPass?: boolean;
}

/** A review bot, as data. None of its markers is a promise of its vendor's. */
export interface Bot {
  /** As GraphQL gives it: without `[bot]`. */
  login: string;
  name: string;
  /** The logins that speak for it, if not `LOGIN[bot]`. */
  accounts?: string[];
  /** Its name among the requested reviewers, while it works. */
  requestedAs?: string;
  /** The month in which its markers were last seen in public threads. */
  lastSeen?: string;
  /** How a person asks it for a review. */
  nudge: string;
  /** The one check whose output is read. */
  check?: string;
  /** Each captures the commit that a body is about. */
  commit?: RegExp[];
  clean?: RegExp[];
  /** A captured count of 0 is no match. */
  findings?: RegExp[];
  running?: RegExp[];
  skipped?: Skip[];
  /** Talk that says nothing about a review. */
  ignored?: RegExp[];
  /** Each captures the severity that a finding states. */
  severity?: RegExp[];
  /** The findings that a review's body holds in place of threads. */
  bodyFindings?(body: string): RawFinding[];
  /** For what markers cannot read. Undefined leaves the signal to them. */
  read?(signal: Signal): Statement[] | undefined;
}

declare const filtered: unique symbol;

/** One bot's own signals. Only `ownSignals` makes one, so no later step can be handed another account's. */
export type OwnSignals = { bot: Bot; signals: Signal[]; [filtered]: true };

export function ownSignals(bot: Bot, signals: readonly Signal[]): OwnSignals {
  const accounts = accountsOf(bot);
  return { bot, signals: signals.filter(({ author }) => accounts.includes(author.toLowerCase())) } as OwnSignals;
}

export function accountsOf({ login, accounts = [`${login}[bot]`] }: Bot): string[] {
  return accounts.map((account) => account.toLowerCase());
}
