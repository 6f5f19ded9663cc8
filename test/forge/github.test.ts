import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { locatePull } from "../../src/forge/locate.ts";
import { openForge } from "../../src/forge/open.ts";
import { runGit } from "../../src/git/run-git.ts";
import { checkAgainstSchemas } from "../support/forge/github/schema-check.ts";
import { Reply, startGitHub } from "../support/github.ts";

const lines = (count: number, word = "line") =>
  Array.from({ length: count }, (_, index) => `${word} ${index + 1}\n`).join("");

let github: Awaited<ReturnType<typeof startGitHub>>;
let other: typeof github;

beforeAll(async () => {
  github = await startGitHub({ "a.txt": lines(40), "old.txt": lines(9, "old") });
  other = await startGitHub();
});
beforeEach(() => {
  for (const [name, value] of Object.entries(github.env)) vi.stubEnv(name, value);
});
afterEach(() => {
  vi.unstubAllEnvs();
  Object.assign(github, { before: undefined, after: undefined, private: true, movedTo: undefined });
});
afterAll(() => Promise.all([github.close(), other.close()]));

async function open(
  token = "reviewer-token",
  files = { "a.txt": lines(40).replace("line 5\n", "five\n").replace("line 30\n", "thirty\n") },
) {
  vi.stubEnv("GH_TOKEN", token);
  const pull = github.openPull({ files });
  const forge = await openForge((await locatePull(undefined, pull.url)).address);
  const draft = { key: "k1", commit: pull.head, event: "comment", body: "Summary", comments: [] };
  return { pull, forge, post: (changes = {}) => forge.postReview(pull.number, { ...draft, ...changes }) };
}

test("a range inside a hunk lands; one across two, a line outside and an overlong body refuse the whole review", async () => {
  const { pull, forge, post } = await open();
  const at = (line, startLine?) => ({
    comments: [{ key: "c", path: "a.txt", side: "new", line, startLine, body: "x" }],
  });
  const { size } = forge.traits.maxBody;
  await expect(post(at(18))).rejects.toThrow(/could not be resolved/);
  await expect(post(at(30, 5))).rejects.toThrow(/same hunk/);
  await expect(post({ body: "x".repeat(70_000) })).rejects.toThrow(/too long/);
  expect(pull.reviews).toEqual([]);
  await post({ ...at(6, 4), key: "k".repeat(80), body: "x".repeat(size) });
  expect(pull.lineComments).toMatchObject([{ start_line: 4, line: 6, side: "RIGHT" }]);
});

test("a person's pending review is named, kept and hidden from the conversation", async () => {
  const { pull, forge, post } = await open();
  pull.review("reviewer", { state: "PENDING", comments: [{ path: "a.txt", line: 5, body: "draft" }] });
  await expect(post()).rejects.toMatchObject({ kind: "pending-review" });
  expect(pull.reviews).toMatchObject([{ state: "PENDING" }]);
  expect(await forge.conversation(pull.number)).toEqual({ comments: [], reviews: [], threads: [] });
});

test.each([
  ["read-only-token", "comment", "forbidden", /pull-requests: write/],
  ["expired-token", "comment", "unauthenticated", /GH_TOKEN/],
  ["", "comment", "unauthenticated", /No token belongs to/],
  ["author-token", "request-changes", "event-refused", /your own/],
  ["actions-token", "approve", "event-refused", /not permitted/],
])("the token %j cannot %s: %s", async (token, event, kind, words) => {
  const { pull, post } = await open(token);
  const error = await post({ event }).catch((caught) => caught);
  expect([error.kind, error.message]).toEqual([kind, expect.stringMatching(words)]);
  expect(pull.reviews).toEqual([]);
});

test("a token with a line break is refused without being shown", async () => {
  await expect(open("secret\nrest")).rejects.toThrow(/^The token for [\d.:]+ holds a space or a line break/);
});

test("an Actions token knows its own reviews, and is told what resolving a thread takes", async () => {
  const { pull, forge, post } = await open("actions-token");
  await post({ comments: [{ key: "c", path: "a.txt", side: "new", line: 5, body: "x" }] });
  const { reviews, threads } = await forge.conversation(pull.number);
  expect(reviews).toMatchObject([{ author: "github-actions[bot]", ours: true, key: "k1" }]);
  await expect(forge.resolveThread(pull.number, threads[0].id)).rejects.toThrow("`contents: write`");
});

test.each([
  [403, "You have exceeded a secondary rate limit."],
  [429, "Too many requests"],
  [422, "was submitted too quickly"],
])("a write refused by a rate limit as %i is waited out", async (status, message) => {
  const { pull, post } = await open();
  github.onWrite(1, "before", () => new Reply(status, { message }, { "retry-after": "0" }));
  await post();
  expect(pull.reviews).toHaveLength(1);
});

