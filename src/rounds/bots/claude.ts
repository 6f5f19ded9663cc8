import { z } from "zod";
import { parseJson } from "../../core/text.ts";
import type { Bot } from "../bot.ts";

const CHECK = "Claude Code Review";
const Counts = z.object({ normal: z.int().min(0) }).catchall(z.int().min(0));

export const claude: Bot = {
  login: "claude",
  name: "Claude",
  lastSeen: "2026-11",
  nudge: "A person should comment `@claude review`.",
  check: CHECK,
  running: [/^Claude( Code)? is working/],
  skipped: [
    {
      marker: /Code review skipped/i,
      reason: "It skipped the review.",
      remedy: "Check the organisation's spending limit, then a person should comment `@claude review`.",
    },
    { marker: /timed out/i, reason: "It timed out." },
    { marker: /encountered an error/i, reason: "It failed." },
  ],
  severity: [/^\W*(Important|Nit|Pre-existing)\b/],
  read(signal) {
    if (signal.kind === "comment" && /^\W*Claude finished/.test(signal.body))
      return [
        { says: "unconfirmed", reason: "The Action's comment names no commit.", remedy: "Read its comment yourself." },
      ];
    if (signal.kind !== "check" || signal.name !== CHECK || signal.result === "pending") return undefined;
    // The check is always neutral; its last line has the counts.
    const counts = Counts.safeParse(
      parseJson(/bughunter-severity: (\{[^{}]*\})(?: -->)?\s*$/.exec(signal.body)?.[1] ?? ""),
    ).data;
    if (!counts) return undefined;
    const found = Object.entries(counts).flatMap(([kind, number]) => (number > 0 ? [`${number} ${kind}`] : []));
    const { commit } = signal;
    return [
      found.length > 0
        ? { says: "findings", commit, reason: `It counts ${found.join(", ")}.` }
        : { says: "clean", commit },
    ];
  },
};
