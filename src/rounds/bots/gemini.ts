import type { Bot } from "../bot.ts";

export const gemini: Bot = {
  login: "gemini-code-assist",
  name: "Gemini",
  lastSeen: "2026-11",
  nudge: "A person should comment `/gemini review`.",
  clean: [/^## Code Review\s*$/m],
  // Its summary may describe feedback that got no line comment.
  findings: [
    /\b(?:(?<!\b[Nn]o (?:\w+ ){0,2})[Ff]eedback (?:suggests|highlights|was provided)|A review comment suggests)/,
  ],
  skipped: [
    {
      marker: /daily quota limit/,
      reason: "Its daily quota is used up.",
      remedy: "In a day, a person should comment `/gemini review`.",
    },
    { marker: /unable to generate a review/, reason: "It was unable to review." },
    { marker: /has been sunset/, reason: "The service has ended.", remedy: "Await another bot." },
  ],
  severity: [/!\[(critical|high|medium|low)\]/],
  read: ({ kind, body }) =>
    kind === "comment" && /^#+ Summary of Changes/.test(body)
      ? [{ says: "unconfirmed", reason: "It posted a summary, but no review yet." }]
      : undefined,
};
