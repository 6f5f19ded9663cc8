import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { afterEach, expect, test, vi } from "vitest";
import { postReview } from "../../../src/review/pull/post/post.ts";
import { updateRecord } from "../../../src/store/reviews.ts";
import { imageFolder, openWorkspace } from "../../../src/store/workspace.ts";
import { Reply } from "../../support/github.ts";
import { claim, ruleAll } from "../../support/model.ts";
import { scratchFolder } from "../../support/scratch.ts";
import { inProcess, ledgerOf, numbered, pullScene } from "./scene.ts";

afterEach(() => vi.unstubAllEnvs());

test("each finding lands where GitHub takes it, and its text stays text", async () => {
  const base = { "a.txt": numbered(60), "gone.txt": "a guard\n", "far.txt": "a caller\n" };
  const changed = { 10: "first edit", 30: "second edit", 45: "```fenced```" };
  const files = {
    "a.txt": numbered(60, changed),
    "gone.txt": null,
    "huge.min.js": numbered(20_001, { 7: "deep inside" }),
  };
  const scene = await pullScene(base, { files });
  const { forge, pull } = scene;
  const token = `ghp_${"a1".repeat(18)}`;
  const across = numbered(30, changed).split("\n").slice(9, 30).join("\n");
  const unruly = `Ask @maintainer. <img src=x> ![i](http://h/i) reviewer-token ${token}\n/close\n\`\`\`\n<!-- onus-ledger:v1 AAAA -->`;
  const findings = [
    claim("a.txt", across, { summary: "across hunks", scenario: unruly }),
    claim("a.txt", "```fenced```", {
      summary: "fence",
      scenario: `long ${"word ".repeat(15_000)}`,
      severity: "suggestion",
    }),
    claim("gone.txt", "a guard", { summary: "deleted", scenario: "unguarded" }),
    claim("far.txt", "a caller", { summary: "outside", scenario: "breaks" }),
    claim("huge.min.js", "deep inside", { summary: "unshown", scenario: "hidden" }),
    claim("a.txt", "line number 44", { summary: "trivial", scenario: "meh", severity: "nice-to-have" }),
  ];
  scene.script = (seen) => {
    if (seen.role === "finder") return { findings };
    if (seen.role !== "verifier") return undefined;
    const fix = { path: "a.txt", snippet: "```fenced```", replacement: "```js\nwhole\n```" };
    const { answer } = ruleAll(seen);
    const fenceId = /"id":"(f-\w+)","severity":"suggestion"/.exec(seen.prompt)?.[1];
    return {
      answer: { rulings: answer.rulings.map((ruling) => (ruling.id === fenceId ? { ...ruling, fix } : ruling)) },
    };
  };

  const refused = await scene.review(["--comment", "--fail-on", "block"], undefined, { GH_TOKEN: "read-only-token" });
  expect([refused.exitCode, refused.json.verdict]).toEqual([1, "block"]);
  expect(refused.stderr).toMatch(/403[\s\S]*pull-requests: write[\s\S]*onus post \w{8}/);

  const draft = pull.review("reviewer", { state: "PENDING", body: "my own notes" });
  await expect((await inProcess(scene)).post()).rejects.toThrow(/pending review[\s\S]*review is kept/);
  expect(pull.reviews.splice(0)).toEqual([draft]);

  const writes = forge.writes.length;
  const dry = await scene.run(["post", "--dry-run"]);
  expect(dry.json).toMatchObject({ commit: pull.head, event: "request-changes" });
  expect(forge.writes).toHaveLength(writes);

  const posted = await scene.run(["post"]);
  expect(posted.stdout, posted.stderr).toMatch(/^Posted a request for changes with 3 inline comments/);
  expect(pull.lineComments.map(({ path, start_line, line, side }) => [path, start_line, line, side])).toEqual([
    ["a.txt", 10, 13, "RIGHT"],
    ["gone.txt", undefined, 1, "LEFT"],
    ["a.txt", undefined, 45, "RIGHT"],
  ]);
  const [unrulyComment, , fenceComment] = pull.lineComments.map(({ body }) => body);
  expect(unrulyComment).toMatch(/^\*\*\[Critical\]\*\* across hunks[\s\S]*scripted via Onus v/);
  expect(unrulyComment).not.toMatch(/@maintainer|[^\\]<img|!\[|^\/close|^```|<!-- onus-ledger|ghp_|reviewer-token/m);
  expect(fenceComment).toContain("````suggestion\n```js\nwhole\n```\n````");
  const [review] = pull.reviews;
  expect(review.body).toMatch(/\*\*\[Critical\]\*\* outside[\s\S]*\*\*\[Critical\]\*\* unshown/);
  for (const id of refused.json.heldBy) expect(review.body).toContain(id);
  expect(JSON.stringify([forge.writes.at(-1).body, ledgerOf(review)])).not.toMatch(/trivial|ghp_|reviewer-token/);
});

test("301 files and 20,000 lines are read, and 65 findings are each stated once, also when one is chosen first", async () => {
  const file = (index: number) => [
    `f${index}.txt`,
    numbered(67, index % 4 === 0 && index < 260 ? { 9: `bug_${index}` } : {}),
  ];
  const scene = await pullScene(
    { "a.txt": "" },
    { files: Object.fromEntries(Array.from({ length: 301 }, (_, index) => file(index))) },
  );
  const { pull } = scene;
  const { review, post } = await inProcess(scene);
  const { findings, files } = await review();
  expect([findings.length, files.filter(({ coverage }) => coverage === "read").length]).toEqual([65, 301]);

  await expect(post({ findings: ["f-00000000"] })).rejects.toThrow(/no open, high-confidence/);
  await post({ findings: [findings[3].id] });
  expect([pull.lineComments.length, pull.reviews[0].state]).toEqual([1, "CHANGES_REQUESTED"]);
  expect(pull.reviews[0].body.match(/bug\\_/g)).toHaveLength(1);
  await post();
  expect((await post()).state).toBe("already-posted");
  expect([pull.reviews.length, pull.lineComments.length]).toEqual([2, 31]);
  const text = [...pull.reviews, ...pull.lineComments].map(({ body }) => body).join("\n");
  expect(text.match(/\*\*\[Critical\]\*\*/g)).toHaveLength(65);
});

test("the event falls to a comment, with the reason, where more would be false or refused", async () => {
  const scene = await pullScene({ "a.txt": "one\n" }, { files: { "a.txt": "two\n" } });
  const { forge, pull } = scene;
  const { review, post } = await inProcess(scene);
  expect((await review()).event).toBe("approve");
  const wouldPost = async () => {
    const { event, payload } = await post({ dryRun: true });
    return `${event}: ${/because (.*)\./.exec(payload.body)?.[1]}`;
  };
  expect(await wouldPost()).toBe("approve: undefined");
  const check = forge.addCheck(pull.head, { name: "tests" });
  expect(await wouldPost()).toBe("comment: every CI check is still pending");
  check.conclusion = "failure";
  expect(await wouldPost()).toBe("comment: CI has failed (tests)");
  check.conclusion = "success";
  vi.stubEnv("GH_TOKEN", "author-token");
  expect(await wouldPost()).toMatch(/^comment: authors cannot/);

  vi.stubEnv("GH_TOKEN", "stranger-token");
  pull.comment("maintainer", "/onus reject c-0123456789");
  expect(await wouldPost()).toBe("comment: this account cannot tell whose rulings count");

  vi.stubEnv("GH_TOKEN", "actions-token");
  expect(await post()).toMatchObject({ event: "comment", downgrade: "GitHub lets this account only comment" });
  expect((await post()).state).toBe("already-posted");
  expect(pull.reviews.map(({ state }) => state)).toEqual(["COMMENTED"]);

  vi.stubEnv("GH_TOKEN", "reviewer-token");
  pull.push({ "a.txt": "three\n" });
  expect(await wouldPost()).toMatch(/^comment: the head has moved/);
  pull.rewrite((work) => work.git("reset", "--quiet", "--hard", "main") + work.commit({ "a.txt": "four\n" }));
  await expect(post()).rejects.toThrow(/forced push.*Review it again/);
  await review({ effort: "medium" });
  await expect(post()).rejects.toThrow(/only high is posted/);
});

test("a second comment on a line is asked about, and attribution can be turned off", async () => {
  const scene = await pullScene({ "a.txt": "one\n" }, { files: { "a.txt": "smell_one\n" } });
  const { pull } = scene;
  const home = scratchFolder("home");
  writeFileSync(join(home, "config.yaml"), "attribution: false\n");
  vi.stubEnv("ONUS_HOME", home);
  const { review, post } = await inProcess(scene);
  await review();
  await post();
  expect(pull.reviews[0].body).toMatch(/^<!-- onus-ledger/);
  expect(ledgerOf(pull.reviews[0]).model).toBeUndefined();
  expect(pull.lineComments[0].body).not.toMatch(/Suggestion|scripted|Onus/);

  scene.script = ({ role }) => (role === "finder" ? { findings: [claim("a.txt", "smell_one")] } : undefined);
  await review({ fresh: true });
  const unasked = await post({ dryRun: true });
  expect([unasked.payload.comments, unasked.notes.join()]).toEqual([
    [],
    expect.stringContaining("a.txt:1 has an earlier"),
  ]);
  expect(unasked.payload.body).toContain("gives a wrong result");
  expect((await post({ dryRun: true, confirm: async () => true })).payload.comments).toHaveLength(1);
  pull.reply("author", pull.lineComments[0], "Noted.");
  expect(await post({ dryRun: true })).toMatchObject({
    payload: { comments: [{}] },
    notes: [expect.stringMatching(/answered/)],
  });

  scene.forge.onWrite(1, "before", () => new Reply(422, { message: "Line could not be resolved" }));
  expect((await post()).notes.join()).toContain("go in the summary");
  expect(pull.reviews.at(-1).body).toContain("gives a wrong result");
});

test("evidence images go to the assets repository, and only true raster images do", async () => {
  const scene = await pullScene({ "a.txt": "one\n" }, { files: { "a.txt": "two\n" } });
  const { forge, pull } = scene;
  const assets = forge.addRepository("acme/assets").bare;
  const { id } = await (await inProcess(scene)).review();
  const workspace = await openWorkspace(scene.clone.root);
  const folder = imageFolder(workspace.repo);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "real.png"), PNG.sync.write(new PNG({ width: 2, height: 2 })));
  for (const name of ["false.png", "drawing.svg"]) writeFileSync(join(folder, name), "<svg/>");
  const images = { before: "false.png", after: "real.png", difference: "drawing.svg" };
  const snapshots = [{ id: "s-1234abcd", name: "Button", renderer: "storybook", status: "changed" as const, images }];
  updateRecord(workspace.db, id, (record) => ({ ...record, snapshots }));

  vi.stubEnv("QWEN_REVIEW_ASSETS_REPO", "acme/assets");
  await postReview(workspace, id, { dryRun: true });
  expect(forge.writes).toEqual([]);
  const { notes } = await postReview(workspace, id);
  expect(notes).toEqual([expect.stringMatching(/false.png.*bytes/), expect.stringMatching(/drawing.svg.*not a PNG/)]);
  const branch = "pr-assets/1-review";
  const { files } = JSON.parse(assets.git("show", `${branch}:${id}/manifest.json`));
  expect(files).toMatchObject([{ path: expect.stringMatching(/^[0-9a-f]{32}\.png$/) }]);
  expect(pull.reviews[0].body).toContain(
    `![after](${forge.url}/acme/assets/raw/${assets.git("rev-parse", branch)}/${files[0].path})`,
  );
  expect(pull.reviews[0].body).toMatch(/Hold[\s\S]*s-1234abcd[\s\S]*\/onus approve ID/);

  pull.comment("maintainer", "/onus approve s-1234abcd");
  expect((await postReview(workspace, id)).event).toBe("approve");
});
