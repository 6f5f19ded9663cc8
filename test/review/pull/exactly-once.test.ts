import { afterEach, expect, test, vi } from "vitest";
import { startAone } from "../../support/aone.ts";
import { startOnus } from "../../support/cli.ts";
import { Reply, startGitHub } from "../../support/github.ts";
import { startGitLab } from "../../support/gitlab.ts";
import { claim } from "../../support/model.ts";
import { inProcess, pullScene } from "./scene.ts";

afterEach(() => vi.unstubAllEnvs());

const FORGES = [
  { name: "GitHub", start: startGitHub, writes: 1, lists: (pull) => [pull.reviews, pull.lineComments] },
  { name: "GitLab", start: startGitLab, writes: 3, lists: (pull) => [pull.discussions] },
  { name: "Aone Code", start: startAone, writes: 3, lists: (pull) => [pull.notes] },
];

// test/forge/behaviour.test.ts drops the connection at the same points.
test.each(FORGES)(
  "$name: a post that is killed at any write ends with one of everything",
  async ({ start, writes, lists }) => {
    const scene = await pullScene({ "a.txt": "one\n" }, { files: { "a.txt": "bug_one\nbetween\nsmell_two\n" } }, start);
    const { forge, pull, clone } = scene;
    const { review, post } = await inProcess(scene);
    expect((await review()).verdict).toBe("block");
    const posted = () =>
      lists(pull)
        .flat()
        .map(
          (item) => /onus-ledger|\[Critical\]|\[Suggestion\]/.exec(item.body ?? item.note ?? item.notes[0].body)?.[0],
        )
        .sort();

    for (let nth = 1; nth <= writes; nth++) {
      for (const when of ["before", "after"] as const) {
        for (const list of lists(pull)) list.length = 0;
        const child = startOnus(clone.root, ["post"]);
        forge.onWrite(nth, when, () => child.kill("SIGKILL") && "drop");
        expect((await child).signal, `${when} write ${nth}`).toBe("SIGKILL");
        forge[when] = undefined;
        await post();
        expect(posted(), `${when} write ${nth}`).toEqual(["[Critical]", "[Suggestion]", "onus-ledger"]);
      }
    }

    // Another clone goes on from the ledger, and adds nothing.
    const before = forge.writes.length;
    const other = await inProcess({ ...scene, clone: forge.clone() });
    const { verdict, usage } = await other.review();
    await other.post();
    expect([verdict, usage.requests, forge.writes.length - before]).toEqual(["block", 0, 0]);
  },
);

test("Aone Code: the summary says that it blocks, a lapsed thread is posted again, and wide drift is read in full", async () => {
  const scene = await pullScene({ "a.txt": "one\n", "b.txt": "" }, { files: { "a.txt": "bug_one\n" } }, startAone);
  const { forge, pull } = scene;
  const { review, post } = await inProcess(scene);
  await review();
  await post();
  expect(pull.notes[1].note).toMatch(/Blocking.*ai_comment/);

  forge.repository.pushBase({ "b.txt": "drift\n" });
  pull.rebase();
  pull.notes[0].outdated = true;
  expect((await review()).notes.join()).toContain("reaches other files: this is a full review");
  await post();
  await post();
  expect(pull.notes.map(({ path }) => path)).toEqual(["a.txt", undefined, "a.txt", undefined]);
});

test("GitLab: a comment that is refused after another has landed goes in the summary", async () => {
  const scene = await pullScene(
    { "a.txt": "one\n" },
    { files: { "a.txt": "bug_one\nsmell_two\nsmell_three\n" } },
    startGitLab,
  );
  const { review, post } = await inProcess(scene);
  await review();
  scene.forge.before = ({ body }) =>
    body?.position?.new_line === 2 ? new Reply(400, { message: "line_code" }) : undefined;
  expect((await post()).notes).toEqual([expect.stringContaining("line_code")]);
  const notes = scene.pull.discussions.map(({ notes: [first] }) => first);
  expect(notes.map(({ position }) => position?.new_line)).toEqual([1, 3, undefined]);
  expect(notes[2].body.match(/\*\* \w+\\_\w+$/gm)).toEqual(["** smell\\_two"]);
});

test("GitLab: when a finding's first comment is refused, its next one carries the evidence", async () => {
  const scene = await pullScene(
    { "a.txt": "one\n" },
    { files: { "a.txt": "first place\nsecond place\n" } },
    startGitLab,
  );
  const locations = ["first place", "second place"].map((snippet) => ({ path: "a.txt", snippet }));
  scene.script = ({ role }) =>
    role === "finder" ? { findings: [claim("a.txt", "first place", { locations })] } : undefined;
  const { review, post } = await inProcess(scene);
  await review();
  scene.forge.before = ({ body }) =>
    body?.position?.new_line === 1 ? new Reply(400, { message: "line_code" }) : undefined;
  await post();
  expect(scene.pull.discussions[0].notes[0]).toMatchObject({
    position: { new_line: 2 },
    body: expect.stringContaining("Followed it through the code"),
  });
});
