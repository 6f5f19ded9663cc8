import { findingsInSections } from "../body-sections.ts";
import type { Bot } from "../bot.ts";

const KINDS = "Nitpick|Outside diff range|Duplicate|Minor|Major|Critical";
const RATE_LIMITED = "You(?:'re| are) (?:currently )?rate limited";
const notice = (kind: string) => new RegExp(`<!-- This is an auto-generated comment: ${kind} by coderabbit\\.ai -->`);
/** Its summary is edited in place, and keeps the last round's result beside notices about the next. */
const inRecentReview = (pattern: string) =>
  new RegExp(`<!-- recent_review_start -->(?:(?!<!-- recent_review_(?:end|start) -->)[^])*?${pattern}`);

export const codeRabbit: Bot = {
  login: "coderabbitai",
  name: "CodeRabbit",
  lastSeen: "2026-11",
  nudge: "A person should comment `@coderabbitai review`.",
  commit: [
    inRecentReview("between [0-9a-f]{7,40} and ([0-9a-f]{7,40})"),
    /"coveredCommitId":"([0-9a-f]{7,40})"/,
    /between [0-9a-f]{7,40} and ([0-9a-f]{7,40})/,
  ],
  clean: [inRecentReview("No actionable comments were generated"), /^\**Actionable comments posted: 0\b/m],
  findings: [
    /Actionable comments posted: (\d+)/,
    new RegExp(`(?:${KINDS}) comments \\((\\d+)\\)`),
    /Comments failed to post \((\d+)\)/,
  ],
  running: [notice("review in progress"), /^Currently processing new changes/m],
  skipped: [
    { marker: /Bot user detected/, reason: "It passes over pull requests that a bot opened." },
    { marker: /fewer than 10 stars/, reason: "It does not review a repository with fewer than 10 stars unasked." },
    { marker: /^Too many files!/m, reason: "The change has too many files for it.", remedy: "Split the pull request." },
    { marker: notice("failure"), reason: "It failed." },
    { marker: notice("skip review"), reason: "It skipped the review." },
    {
      marker: new RegExp(`${notice("rate limited").source}|${RATE_LIMITED}`),
      reason: "It is rate limited.",
      remedy: "After the time that it names, a person should comment `@coderabbitai review`.",
    },
    {
      marker: notice("review paused"),
      sparesPass: true,
      reason: "Its reviews are paused.",
      remedy: "A person should comment `@coderabbitai resume`.",
    },
  ],
  ignored: [new RegExp(`^<!-- This is an auto-generated reply by CodeRabbit -->(?![^]*${RATE_LIMITED})`)],
  severity: [/_\W*(Critical|Major|Minor|Trivial|Nitpick)\b/],
  bodyFindings: (body) => findingsInSections(body, new RegExp(`(${KINDS}|failed to post)(?: comments)? \\(\\d+\\)`)),
};
