import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import { readRound } from "../../src/review/round/read-round.ts";
import { Round } from "../../src/rounds/round.ts";
import { onus } from "../support/cli.ts";
import { stamp } from "../support/forge/loopback.ts";
import { Reply, startGitHub } from "../support/github.ts";
import { scratchFolder } from "../support/scratch.ts";
import * as say from "./fixtures.ts";
import { BUGBOT, CLAUDE, CODEX, COPILOT, GEMINI, GREPTILE, RABBIT } from "./fixtures.ts";

const github = await startGitHub({ "price.js": "one\ntwo\n", "list.txt": "a\n" });
const clone = github.clone();
beforeEach(() => {
  for (const [name, value] of Object.entries(github.env)) vi.stubEnv(name, value);
});
afterEach(() => {
  vi.unstubAllEnvs();
  Object.assign(github, { before: undefined, after: undefined });
  expect(github.writes).toEqual([]);
});
afterAll(() => github.close());

const open = () => github.openPull({ files: { "price.js": `one\n2\n${github.pulls.length}\n` } });
const command = ({ number }, ...flags: string[]) => onus(clone.root, ["round", String(number), ...flags]);
/** What the command, the MCP tool and the Studio all call. */
const round = ({ number }, more = {}) => readRound(clone.root, { pull: String(number), ...more });
const states = ({ bots }) => Object.fromEntries(bots.map(({ name, state }) => [name, state]));

async function counted<Result>(work: Promise<Result>) {
  const before = github.exchanges.length;
  return { result: await work, exchanges: github.exchanges.slice(before) };
}

test("seven bots cost as many requests as one, and CI is told apart from their verdicts", async () => {
  const pull = open();
  pull.comment(CODEX, say.codexClean(pull.head));
  const one = await counted(round(pull));
  pull.comment(RABBIT, say.rabbitClean(pull.head));
  pull.comment(GREPTILE, say.greptileSummary(pull.head));
  pull.review(COPILOT, { body: say.copilotClean });
  pull.review(BUGBOT, { body: say.bugbotReview("found no new issues", pull.head) });
  pull.review(GEMINI, { body: say.geminiReview });
  github.addCheck(pull.head, {
    name: "Claude Code Review",
    app: "claude",
    conclusion: "neutral",
    text: say.claudeCounts(0),
  });
  github.addCheck(pull.head, { name: "Cursor Bugbot", app: "cursor", conclusion: "failure" });
  github.addCheck(pull.head, { name: "test", conclusion: "failure" });
  pull.merged = { by: "merger[bot]", at: stamp().at };
  const { result, exchanges } = await counted(command(pull, "--json"));
  expect([one.exchanges.length, exchanges.length]).toEqual([12, 12]);
  expect([result.exitCode, Object.values(states(result.json))]).toEqual([0, Array(7).fill("clean")]);
  expect(Round.parse(result.json)).toMatchObject({
    head: pull.head,
    ci: { state: "failed", failed: ["test"] },
    author: "author",
    reviewers: [COPILOT, BUGBOT, GEMINI],
    mergedBy: "merger[bot]",
  });
  expect(result.json.next.join()).toMatch(/CI failed: test.*new branch/);
});

test("signals past the first page count, beside deleted users, an edit and a moved comment", async () => {
  const pull = open();
  const summary = pull.comment(RABBIT, say.rabbitClean(pull.head));
  pull.review(GEMINI, {
    body: say.geminiReview,
    comments: [{ path: "price.js", line: 2, body: "![high](x.svg)\n\nOld worry" }],
  });
  pull.push({ "other.js": "x\n" });
  pull.review(COPILOT, { body: say.copilotClean });
  for (let index = 0; index < 101; index++) {
    pull.comment(null, say.codexClean(pull.head));
    pull.review(null, { comments: [{ path: "price.js", line: 2, body: "?" }] });
    pull.react(null, "+1");
  }
  pull.react(CODEX, "eyes");
  pull.comment(GREPTILE, say.greptileSummary(pull.head));
  pull.review(COPILOT, { comments: [{ path: "price.js", line: 2, body: "Late \u001b[2J worry" }] });
  pull.lineComments.at(-1).user = "Copilot";
  pull.review(BUGBOT, { body: say.bugbotReview("found no new issues", pull.head), state: "DISMISSED" });
  pull.edit(summary, say.rabbitNotice("rate limited", pull.head) + summary.body);
  github.addCheck(pull.head, { name: "Claude Code Review", conclusion: "neutral", text: say.claudeCounts(0) });

  const result = await round(pull);
  expect(states(result)).toEqual({
    Codex: "running",
    CodeRabbit: "skipped",
    Copilot: "findings",
    Bugbot: "unconfirmed",
    Greptile: "clean",
    Gemini: "stale",
  });
  expect(result.bots.at(-1).earlier).toMatchObject([{ title: "Old worry", severity: "high", line: 2 }]);
  const { exitCode, stdout } = await command(pull);
  expect([exitCode, stdout.includes("\u001b")]).toEqual([3, false]);
  expect(stdout).toMatch(/price\.js:2 {2}Late .* worry[\s\S]*The round is not clean/);
});

