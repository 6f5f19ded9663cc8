import { findingsInSections } from "../body-sections.ts";
import type { Bot } from "../bot.ts";

export const copilot: Bot = {
  login: "copilot-pull-request-reviewer",
  name: "Copilot",
  requestedAs: "Copilot",
  lastSeen: "2026-11",
  nudge: "A person should request a review from Copilot in the sidebar.",
  clean: [
    /no new comments|generated no comments/,
    /\*\*Findings:\*\* None/,
    /\b0 open findings/,
    /No open issues/,
    /^#+ [^\w\n]{0,9}(?:Approval recommended|Ready to approve)\s*$/m,
  ],
  findings: [
    /(?:Suppressed comments|Comments suppressed due to low confidence|Previously missed) \((\d+)\)/,
    /generated (\d+) (?:new )?comments?/,
    /\*\*Findings:\*\* (\d+)/,
    /\b(\d{1,9}) open findings?/,
    /\*\*Comments generated:\*\* (\d+)/,
    // The objection may stand under this headline alone, beside a count of 0.
    /\b(?<=^#+ [^\w\n]{0,9})(?:Changes recommended|Needs a closer look|Not ready to approve)/m,
  ],
  skipped: [
    {
      marker: /(unable|wasn.t able) to review/,
      reason: "It was unable to review.",
      remedy: "Read why in its review (often a quota, or no file that it reads), then request another.",
    },
    { marker: /encountered an error/, reason: "It failed." },
  ],
  bodyFindings: (body) =>
    findingsInSections(body, /(Suppressed|Previously missed)(?: comments| due to low confidence)? \(\d+\)/i),
};
