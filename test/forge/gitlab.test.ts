import { afterAll, expect, test, vi } from "vitest";
import { locatePull } from "../../src/forge/locate.ts";
import { openForge } from "../../src/forge/open.ts";
import { Reply } from "../support/github.ts";
import { startGitLab } from "../support/gitlab.ts";

const gitlab = await startGitLab({ "a.txt": "one\ntwo\n" });
afterAll(() => gitlab.close());

async function open(env = {}, files = {}) {
  for (const [name, value] of Object.entries({ ...gitlab.env, ...env })) vi.stubEnv(name, value);
  const pull = gitlab.openPull({ files: { "a.txt": "one\n2\n", ...files } });
  const forge = await openForge((await locatePull(undefined, pull.url)).address);
  const draft = { key: "k", commit: pull.head, event: "comment", body: "Summary", comments: [] };
  return { pull, forge, post: (changes = {}) => forge.postReview(pull.number, { ...draft, ...changes }) };
}

test("a context line without its old number is refused", async () => {
  const { post } = await open();
  await expect(post({ comments: [{ key: "c", path: "a.txt", side: "new", line: 1, body: "x" }] })).rejects.toThrow(
    /line_code/,
  );
});

test("asking for changes withdraws our approval, and a stale or refused approval writes nothing", async () => {
  const { pull, post } = await open();
  await post({ event: "approve" });
  await post({ key: "later", event: "request-changes" });
  expect(pull.approvers).toEqual([]);
  pull.push({ "b.txt": "b\n" });
  await expect(post({ key: "stale", event: "approve" })).rejects.toMatchObject({ kind: "head-moved" });
  expect(pull.discussions).toHaveLength(2);
  for (const GITLAB_TOKEN of ["author-token", "reporter-token"]) {
    const barred = await open({ GITLAB_TOKEN });
    await expect(barred.post({ event: "approve" })).rejects.toMatchObject({ kind: "event-refused" });
    expect(barred.pull.discussions).toEqual([]);
  }
});

test("a write answered by a 502 is not sent again", async () => {
  const { pull, post } = await open();
  gitlab.onWrite(1, "after", () => new Reply(502, "Bad Gateway"));
  await expect(post()).rejects.toMatchObject({ kind: "unreachable" });
  expect(pull.discussions).toHaveLength(1);
});

test("the token is kept from a host that it does not belong to, and a read-only one is named", async () => {
  const { forge } = await open({ GITLAB_HOST: "" });
  await expect(forge.pull(1)).rejects.toThrow(/No token belongs to/);
  expect(gitlab.exchanges.at(-1).token).toBeUndefined();
  await expect((await open({ GITLAB_TOKEN: "read-only-token" })).post()).rejects.toThrow(
    /insufficient_scope.*`api` scope/,
  );
});

test("an oversized diff is withheld, an allowed failure does not fail CI, and internal notes stay out", async () => {
  const many = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`${index}.txt`, `${index}\n`]));
  const { pull, forge } = await open({}, { ...many, "big.txt": "0123456789\n".repeat(20_000) });
  const { files, unlisted } = await forge.files(pull.number);
  expect([files.length, unlisted]).toEqual([32, 0]);
  expect(files.filter(({ withheld }) => withheld)).toMatchObject([{ path: "big.txt" }]);
  gitlab.addCheck(pull.head, { name: "lint", conclusion: "failure" }).allow_failure = true;
  gitlab.addCheck(pull.head, { name: "test", conclusion: "success" });
  expect((await forge.ci(await forge.pull(pull.number))).state).toBe("passed");
  pull.comment("maintainer", "Between us").notes[0].internal = true;
  pull.comment("maintainer", "In an older version").notes[0].confidential = true;
  expect((await forge.conversation(pull.number)).comments).toEqual([]);
});

test("a confidential issue is read only when the user asks for it", async () => {
  const { pull, forge } = await open();
  const reference = `${gitlab.name}#77`;
  gitlab.addIssue(reference);
  gitlab.issues.get(reference).confidential = true;
  pull.body = `Fixes ${gitlab.url}/${gitlab.name}/-/work_items/77`;
  const facts = await forge.pull(pull.number);
  expect(await forge.linkedIssues(facts)).toEqual({
    issues: [],
    unreadable: [{ reference, reason: expect.stringContaining("confidential") }],
  });
  expect((await forge.linkedIssues(facts, ["77"])).issues).toMatchObject([{ reference }]);
  pull.body = "See also #77";
  expect(await forge.linkedIssues(await forge.pull(pull.number))).toEqual({ issues: [], unreadable: [] });
});
