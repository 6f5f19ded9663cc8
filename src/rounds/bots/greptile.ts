import type { Bot } from "../bot.ts";

/** A summary in the pull request's own body is not read: the author can edit that. */
export const greptile: Bot = {
  login: "greptile-apps",
  name: "Greptile",
  lastSeen: "2026-11",
  nudge: "A person should comment `@greptileai review`.",
  // The link's text is the commit's message, which may hold a link too: the last one on the line is Greptile's.
  commit: [/Last reviewed commit:.*\/commit\/([0-9a-f]{7,40})\b/],
  clean: [/<!-- greptile_summary -->/],
  findings: [/<!-- greptile_outside_diff -->/, /Comments Outside Diff \((\d+)\)/i],
  skipped: [
    { marker: /Your trial has ended/, reason: "Its trial has ended.", remedy: "Renew the plan, or await another bot." },
    { marker: /<!-- greptile-status -->/, reason: "It posted a notice in place of a review." },
  ],
  severity: [/alt=["'](P\d)["']/],
};