test("a write answered by a 502 is not sent again, and counts if it was stored", async () => {
  const { pull, post } = await open();
  github.onWrite(1, "before", () => new Reply(502, { message: "Server Error" }));
  await expect(post()).rejects.toMatchObject({ kind: "unreachable" });
  expect(pull.reviews).toHaveLength(0);
  github.onWrite(1, "after", () => new Reply(502, { message: "Server Error" }));
  expect(await post()).toMatchObject({ alreadyPosted: false });
  expect(pull.reviews).toHaveLength(1);
});

test("a reply that is cut short or is a login page is never an empty list; a spent limit says when to return", async () => {
  const { pull, forge } = await open();
  pull.comment("maintainer", "Hello");
  const faults = ["cut", new Reply(503, { message: "Unavailable" })];
  github.before = ({ route }) => (route.endsWith("{issue_number}/comments") ? faults.shift() : undefined);
  expect((await forge.conversation(pull.number)).comments).toHaveLength(1);
  github.before = () => new Reply(200, "<html>Sign in</html>");
  await expect(forge.conversation(pull.number)).rejects.toThrow(/does not answer as GitHub's API does/);
  const spent = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + 570) };
  github.before = () => new Reply(403, { message: "API rate limit exceeded" }, spent);
  await expect(forge.pull(pull.number)).rejects.toThrow(/rate limit .* 10 min/);
});

test("a token reaches no other host: by URL, redirect, next-page link or git", async () => {
  const { pull, forge, post } = await open();
  const foreign = other.openPull({ files: { "b.txt": "b\n" } });
  other.private = false;
  vi.stubEnv("GH_ENTERPRISE_TOKEN", "reviewer-token");
  const foreignForge = await openForge((await locatePull(undefined, foreign.url)).address);
  expect((await foreignForge.pull(1)).head).toBe(foreign.head);
  expect((await foreignForge.fetchSource(1)).env).toEqual({});

  github.storageUrl = other.url;
  other.checkRuns.push(github.addCheck(pull.head, { name: "test", conclusion: "failure", log: "boom" }));
  expect(await forge.failingJobs(await forge.pull(pull.number))).toMatchObject([{ log: "boom" }]);

  const link = `<${other.url}/api/v3/repos/acme/widgets/issues/1/comments>; rel="next"`;
  github.before = ({ route }) => (route.endsWith("{issue_number}/comments") ? new Reply(200, [], { link }) : undefined);
  await forge.conversation(pull.number);
  github.onWrite(1, "before", ({ url }) => new Reply(307, undefined, { location: other.url + url.pathname }));
  await expect(post()).rejects.toThrow(/redirected a write/);
  expect(other.exchanges.map(({ token }) => token)).toEqual([undefined, undefined, undefined]);

  other.private = true;
  const { env } = await forge.fetchSource(pull.number);
  github.movedTo = other.url;
  await expect(runGit(github.clone().root, ["fetch", "origin"], { env })).rejects.toThrow(/Username/);

  vi.stubEnv("GH_HOST", other.url);
  expect(await (await openForge(foreignForge.address)).viewer()).toBe("reviewer");
});

test("git does not store the token, and works in a clone that actions/checkout made", async () => {
  const { pull, forge } = await open();
  const clone = github.clone();
  const { ref, env } = await forge.fetchSource(pull.number);
  clone.git("config", "credential.helper", "store --file stored");
  await runGit(clone.root, ["fetch", "origin"], { env });
  expect(clone.git("status", "--porcelain")).toBe("");
  clone.git(
    "config",
    `http.${github.url}/.extraheader`,
    `AUTHORIZATION: basic ${btoa("x-access-token:actions-token")}`,
  );
  await runGit(clone.root, ["fetch", "origin", ref], { env });
  expect(clone.git("rev-parse", "FETCH_HEAD")).toBe(pull.head);
});

test("301 files are listed; a patch that GitHub keeps back is withheld, even under a rename", async () => {
  const many = Object.fromEntries(Array.from({ length: 297 }, (_, index) => [`many/${index}.js`, `${index}\n`]));
  const { pull, forge } = await open(undefined, {
    ...many,
    "huge.js": lines(20_001),
    "logo.png": Buffer.from([0, 1]),
    blob: Buffer.from([0, 2]),
    "old.txt": null,
    "né w.txt": lines(9, "old"),
  });
  const { files, unlisted } = await forge.files(pull.number);
  expect([files.length, unlisted]).toEqual([301, 0]);
  expect(files.filter(({ withheld }) => withheld).map(({ path }) => path)).toEqual(["blob", "huge.js", "né w.txt"]);
  expect(files.find(({ path }) => path === "logo.png")).toMatchObject({ kind: "binary" });
});

