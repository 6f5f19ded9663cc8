import fc from "fast-check";
import { expect, test } from "vitest";
import { formatLedger } from "../../src/forge/ledger.ts";
import { judgeRound } from "../../src/rounds/judge-round.ts";
import { findBots, knownBots } from "../../src/rounds/known-bots.ts";
import * as say from "./fixtures.ts";
import { BUGBOT, CLAUDE, CODEX, COPILOT, GEMINI, GREPTILE, RABBIT } from "./fixtures.ts";

const HEAD = "abcdef1234".repeat(4);
const OLD = "abcdef9999".repeat(4);
const known = knownBots([], "reviewer");

const comment = (author, body) => ({ kind: "comment", author, body });
const review = (author, body, commit = HEAD, state = "commented") => ({ kind: "review", author, body, commit, state });
const thread = (author, commit = HEAD, resolved = false) => ({
  kind: "thread",
  author,
  body: say.codexFinding("Wrong"),
  commit,
  path: "a.js",
  line: 1,
  side: "new",
  resolved,
});
const reaction = (author, body) => ({ kind: "reaction", author, body });
const check = (author, body, result = "skipped", commit = HEAD) => ({
  kind: "check",
  author,
  body,
  commit,
  name: "Claude Code Review",
  result,
});
const ledger = (commit, more = {}) =>
  `${formatLedger({ round: 1, review: "r", at: "", commit, base: OLD, coverage: "complete", verdict: "ship", event: "approve", findings: [], fixed: [], posted: [], decisions: [], digest: "", ...more })}\n\n<!-- onus-post:k -->`;

function judge(name: string | undefined, signals: object[], more = {}) {
  const timed = signals.map((signal, index) => ({ at: String(index).padStart(4, "0"), url: `#${index}`, ...signal }));
  const activity = {
    pull: { head: HEAD, author: "author" },
    signals: timed,
    requestedReviewers: [],
    readyAt: "2026-01-01",
    ...more,
  };
  return judgeRound(activity, { known, named: name && findBots(known, [name]) }, Date.parse("2026-01-02"));
}

/** Every way in which a bot passes a commit. */
const passes = (commit: string) => [
  comment(CODEX, say.codexClean(commit)),
  review(CODEX, say.codexReview(commit), commit),
  comment(CODEX, say.codexState(say.codexDone(commit))),
  comment(RABBIT, say.rabbitClean(commit)),
  review(COPILOT, say.copilotClean, commit),
  review(COPILOT, "**0 open findings**", commit),
  review(COPILOT, "### 🟢 Approval recommended\n\n- **Comments generated:** 0", commit),
  review(BUGBOT, say.bugbotReview("found no new issues", commit), commit),
  review(BUGBOT, "✅ Bugbot reviewed your changes and found no bugs!", commit),
  comment(GREPTILE, say.greptileOlder(commit)),
  comment(GREPTILE, say.greptileSummary(commit)),
  check(CLAUDE, say.claudeCounts(0), "skipped", commit),
  review(GEMINI, say.geminiReview, commit),
  review("github-actions[bot]", ledger(commit), commit),
  review("reviewer", ledger(commit), commit, "approved"),
];
const nameOf = ({ author }) => (known.find(({ login }) => author === `${login}[bot]`) ?? { name: "onus" }).name;

test.each(passes(HEAD).map((signal, index) => [nameOf(signal), index]))(
  "%s's pass %i is clean on the head, with CRLF too, and stale on another commit",
  (name, index) => {
    const pass = passes(HEAD)[index];
    expect(judge(undefined, [pass])).toMatchObject({ clean: true, bots: [{ state: "clean" }] });
    expect(judge(name, [{ ...pass, body: pass.body.replaceAll("\n", "\r\n") }]).clean).toBe(true);
    expect(judge(name, [passes(OLD)[index]]).bots[0].state).toBe("stale");
  },
);

const clean = comment(CODEX, say.codexClean(HEAD));

