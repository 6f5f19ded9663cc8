import { compareText, fingerprint } from "../core/text.ts";
import type { Signal } from "../forge/activity.ts";
import type { Bot, OwnSignals, Statement } from "./bot.ts";
import type { BotFinding, BotRound } from "./round.ts";
import { statementsOf } from "./statements.ts";

/** Git's shortest usual abbreviation. */
const MIN_PREFIX = 7;
/** Of two statements made in the same second, the one further from a pass counts as the later. */
const CAUTION: Statement["says"][] = ["unconfirmed", "clean", "running", "skipped", "unrecognised", "findings"];

type Said = Statement & { signal: Signal };
type Ruling = Pick<BotRound, "state" | "commit" | "reason" | "remedy" | "url">;

/** Undefined when the bot has said nothing at all. */
export function judgeBot({ bot, signals }: OwnSignals, head: string): BotRound | undefined {
  const history = signals
    .flatMap((signal) => statementsOf(bot, signal).map((statement) => ({ ...statement, signal })))
    .sort((a, b) => compareText(a.signal.at, b.signal.at) || CAUTION.indexOf(a.says) - CAUTION.indexOf(b.says));
  if (history.length === 0) return undefined;
  const said = history.slice(
    Math.max(
      0,
      history.findLastIndex(({ replacesEarlier }) => replacesEarlier),
    ),
  );
  const onHead = ({ commit = "" }: { commit?: string }) =>
    commit.length >= MIN_PREFIX && head.startsWith(commit.toLowerCase());
  const all = said.flatMap((statement) => findingsOf(bot, statement));
  const findings = all.filter(onHead);
  // A bot repeats a body's findings from review to review; the newest copy stands for them.
  const newest = new Map([...all, ...findings].map((finding) => [sameness(finding), finding]));
  const earlier = [...newest.values()].filter((finding) => !onHead(finding) && !finding.resolved);
  return { login: bot.login, name: bot.name, ...rule(bot, said, onHead), findings, earlier };
}

function rule(bot: Bot, said: Said[], onHead: (statement: Said) => boolean): Ruling {
  const here = said.filter(onHead);
  const last = (list: Said[], ...kinds: Statement["says"][]) => list.findLast(({ says }) => kinds.includes(says));
  const since = (statement?: Said) =>
    said.slice(statement ? said.indexOf(statement) + 1 : 0).filter(({ commit }) => !commit);
  const verdict = last(here, "clean", "findings");
  const found = here.filter(({ says }) => says === "findings");
  const ended = said.findLast((statement) => statement === verdict || statement.says === "skipped");
  const older = said.findLast((statement) => statement.commit && !onHead(statement));

  const deciding =
    last(here, "running") ??
    last(since(ended), "running") ??
    found.findLast(({ reason }) => reason) ??
    found.at(-1) ??
    // A count that names no commit may be about the head.
    last(since(verdict ?? older), "findings") ??
    (verdict ? last(here, "clean", "unrecognised") : here.at(-1)) ??
    last(since(older), "skipped", "unrecognised", "clean") ??
    older ??
    (said.at(-1) as Said);

  const {
    says,
    commit,
    reason,
    remedy = bot.nudge,
    signal: { url },
  } = deciding;
  if (commit && !onHead(deciding))
    return {
      state: "stale",
      commit,
      url,
      reason: `Its last word is about ${commit.slice(0, 10)}, which is not the head.`,
      remedy: bot.nudge,
    };
  if (says === "running") return { state: says, commit, url };
  if (says === "clean" || says === "findings") {
    if (commit) return { state: says, commit, reason, url };
    return { state: "unconfirmed", url, reason: `Its verdict names no commit.${reason ? ` ${reason}` : ""}`, remedy };
  }
  if (says !== "unrecognised") return { state: says, commit, url, reason, remedy };
  return {
    state: says,
    commit,
    url,
    reason: `No marker fits what it wrote${bot.lastSeen ? ` (they date from ${bot.lastSeen})` : ""}.`,
    remedy: `Read it yourself at ${url}. New markers can go under \`bots\` in your settings.`,
  };
}

function findingsOf(bot: Bot, { findings = [], commit = "", signal }: Said): BotFinding[] {
  const source = signal.kind === "thread" ? "thread" : "body";
  return findings.map((finding, index) => ({
    id: `b-${fingerprint([bot.login, signal.url, commit, index], 8)}`,
    source,
    commit,
    url: signal.url,
    ...finding,
  }));
}

function sameness({ source, id, path, title }: BotFinding): string {
  return source === "thread" ? id : `${path}\0${title}`;
}