test("threads past the first page keep their state, and follow or lose their line on a push", async () => {
  const { pull, forge } = await open();
  pull.review(null, {
    comments: Array.from({ length: 101 }, (_, index) => ({ path: "a.txt", line: index ? 30 : 5, body: "?" })),
  });
  pull.lineComments[100].resolved = true;
  pull.push({ "a.txt": `top\n${lines(40).replace("line 30\n", "thirty\n")}` });
  const { threads } = await forge.conversation(pull.number);
  expect([threads[0], threads[100]]).toMatchObject([
    { outdated: true, line: undefined, resolved: false, comments: [{ author: "ghost", ours: false }] },
    { outdated: false, line: 31, resolved: true },
  ]);
});

test("CI leaves out our own job, superseded runs and older statuses, and keeps annotations", async () => {
  const { pull, forge } = await open();
  const facts = await forge.pull(pull.number);
  vi.stubEnv("GITHUB_RUN_ID", "77");
  github.addCheck(pull.head, { name: "Onus", workflowRun: 77 });
  expect((await forge.ci(facts)).state).toBe("none");
  github.addCheck(pull.head, { name: "test", conclusion: "cancelled" });
  const rerun = github.addCheck(pull.head, { name: "test" });
  expect(await forge.ci(facts)).toEqual({ state: "pending", failed: [], pending: ["test"] });
  for (const state of ["failure", "success"]) github.statuses.push({ commit: pull.head, context: "deploy", state });
  expect((await forge.ci(facts)).state).toBe("running");
  const annotations = [{ path: "a.txt", line: 5, message: "Wrong" }];
  Object.assign(rerun, { conclusion: "timed_out", annotations });
  expect(await forge.failingJobs(facts, pull.base)).toMatchObject([
    { name: "test", log: null, annotations, failsOnBase: null },
  ]);
});

test("an issue linked in the sidebar is read, and a mentioned pull request is not an issue", async () => {
  const { pull, forge } = await open();
  github.addIssue("acme/tracker#7", { comments: Array.from({ length: 101 }, String) });
  Object.assign(pull, { closes: ["acme/tracker#7"], body: "Follows #1" });
  const { issues, unreadable } = await forge.linkedIssues(await forge.pull(pull.number));
  expect([issues.map(({ reference, comments }) => [reference, comments.length]), unreadable]).toEqual([
    [["acme/tracker#7", 101]],
    [],
  ]);
});

test("files are published once, whichever write is dropped", async () => {
  const { forge } = await open();
  const { bare } = github.addRepository("acme/assets");
  const image = (name) => [{ path: `1/${name}.png`, bytes: Buffer.from(name) }];
  for (const when of ["before", "after"])
    for (const nth of [1, 2, 3, 4]) {
      const target = { repository: "acme/assets", branch: `pr-assets/${when}-${nth}`, message: "Add" };
      github.onWrite(nth, when);
      await expect(forge.publishFiles(target, image("a"))).rejects.toMatchObject({ kind: "unreachable" });
      const urls = await forge.publishFiles(target, image("a"));
      expect(urls).toEqual({
        "1/a.png": `${github.url}/acme/assets/raw/${bare.git("rev-list", target.branch)}/1/a.png`,
      });
    }
  await forge.publishFiles({ repository: "acme/assets", branch: "pr-assets/after-4", message: "Add" }, image("b"));
  expect(bare.git("ls-tree", "-r", "--name-only", "pr-assets/after-4")).toBe("1/a.png\n1/b.png");
});

// Opt-in: every stand-in GitHub then runs the check on its own traffic when it closes. This shows that it can fail.
if (process.env.ONUS_TEST_GITHUB_SCHEMAS) {
  const params = { owner: "acme", repo: "widgets", pull_number: "1" };
  const post = {
    route: "POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews",
    params,
    url: new URL("http://127.0.0.1/"),
  };
  const graphql = (query, data?) => ({ route: "POST /graphql", body: { query }, reply: new Reply(200, { data }) });

  test.each([
    [{ ...post, route: "POST /repos/{owner}/{repo}/review" }, /GitHub has no/],
    [{ ...post, url: new URL("http://127.0.0.1/?perPage=1") }, /perPage/],
    [{ ...post, body: { event: "approve" } }, /allowed values/],
    [{ ...post, body: { comments: [{ path: "a", body: "b", startLine: 1 }] } }, /startLine/],
    [{ ...post, reply: new Reply(201, {}) }, /never answers 201/],
    [{ ...post, reply: new Reply(200, { id: "1" }) }, /must be integer/],
    [graphql("query { viewer { nickname } }"), /nickname/],
    [graphql("query { viewer { login } }", { viewer: { name: "x" } }), /non-nullable/],
  ])("GitHub's schemas refuse exchange %#", (exchange, words) => {
    expect(() => checkAgainstSchemas([exchange])).toThrow(words);
  });
}