test.each([
  ["unconfirmed", "a 👍 alone", [reaction(CODEX, "+1")]],
  ["stale", "a 👍 after a pass of an older commit", [comment(CODEX, say.codexClean(OLD)), reaction(CODEX, "+1")]],
  ["running", "👀 after an older verdict", [comment(CODEX, say.codexClean(OLD)), reaction(CODEX, "eyes")]],
  ["running", "👀 after a pass", [clean, reaction(CODEX, "eyes")]],
  [
    "clean",
    "a pass after 👀, a skip and chatter",
    [reaction(CODEX, "eyes"), comment(CODEX, "Codex usage limits"), clean, comment(CODEX, "Hello")],
  ],
  [
    "skipped",
    "a skip after 👀 and an older pass",
    [comment(CODEX, say.codexClean(OLD)), reaction(CODEX, "eyes"), comment(CODEX, "To use Codex here, sign in")],
  ],
  ["findings", "a review with a line comment", [thread(CODEX), review(CODEX, say.codexReview(HEAD))]],
  ["findings", "a thread that someone resolved", [thread(CODEX, HEAD, true), clean]],
  ["clean", "a thread of an older commit", [thread(CODEX, OLD), clean]],
  ["stale", "a review attached to the head that read an older commit", [review(CODEX, say.codexReview(OLD))]],
  ["stale", "a reply's empty review", [review(CODEX, say.codexReview(OLD), OLD), review(CODEX, "")]],
  ["unconfirmed", "a pass that names no commit", [comment(CODEX, "Codex Review: Didn't find any major issues.")]],
  ["unconfirmed", "a dismissed pass", [review(CODEX, say.codexReview(HEAD), HEAD, "dismissed")]],
  ["unrecognised", "a pass quoted in code", [comment(CODEX, `\`\`\`\n${say.codexClean(HEAD)}\n\`\`\``)]],
  ["unrecognised", "a new kind of review after a pass", [clean, review(CODEX, "Verdict: 3")]],
  ["unrecognised", "a damaged state", [comment(CODEX, "<!-- codex-review-state:v1 {] -->")]],
  [
    "unrecognised",
    "a state without its flags",
    [comment(CODEX, say.codexState({ commit_sha: HEAD, status: "completed" }))],
  ],
  [
    "running",
    "a security review that goes on",
    [comment(CODEX, say.codexState(say.codexDone(HEAD), { commit_sha: HEAD, status: "running" })), clean],
  ],
  ["findings", "a security finding", [comment(CODEX, say.codexState(say.codexDone(HEAD), say.codexDone(HEAD, true)))]],
  [
    "stale",
    "only the security review on the head",
    [comment(CODEX, say.codexState(say.codexDone(OLD), say.codexDone(HEAD)))],
  ],
  [
    "running",
    "a summary in progress",
    [comment(RABBIT, say.rabbitNotice("review in progress", HEAD) + say.rabbitClean(OLD))],
  ],
  [
    "skipped",
    "a rate-limited summary",
    [comment(RABBIT, say.rabbitNotice("rate limited", HEAD) + say.rabbitClean(OLD))],
  ],
  [
    "stale",
    "an unknown notice about the head",
    [comment(RABBIT, say.rabbitNotice("novelty", HEAD) + say.rabbitClean(OLD))],
  ],
  [
    "findings",
    "a clean summary beside a review's body",
    [review(RABBIT, say.rabbitReview), comment(RABBIT, say.rabbitClean(HEAD))],
  ],
  ["findings", "a dismissed review's body", [review(RABBIT, say.rabbitReview, HEAD, "dismissed")]],
  ["findings", "a count whose comments were deleted", [review(RABBIT, "**Actionable comments posted: 2**")]],
  ["findings", "a request for changes", [review(RABBIT, "", HEAD, "changes-requested")]],
  ["unconfirmed", "a bare approval", [review(RABBIT, "", HEAD, "approved")]],
  [
    "clean",
    "a pause after a pass of the head",
    [comment(RABBIT, say.rabbitNotice("review paused", HEAD) + say.rabbitClean(HEAD))],
  ],
  [
    "skipped",
    "a pause after an older pass",
    [comment(RABBIT, say.rabbitNotice("review paused", HEAD) + say.rabbitClean(OLD))],
  ],
  ["findings", "an objection in a headline", [review(COPILOT, say.copilotHeadline("🟡 Changes recommended"))]],
  ["findings", "a doubt in a headline", [review(COPILOT, say.copilotHeadline("🔵 Needs a closer look"))]],
  ["clean", "a summary that denies feedback", [review(GEMINI, `${say.geminiReview} No feedback was provided.`)]],
  ["findings", "feedback in a summary alone", [review(GEMINI, `${say.geminiReview} Feedback suggests a guard.`)]],
  [
    "findings",
    "a list outside the diff, before the summary",
    [comment(GREPTILE, say.greptileOutside(OLD, HEAD)), comment(GREPTILE, say.greptileSummary(HEAD))],
  ],
  [
    "clean",
    "a list outside the diff that was emptied",
    [comment(GREPTILE, say.greptileSummary(HEAD)), comment(GREPTILE, say.greptileOutside())],
  ],
  [
    "findings",
    "a summary that lists findings",
    [comment(GREPTILE, `${say.greptileSummary(HEAD)}\n<h2>Findings</h2>\n\n1. One`)],
  ],
  ["findings", "ten open findings", [review(COPILOT, "**10 open findings**")]],
  [
    "findings",
    "a section that cannot be parsed",
    [review(COPILOT, `${say.copilotClean}\n### Suppressed comments (1)\nProse.`)],
  ],
  ["skipped", "a failed review on the head", [review(COPILOT, "Copilot wasn't able to review any files.")]],
  ["findings", "a count", [review(BUGBOT, say.bugbotReview("found 1 potential issue", HEAD))]],
  [
    "clean",
    "a pass that only its check shows",
    [{ ...check(BUGBOT, "Bugbot completed review - no issues found!", "passed"), name: "Cursor Bugbot" }],
  ],
  [
    "skipped",
    "a rate limit in a reply",
    [comment(RABBIT, "<!-- This is an auto-generated reply by CodeRabbit -->\nYou're currently rate limited.")],
  ],
  ["skipped", "a refusal", [comment(BUGBOT, "This is too large for Bugbot")]],
  ["findings", "5/5 with a line comment", [thread(GREPTILE), comment(GREPTILE, say.greptileSummary(HEAD))]],
  ["stale", "a commit message that names the head", [comment(GREPTILE, say.greptileSummary(OLD, `/commit/${HEAD}`))]],
  ["findings", "a nit", [check(CLAUDE, say.claudeCounts(0, 1))]],
  ["running", "a check in progress", [check(CLAUDE, "", "pending")]],
  ["skipped", "a check that timed out", [check(CLAUDE, "Code review timed out")]],
  ["unconfirmed", "the Action's comment", [comment(CLAUDE, "**Claude finished the task**")]],
  ["unconfirmed", "a summary before the review", [comment(GEMINI, "## Summary of Changes")]],
  ["skipped", "a quota", [comment(GEMINI, "> [!WARNING]\n> You have reached your daily quota limit.")]],
  ["skipped", "a held verdict", [review("reviewer", ledger(HEAD, { verdict: "hold" }))]],
  [
    "findings",
    "a block after a pass",
    [review("reviewer", ledger(HEAD)), review("reviewer", ledger(HEAD, { verdict: "block" }))],
  ],
  [
    "clean",
    "a pass after a ruling",
    [review("reviewer", ledger(HEAD, { verdict: "block" })), review("reviewer", ledger(HEAD))],
  ],
])("%s: %s", (state, _what, signals) => {
  expect(judge(undefined, signals).bots.map((bot) => bot.state)).toEqual([state]);
});

