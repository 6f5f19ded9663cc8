import type { Bot } from "../bot.ts";

export const bugbot: Bot = {
  login: "cursor",
  name: "Bugbot",
  lastSeen: "2026-11",
  nudge: "A person should comment `bugbot run`.",
  check: "Cursor Bugbot",
  commit: [/for commit \W?([0-9a-f]{7,40})\b/],
  clean: [
    /^(?=[\s\S]*<!-- BUGBOT_REVIEW -->)[\s\S]*found no new issues/,
    /Bugbot completed review - no issues found/,
    /^\W*Bug[Bb]ot reviewed your changes and found no bugs/,
  ],
  findings: [/found (\d+) potential issues?/, /BUGBOT_BUG_ID/],
  skipped: [
    {
      marker: /Bugbot couldn.t run/,
      reason: "It could not run.",
      remedy: "Check its usage limit, then a person should comment `bugbot run`.",
    },
    { marker: /too large for Bugbot/, reason: "The change is too large for it.", remedy: "Split the pull request." },
  ],
  severity: [/\*\*(\w+) Severity\*\*/],
};
