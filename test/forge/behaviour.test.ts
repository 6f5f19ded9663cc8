import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { locatePull } from "../../src/forge/locate.ts";
import { addressOf, openForge } from "../../src/forge/open.ts";
import { openRepository } from "../../src/git/repository.ts";
import { runGit } from "../../src/git/run-git.ts";
import { startAone } from "../support/aone.ts";
import { startGitHub } from "../support/github.ts";
import { startGitLab } from "../support/gitlab.ts";

const BEFORE = Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join("");
const MOVED = "-é & 文.txt";
const FILES = { "old.txt": null, [MOVED]: BEFORE.replace("line 5\n", "five\nand a half\n") };

describe.each([
  ["github", startGitHub],
  ["gitlab", startGitLab],
  ["aone", startAone],
])("%s", (kind, start) => {
  let host: Awaited<ReturnType<typeof start>>;
  let clone: ReturnType<typeof host.clone>;
  let forge: Awaited<ReturnType<typeof openForge>>;

  beforeAll(async () => {
    host = await start({ "old.txt": BEFORE });
    for (const [name, value] of Object.entries(host.env)) vi.stubEnv(name, value);
    clone = host.clone();
    forge = await openForge((await locatePull(await openRepository(clone.root), "1")).address);
  });
  afterEach(() => {
    Object.assign(host, { before: undefined, after: undefined });
  });
  afterAll(async () => {
    vi.unstubAllEnvs();
    await host.close();
  });

  const draftFor = ({ head }, changes = {}) => ({
    key: "first",
    commit: head,
    event: "request-changes",
    body: "Summary",
    comments: [
      { key: "added", path: MOVED, oldPath: "old.txt", side: "new", line: 5, body: "--On an added line\n```\n&x=1" },
      { key: "context", path: MOVED, oldPath: "old.txt", side: "new", line: 8, oldLine: 7, body: "On a context line" },
    ],
    ...changes,
  });

  test("a fork's change is found by number and by URL, and fetched by its ref", async () => {
    const pull = host.openPull({ files: FILES, title: "Rename", body: "Why", fork: true });
    const facts = await forge.pull(pull.number);
    expect(facts).toMatchObject({
      title: "Rename",
      body: "Why",
      author: "author",
      state: "open",
      head: pull.head,
      baseBranch: "main",
    });
    expect(facts.ref).toMatchObject({ forge: kind, repository: host.name, url: pull.url });
    expect(addressOf(facts.ref)).toEqual(forge.address);
    const located = await locatePull(await openRepository(clone.root), pull.url);
    expect(located).toEqual({ address: forge.address, number: pull.number, remote: "origin" });
    const { ref, env } = await forge.fetchSource(pull.number);
    await runGit(clone.root, ["fetch", "origin", ref], { env });
    expect(clone.git("rev-parse", "FETCH_HEAD")).toBe(pull.head);
    await expect(forge.pull(999)).rejects.toMatchObject({ kind: "not-found" });
  });

  test("a review lands once and is read back; a copy of its mark from another account counts for nothing", async () => {
    const pull = host.openPull({ files: FILES });
    for (let index = 0; index < 100; index++) pull.comment("author", `Remark ${index}`);
    pull.comment("author", "<!-- onus-post:first -->");
    const draft = draftFor(pull);
    expect(await forge.postReview(pull.number, draft)).toMatchObject({ alreadyPosted: false });
    const writes = host.writes.length;
    expect(await forge.postReview(pull.number, draft)).toMatchObject({ alreadyPosted: true });
    expect(host.writes).toHaveLength(writes);
    const { comments, reviews, threads } = await forge.conversation(pull.number);
    expect(comments.map(({ ours }) => ours)).toEqual(Array(101).fill(false));
    expect(reviews).toMatchObject([{ author: "reviewer", ours: true, body: "Summary", key: "first" }]);
    expect(threads).toMatchObject(
      draft.comments.map(({ key, path, line, body }) => ({
        key,
        path,
        line,
        side: "new",
        outdated: false,
        resolved: false,
        comments: [{ ours: true, body }],
      })),
    );
  });

  test("a connection dropped before or after any write ends, on a second try, with one review and no duplicate", async () => {
    const pull = host.openPull({ files: FILES });
    let posts = 0;
    for (const when of ["before", "after"])
      for (let nth = 1; nth <= (kind === "github" ? 1 : 3); nth++) {
        const draft = draftFor(pull, { key: `${when}-${nth}` });
        host.onWrite(nth, when);
        const outcome = await forge.postReview(pull.number, draft).then(
          () => "posted",
          (error) => error.kind,
        );
        expect(outcome).toBe(
          nth > 1 ? "half-posted" : kind === "github" && when === "after" ? "posted" : "unreachable",
        );
        await forge.postReview(pull.number, draft);
        posts++;
      }
    const { reviews, threads } = await forge.conversation(pull.number);
    expect([new Set(reviews.map(({ key }) => key)).size, reviews.length, threads.length]).toEqual([
      posts,
      posts,
      2 * posts,
    ]);
  });

  test("an approval survives a lost reply, and a body at the limit lands", async () => {
    const pull = host.openPull({ files: FILES });
    const draft = draftFor(pull, { event: "approve", comments: [], body: "x".repeat(forge.traits.maxBody.size) });
    host.onWrite(1, "after");
    await forge.postReview(pull.number, draft).catch(() => {});
    await forge.postReview(pull.number, draft);
    const approvers =
      pull.approvers ?? pull.reviews.filter(({ state }) => state === "APPROVED").map(({ user }) => user);
    expect([...approvers]).toEqual(["reviewer"]);
    expect((await forge.conversation(pull.number)).reviews).toHaveLength(1);
  });

  test("after the head moves, a post is pinned to the reviewed commit or refused", async () => {
    const pull = host.openPull({ files: FILES });
    const draft = draftFor(pull);
    pull.push({ [MOVED]: `${BEFORE.slice(0, 21)}${BEFORE.slice(63)}` });
    const outcome = await forge.postReview(pull.number, draft).then(
      () => "posted",
      (error) => error.kind,
    );
    const { threads } = await forge.conversation(pull.number);
    expect([outcome, threads.map(({ outdated }) => outdated)]).toEqual(
      forge.traits.postsOnOlderCommit ? ["posted", [true, true]] : ["head-moved", []],
    );
  });

  test("linked and asked-for issues come with their threads, and a missing one is named", async () => {
    const pull = host.openPull({ files: FILES });
    host.addIssue(`${host.name}#501`, { title: "Crash", body: "Steps", comments: ["First", "Second"] });
    host.addIssue("acme/tracker#502");
    pull.closes = [`${host.name}#501`];
    const facts = await forge.pull(pull.number);
    const { issues, unreadable } = await forge.linkedIssues(facts, ["acme/tracker#502", "503", "#501"]);
    const comments = ["First", "Second"].map((body) => ({ author: "reporter", body }));
    expect(issues).toMatchObject([{ reference: "acme/tracker#502" }, { title: "Crash", body: "Steps", comments }]);
    expect(unreadable).toMatchObject([{ reference: `${host.name}#503` }]);
    await expect(forge.linkedIssues(facts, ["../x#1"])).rejects.toThrow(/is not an issue/);
  });

  test("CI is none, pending, running, then failed", async () => {
    const pull = host.openPull({ files: { "ci.txt": kind } });
    const facts = await forge.pull(pull.number);
    const states = [(await forge.ci(facts)).state];
    for (const [name, conclusion] of [["slow"], ["lint", "success"], ["test", "failure"]]) {
      host.addCheck(pull.head, { name, conclusion, log: "boom" });
      states.push((await forge.ci(facts)).state);
    }
    expect(states).toEqual(["none", "pending", "running", "failed"]);
    host.addCheck(pull.base, { name: "test", conclusion: "success" });
    const detail = kind === "aone" ? { log: null, failsOnBase: null } : { log: "boom", failsOnBase: false };
    expect(await forge.failingJobs(facts, pull.base)).toMatchObject([{ name: "test", ...detail }]);
  });

  if (kind === "aone") return;

  test("the listing, the open list, write access, old-side comments and resolving", async () => {
    const pull = host.openPull({ files: FILES, draft: true });
    expect(await forge.files(pull.number)).toMatchObject({
      files: [{ path: MOVED, oldPath: "old.txt", status: "renamed", added: 2, deleted: 1, withheld: undefined }],
      unlisted: 0,
    });
    expect((await forge.openPulls())[0]).toMatchObject({ ref: { number: pull.number }, draft: true });
    expect(await Promise.all(["maintainer", "reporter", "ghost"].map(forge.canWrite))).toEqual([true, false, false]);
    const comments = [{ key: "gone", path: MOVED, oldPath: "old.txt", side: "old", line: 5, body: "Removed" }];
    await forge.postReview(pull.number, draftFor(pull, { comments }));
    const [{ id }] = (await forge.conversation(pull.number)).threads;
    await forge.resolveThread(pull.number, id);
    await forge.resolveThread(pull.number, id);
    expect((await forge.conversation(pull.number)).threads).toMatchObject([{ side: "old", line: 5, resolved: true }]);
  });

  test("issues that the text names are read, but not those in code or in a template's hint", async () => {
    for (const number of [601, 602, 603, 604]) host.addIssue(`acme/tracker#${number}`);
    const body = `See acme/tracker#601, ${host.url}/acme/tracker/issues/602 and #700.\r\nFixes #701 \`acme/tracker#603\` <!-- Fixes acme/tracker#604 --> https://example.com/acme/tracker/issues/604`;
    const { issues, unreadable } = await forge.linkedIssues(
      await forge.pull(host.openPull({ files: FILES, body }).number),
    );
    expect([issues, unreadable].map((list) => list.map(({ reference }) => reference))).toEqual([
      ["acme/tracker#601", "acme/tracker#602"],
      [`${host.name}#701`],
    ]);
  });
});