test("findings that lie only in a body are listed with their place", () => {
  const outside = `https://github.com/acme/widgets/blob/${HEAD}/lib/far.js#L40-L42\n${say.codexFinding("Far away", "P2")}`;
  const signals = [
    review(CODEX, say.codexReview(HEAD, outside)),
    review(RABBIT, say.rabbitReview),
    review(COPILOT, say.copilotSuppressed),
    review(COPILOT, say.copilotMissed),
    comment(GREPTILE, say.greptileOutside(OLD, HEAD)),
    comment(GREPTILE, say.greptileOlder(HEAD, say.greptileSection)),
  ];
  const findings = judge(undefined, signals).bots.flatMap((bot) => bot.findings);
  expect(findings.map(({ path, line, title, severity }) => `${path}:${line} ${severity}: ${title}`)).toEqual([
    "lib/far.js:40 P2: Far away",
    "price.js:1 Outside diff range: A missing rate crashes.",
    "docs/my notes.md:3 Nitpick: Reword this.",
    "docs/my notes.md:8 Nitpick: Drop this.",
    "price.js:2 suppressed: The discount is added.",
    "tax.js:7 suppressed: Rounds twice.",
    "src/io.js:12 Previously missed: Close the file",
    "far.js:5 P1: Lost alert 1",
    "lib/old.js:7 P2: Stale cache",
  ]);
});

