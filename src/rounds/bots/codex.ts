import { z } from "zod";
import { parseJson } from "../../core/text.ts";
import type { Bot, RawFinding, Statement } from "../bot.ts";
import { plainText, titleOf, withoutCode } from "../markdown.ts";

const STATE = /^<!-- codex-review-state:v1 (.*) -->/m;
const PERMALINK = /^https:\/\/\S+?\/blob\/[0-9a-f]{40}\/([^\s#]+)#L(\d{1,9})\S*$/m;
const BADGE = /\b(P\d) Badge/;

const Part = z.object({
  commit_sha: z.string().nullish(),
  status: z.string().nullish(),
  has_any_findings: z.boolean().nullish(),
  has_unresolved_findings: z.boolean().nullish(),
});
const State = z.object({ code_review: Part, security_review: Part.nullish() });

export const codex: Bot = {
  login: "chatgpt-codex-connector",
  name: "Codex",
  lastSeen: "2026-11",
  nudge: "A person should comment `@codex review`.",
  commit: [/Reviewed commit:\** `([0-9a-f]{7,40})`/],
  clean: [/^[^\w\n]{0,9}Codex Review: Didn.t find any major issues/m, /^#+ [^\w\n]{0,9}Codex Review$/m],
  findings: [/\bP\d Badge/],
  severity: [BADGE],
  skipped: [
    {
      marker: /Codex usage limits/i,
      reason: "Its usage limit is reached.",
      remedy: "Add credits or wait, then a person should comment `@codex review`.",
    },
    {
      marker: /To use Codex here|create a Codex account/i,
      reason: "Whoever asked has no Codex account or environment here.",
      remedy: "A person whose account is connected should comment `@codex review`.",
    },
    { marker: /Something went wrong/i, reason: "It failed." },
  ],
  bodyFindings,
  read({ kind, body }) {
    const json = kind === "comment" ? STATE.exec(withoutCode(body))?.[1] : undefined;
    if (json === undefined) return undefined;
    const state = State.safeParse(parseJson(json)).data;
    if (!state) return [{ says: "unrecognised" }];
    // A clean security review says nothing of the code review.
    return [
      ...readPart(state.code_review),
      ...readPart(state.security_review ?? {}).filter(({ says }) => says !== "clean"),
    ];
  },
};

function readPart({
  commit_sha: commit,
  status,
  has_any_findings,
  has_unresolved_findings,
}: z.infer<typeof Part>): Statement[] {
  if (!commit) return [];
  if (/^(running|in_progress|queued|pending)$/.test(status ?? "")) return [{ says: "running", commit }];
  if (has_any_findings || has_unresolved_findings) return [{ says: "findings", commit }];
  if (/fail|error|cancel/.test(status ?? ""))
    return [{ says: "skipped", commit, reason: `Its review ended as ${status}.` }];
  return [{ says: status === "completed" && has_any_findings === false ? "clean" : "unrecognised", commit }];
}

/** A finding outside the diff stands in the review's body, under a link to its lines. */
function bodyFindings(body: string): RawFinding[] {
  const [, ...parts] = body.split(PERMALINK);
  const findings: RawFinding[] = [];
  for (let index = 0; index < parts.length; index += 3) {
    const [path, line, written = ""] = parts.slice(index, index + 3);
    const severity = BADGE.exec(written)?.[1];
    const text = plainText(written.split("<details")[0] ?? "");
    if (severity) findings.push({ path, line: Number(line), severity, title: titleOf(text), body: text });
  }
  return findings;
}