test("no bot is not clean; a named one is silent; a wrong name, a missing PR and a rate limit are errors", async () => {
  const pull = open();
  pull.comment("claude", say.codexClean(pull.head));
  const none = await round(pull);
  expect([none.clean, none.bots, none.next.length]).toEqual([false, [], 2]);
  pull.events.push({ id: 1, at: new Date().toISOString(), event: "ready_for_review" });
  const named = await command(pull, "--json", "--bot", "CODEX", "--bot", CLAUDE);
  expect([named.exitCode, states(named.json), named.json.bots[0].reason]).toEqual([
    3,
    { Codex: "silent", Claude: "silent" },
    expect.stringContaining("less than five"),
  ]);
  await expect(round(pull, { bots: ["codx"] })).rejects.toThrow("Choose from codex");
  await expect(round({ number: 99 })).rejects.toThrow("404");
  pull.comment(CODEX, say.codexClean(pull.head));
  github.before = ({ route }) =>
    route.endsWith("{pull_number}/comments") ? new Reply(429, {}, { "retry-after": "600" }) : undefined;
  expect(await command(pull)).toMatchObject({ exitCode: 1, stdout: "", stderr: expect.stringContaining("rate limit") });
});

test("a bot's own 👀 on the comment that asks it is running, until it next speaks or the head moves", async () => {
  const pull = open();
  const [first, request] = [pull.head, pull.comment("author", "@codex review")];
  const state = async () => states(await round(pull, { bots: ["codex"] })).Codex;
  pull.react("maintainer", "eyes", request);
  expect(await state()).toBe("silent");
  pull.react(CODEX, "eyes", request);
  expect(await state()).toBe("running");
  pull.push({ "late.js": "x\n" });
  expect(await state()).toBe("silent");
  pull.react(CODEX, "eyes", pull.comment("author", "@codex review"));
  expect(await state()).toBe("running");
  pull.comment(CODEX, say.codexClean(first));
  expect(await state()).toBe("stale");
});

test("--wait follows a head that moves, with conditional requests, until the bot speaks on it", async () => {
  const pull = open();
  const first = pull.head;
  pull.react(CODEX, "eyes");
  const happenings = [
    () => {},
    // The verdict on the first head and the push both land in the middle of a reading.
    () => [pull.reactions.pop(), pull.comment(CODEX, say.codexClean(first)), pull.push({ "late.js": "x\n" })],
    () => {},
    () => pull.comment(CODEX, say.codexClean(pull.head)),
  ];
  github.before = ({ route }) => void (route.endsWith("/reactions") && happenings.shift()?.());
  const { result, exchanges } = await counted(command(pull, "--json", "--wait"));
  expect([result.exitCode, result.json.head, result.json.bots[0].commit]).toEqual([
    0,
    pull.head,
    pull.head.slice(0, 10),
  ]);
  expect(result.stderr).toMatch(/Codex \(running\)[\s\S]*head moved[\s\S]*Codex \(stale\)/);
  expect(exchanges.filter(({ reply }) => reply.status === 304).length).toBeGreaterThan(exchanges.length / 2);

  pull.react(CODEX, "eyes");
  const late = await round(pull, { wait: true, timeoutMinutes: 0.001 });
  expect([late.clean, states(late), late.next[0]]).toEqual([
    false,
    { Codex: "running" },
    expect.stringContaining("reached its limit"),
  ]);
});

test("a review that lands during a reading is never seen without its line comments", async () => {
  const pull = open();
  github.before = async ({ route }) => {
    if (!route.endsWith("/reviews")) return;
    await new Promise((resolve) => setTimeout(resolve, 100));
    pull.review(CODEX, {
      body: say.codexReview(pull.head),
      comments: [{ path: "price.js", line: 2, body: say.codexFinding("Wrong") }],
    });
  };
  expect((await round(pull)).bots).toMatchObject([
    { state: "findings", findings: [{ title: "Wrong", severity: "P1" }] },
  ]);
});

test("a conflict gets advice, and a merge that drops the base's lines or a reused branch gets a warning", async () => {
  const earlier = open();
  const pull = github.openPull({ files: { "list.txt": "a\nours\n" } });
  Object.assign(earlier, { branch: pull.branch, merged: { by: "maintainer", at: stamp().at } });
  github.repository.pushBase({ "list.txt": "a\ntheirs\nrestored\n", "kept.txt": "kept\n" });
  pull.mergeableState = "dirty";
  expect((await round(pull)).next.join()).toMatch(
    new RegExp(`Merge main into the branch; do not rebase.*already merged in #${earlier.number}`),
  );
  const merge = pull.rewrite((work) => work.git("merge", "--quiet", "-X", "ours", "main"));
  pull.push({ "list.txt": "a\nours\nrestored\n" });
  pull.mergeableState = "unknown";
  const { dropped, next } = await round(pull);
  expect(dropped).toEqual([{ merge, path: "list.txt", line: 2, text: "theirs" }]);
  expect(next.join()).toMatch(/Ask again.*dropped 1 line/);
  const outside = await readRound(scratchFolder(), { pull: pull.url });
  expect(outside.next.at(-1)).toContain("Run this in a clone");
});

test("a bot from the user's settings is read by its markers, from its app's account alone", async () => {
  const ONUS_HOME = scratchFolder();
  vi.stubEnv("ONUS_HOME", ONUS_HOME);
  const settings =
    "\ufeffbots:\r\n  - Login: Linty\r\n    clean: 0\u00a0problems (all files)\r\n    findings: ['{n} problems']\r\n    commit: 'Checked:'\r\n";
  writeFileSync(join(ONUS_HOME, "config.yaml"), settings);
  const pull = open();
  const stateAfter = async (user: string, count: number) => {
    pull.comment(user, `${count} Problems (all files). Checked: \`${pull.head.slice(0, 7)}\``);
    return states(await round(pull, { bots: ["linty"] })).linty;
  };
  expect([await stateAfter("linty", 0), await stateAfter("linty[bot]", 0), await stateAfter("linty[bot]", 10)]).toEqual(
    ["silent", "clean", "findings"],
  );
});