test("a later pass does not hide what an earlier body held, and a repeat is listed once", () => {
  const signals = [
    review(COPILOT, say.copilotMissed, OLD),
    review(COPILOT, say.copilotMissed, OLD),
    thread(COPILOT, OLD, true),
    review(COPILOT, say.copilotClean),
  ];
  expect(judge("copilot", signals).bots).toMatchObject([
    { state: "clean", findings: [], earlier: [{ title: "Close the file" }] },
  ]);
});

test("silence asks for a nudge only after five minutes, and a requested Copilot is running", () => {
  expect(judge("codex", []).bots).toMatchObject([
    { state: "silent", remedy: expect.stringContaining("@codex review") },
  ]);
  expect(judge("codex", [], { readyAt: "2026-01-01T23:56:00Z" }).bots[0].remedy).not.toContain("@codex");
  expect(judge(undefined, [], { requestedReviewers: ["Copilot"] }).bots).toMatchObject([{ state: "running" }]);
  expect(judge(undefined, [])).toMatchObject({ clean: false, bots: [] });
});

test("no other account, other commit, reaction or unknown text makes a round clean, in any order or number", () => {
  const hex = fc.stringMatching(/^[0-9a-f]{40}$/);
  const otherCommit = fc.oneof(
    hex,
    hex.map((digits) => HEAD.slice(0, 6) + (digits[6] === HEAD[6] ? "f" : digits[6]) + digits.slice(7)),
  );
  const index = fc.nat(passes(HEAD).length - 1);
  const account = fc.constantFrom(...passes(HEAD).map(({ author }) => author));
  const impostor = (author: string) =>
    fc.constantFrom(
      "author",
      "ghost",
      "other[bot]",
      `x${author}`,
      author.replace(/(\[bot\])?$/, (suffix) => (suffix ? "" : "[bot]")),
    );
  const text = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.lorem(),
    fc.constantFrom("LGTM", "No issues.", "5/5", `**Reviewed commit:** \`${HEAD}\``, ""),
  );
  const state = fc.constantFrom("commented", "approved", "dismissed");
  const noise = fc.oneof(
    index.chain((at) => impostor(passes(HEAD)[at].author).map((author) => ({ ...passes(HEAD)[at], author }))),
    fc.tuple(index, otherCommit).map(([at, commit]) => passes(commit)[at]),
    fc
      .tuple(account, fc.constantFrom("+1", "eyes", "rocket", "hooray"))
      .map(([author, name]) => reaction(author, name)),
    fc
      .tuple(account, text, state)
      .chain(([author, body, as]) =>
        fc.constantFrom(comment(author, body), review(author, body, HEAD, as), check(author, body, "passed")),
      ),
  );
  const timed = (signal) => fc.tuple(signal, fc.nat(9)).map(([each, at]) => ({ ...each, at: String(at) }));
  const objection = fc.constantFrom(
    [thread(CODEX)],
    [review(RABBIT, say.rabbitReview)],
    [review(COPILOT, say.copilotSuppressed)],
  );
  fc.assert(
    fc.property(fc.array(timed(noise), { maxLength: 40, size: "max" }), objection, (signals, [found]) => {
      for (const name of [undefined, ...known.map((bot) => bot.name)]) {
        const { clean, bots } = judge(name, signals);
        expect([clean, bots.some((bot) => bot.state === "clean")]).toEqual([false, false]);
      }
      // Nor can they, even with the bot's own pass, outweigh a finding on the head.
      expect(judge(nameOf(found), [found, ...passes(HEAD), ...signals]).clean).toBe(false);
    }),
    { seed: 8, numRuns: 200 },
  );
});
