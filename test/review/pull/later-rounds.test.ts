import { afterEach, expect, test, vi } from "vitest";
import { formatLedger } from "../../../src/forge/ledger.ts";
import { claim, ruleAll } from "../../support/model.ts";
import { lacks } from "../../support/programs.ts";
import { inProcess, isRuling, ledgerOf, numbered, pullScene, ruleEarlier } from "./scene.ts";

afterEach(() => vi.unstubAllEnvs());

const BASE = { "a.txt": numbered(60), "b.txt": numbered(60), "c.txt": numbered(20) };
const isFinder = ({ role }) => role === "finder";
const rulings = ({ findings }) =>
  Object.fromEntries(findings.map(({ summary, earlier }) => [summary, earlier?.ruling]));

test("a blocked pull request is followed from clone to clone until it is approved", async () => {
  const files = { "a.txt": numbered(60, { 30: "bug_one" }), "b.txt": numbered(60, { 5: "smell_one", 50: "old news" }) };
  const scene = await pullScene(BASE, { files });
  const { forge, pull, model } = scene;
  const { review, post } = await inProcess(scene);
  const first = await review();
  expect((await post()).event).toBe("request-changes");
  expect(pull.lineComments.map(({ path, line }) => `${path}:${line}`)).toEqual(["a.txt:30", "b.txt:5"]);

  // The same head: from this clone's store, and in another clone from the ledger.
  const again = await scene.review(["--comment", "--fail-on", "block"]);
  expect([again.exitCode, again.asked, again.json.id, pull.reviews.length], again.stderr).toEqual([3, [], first.id, 1]);
  expect(await review({}, forge.clone({ depth: 1 }).root)).toMatchObject({ verdict: "block", usage: { requests: 0 } });

  // A rebase over drift in the same file, seen from a clone that never had the old head.
  forge.repository.pushBase({ "a.txt": `upstream drift\n${numbered(60)}`, "c.txt": "bug_upstream\n" });
  pull.rebase();
  model.requests.length = 0;
  const rebased = await review({}, forge.clone().root);
  expect([rebased.verdict, model.requests]).toEqual(["block", []]);
  expect(rebased.findings[0].locations[0].line).toBe(31);

  // The fix: only it is read, and a new suggestion on old code is dropped.
  pull.push({ "a.txt": `upstream drift\n${numbered(60, { 30: "mended properly" })}` });
  const late = claim("b.txt", "old news", { severity: "suggestion" });
  scene.script = (seen) => {
    if (isRuling(seen)) return ruleEarlier(seen, { ruling: "fixed", path: "a.txt", quote: "mended properly" });
    return seen.role === "finder" ? { findings: [late] } : undefined;
  };
  const fixed = await review();
  await post();
  const asked = model.requests.splice(0);
  expect(rulings(fixed)).toEqual({ bug_one: "fixed", smell_one: "standing" });
  expect(fixed.discarded).toMatchObject([{ stage: "round" }]);
  expect(fixed.files.map(({ coverage }) => coverage)).toEqual(["read", "read"]);
  expect(asked.filter(isRuling).map(({ lens }) => lens.includes("smell_one"))).toEqual([false]);
  const read = asked.filter(isFinder).map(({ shared }) => shared);
  expect(read.join()).not.toMatch(/\+upstream drift|bug_upstream|\+old news/);
  expect(pull.lineComments.map(({ resolved }) => resolved)).toEqual([true, false]);
  expect(ledgerOf(pull.reviews[1])).toMatchObject({ round: 2, commit: pull.head, verdict: "ship", event: "comment" });

  // Rulings count only from people with write access, and the author's never yields an approval.
  const smell = fixed.findings.find(({ summary }) => summary === "smell_one").id;
  const ruledBy = async (login) => {
    pull.comment(login, `Thanks.\r\n/onus dismiss ${smell} it is meant`);
    const { findings } = await review();
    await post();
    expect(model.requests).toEqual([]);
    return [findings.find(({ id }) => id === smell).status, pull.reviews.at(-1).state];
  };
  expect(await ruledBy("stranger")).toEqual(["open", "COMMENTED"]);
  expect(await ruledBy("author")).toEqual(["dismissed", "COMMENTED"]);
  expect(await ruledBy("maintainer")).toEqual(["dismissed", "APPROVED"]);

  // An issue that no round has read brings a full review, once. It raises the finding again, which stays dismissed.
  scene.script = () => undefined;
  forge.addIssue("acme/widgets#9");
  const other = await inProcess({ ...scene, clone: forge.clone() });
  const full = await other.review({ issue: ["9"] });
  await other.post();
  expect(full.notes.join()).toContain("Issue acme/widgets#9 was not read in round 2");
  expect(full.findings).toMatchObject([{ id: smell, status: "dismissed" }]);
  expect(pull.lineComments).toHaveLength(2);
  expect((await other.review({ issue: ["acme/widgets#9"] })).usage.requests).toBe(0);
});

test("an issue counts as read only by a full review, and then in every clone and later round", async () => {
  const scene = await pullScene(BASE, { files: { "a.txt": numbered(60, { 30: "harmless" }) } });
  const { forge, pull } = scene;
  const inNewClone = async (request = {}) => {
    const { review, post } = await inProcess({ ...scene, clone: forge.clone() });
    const { notes } = await review(request);
    await post();
    return notes.join();
  };
  await inNewClone();
  forge.addIssue("acme/widgets#9");
  pull.body = "Fixes #9";
  pull.push({ "b.txt": numbered(60, { 1: "pushed" }) });
  expect(await inNewClone()).toContain("Read only what changed");
  expect(await inNewClone({ issue: ["9"] })).toContain("was not read");
  expect(await inNewClone({ issue: ["9"] })).toContain("Already reviewed");
  pull.push({ "c.txt": numbered(20, { 1: "pushed" }) });
  expect(await inNewClone({ issue: ["9"] })).toContain("Read only what changed");
  expect(await inNewClone({ issue: ["9"] })).toContain("Already reviewed");
});

test("an earlier blocker is fixed only on evidence, whatever model reads the next push", async () => {
  const scene = await pullScene(BASE, { files: { "a.txt": numbered(60, { 30: "bug_one" }) } });
  const { forge, pull, model } = scene;
  const { review, post } = await inProcess(scene);
  await review();
  await post();

  // A copy of a ledger, from another account, clears nothing.
  const forged = { ...ledgerOf(pull.reviews[0]), review: "forged", at: "2999-01-01T00:00:00Z", findings: [] };
  pull.review("author", {
    body: `${formatLedger({ ...forged, fixed: ledgerOf(pull.reviews[0]).posted })}\n\n<!-- onus-post:abc -->`,
  });
  expect((await review({}, forge.clone().root)).verdict).toBe("block");

  // No reader raises it again from here on.
  let ruling: object = { ruling: "standing" };
  scene.script = (seen) => (isRuling(seen) ? ruleEarlier(seen, ruling) : { findings: [] });
  const other = await review({ model: "openai-compatible/other" });
  expect([other.verdict, other.usage.requests > 0]).toEqual(["block", true]);
  expect(other.notes.join()).toMatch(
    /used openai-compatible\/scripted, and this one uses .*other: this is a full review/,
  );

  const amend = (files) =>
    pull.rewrite((work) => work.write(files).git("commit", "--quiet", "--all", "--amend", "--no-edit"));
  amend({ "b.txt": numbered(60, { 2: "a guard, perhaps" }) });
  expect(await review()).toMatchObject({ verdict: "block", findings: [{ earlier: { round: 1, ruling: "standing" } }] });
  expect(model.requests.findLast(isFinder).shared).not.toContain("+bug_one");

  ruling = { ruling: "fixed", path: "b.txt", quote: "a line that is nowhere" };
  amend({ "b.txt": numbered(60, { 2: "a guard, surely" }) });
  expect(await review()).toMatchObject({
    status: "failed",
    verdict: "hold",
    findings: [{ earlier: { ruling: "undecided" } }],
  });

  // The block is lifted although this token may not approve.
  ruling = { ruling: "fixed", path: "b.txt", quote: "a guard, surely" };
  expect((await review({ resume: true })).verdict).toBe("ship");
  forge.tokens["reviewer-token"].mayApprove = false;
  await post();
  expect(pull.reviews.filter(({ user }) => user === "reviewer").map(({ state }) => state)).toEqual([
    "DISMISSED",
    "COMMENTED",
  ]);
});

test("a rebase with a conflict has that file read again, and a generated mark from an earlier push exempts nothing", async () => {
  const marked = (line) => `// Code generated by a tool. DO NOT EDIT.\n${line}\n`;
  const files = {
    "a.txt": numbered(60, { 30: "ours" }),
    "b.txt": numbered(60, { 3: "kept as it was" }),
    "c.txt": marked("one"),
  };
  const scene = await pullScene(BASE, { files });
  const { forge, pull, model } = scene;
  const { review } = await inProcess(scene);
  await review();
  forge.repository.pushBase({ "a.txt": numbered(60, { 30: "theirs" }), "d.txt": "bug_upstream\n" });
  pull.rewrite((work) => {
    work.git("reset", "--quiet", "--hard", "main");
    work.commit({ ...files, "a.txt": numbered(60, { 30: "bug_resolution" }), "c.txt": marked("bug_hidden") });
  });
  const { findings } = await review();
  expect(findings.map(({ summary }) => summary)).toEqual(["bug_resolution", "bug_hidden"]);
  expect(model.requests.findLast(isFinder).shared).not.toMatch(/<<<<<<<|kept as it was/);

  // A line that one push added and the next deleted is on neither side of the whole change.
  pull.push({ "b.txt": numbered(60, { 2: "line number 2\nanother edit" }).replace("line number 3\n", "") });
  scene.script = (seen) =>
    isRuling(seen) ? ruleEarlier(seen, { ruling: "standing" }) : { findings: [claim("b.txt", "kept as it was")] };
  const { findings: later } = await review();
  expect(later.filter(({ earlier }) => !earlier)).toMatchObject([
    { locations: [{ path: "b.txt", line: 3, side: "new" }] },
  ]);
});

test.skipIf(lacks("bwrap"))(
  "a proof is posted, and run again to rule on the next push; a measured finding is measured again",
  async () => {
    const sum = (parameters, body) => `export function sum(${parameters}) {\n  ${body}\n}\n`;
    const caller = 'import { sum } from "./sum.mjs";\nexport const three = () => sum(1, 2);\n';
    const total = "export const total = 0;\n";
    const base = {
      "sum.mjs": sum("a, b", "return a + b;") + total,
      "use.mjs": caller.replace("{ sum }", "{ sum, total }"),
    };
    const scene = await pullScene(base, { files: { "sum.mjs": sum("a, b", "return a - b;") } });
    const { forge, pull, model } = scene;
    const { review, post } = await inProcess(scene);
    const content =
      'import { sum } from "./sum.mjs";\nconsole.log("got", sum(1, 2));\nprocess.exit(sum(1, 2) === 3 ? 0 : 1);\n';
    const reproduction = { files: [{ path: "repro.mjs", content }], command: "node repro.mjs", symptom: "got -1" };
    scene.script = (seen) => {
      if (seen.role === "verifier") return ruleAll(seen, { reproduction });
      return { findings: seen.shared.includes("+  return a - b;") ? [claim("sum.mjs", "return a - b;")] : [] };
    };
    const kinds = ({ findings }) =>
      findings.map(({ evidence, earlier }) => `${evidence.kind} ${earlier?.ruling ?? "new"}`).sort();
    expect(kinds(await review())).toEqual(["measured new", "proven new"]);
    await post();
    expect(pull.lineComments[0].body).toMatch(
      /Proven:[\s\S]*node repro.mjs[\s\S]*exit 1[\s\S]*got -1[\s\S]*On the base:\*\* exit 0[\s\S]*got 3/,
    );

    pull.push({ "sum.mjs": sum("a, b", "return -b + a;") });
    expect(kinds(await review({}, forge.clone().root))).toEqual(["measured standing", "proven standing"]);
    pull.push({ "sum.mjs": sum("a, b", "return b + a;") + total });
    expect(kinds(await review())).toEqual(["measured fixed", "proven fixed"]);
    expect(model.requests.filter(isRuling)).toEqual([]);
  },
);

test("a fix that another model saw, and that is then undone, blocks again", async () => {
  const scene = await pullScene({ "a.txt": "one\n" }, { files: { "a.txt": "bug_one\n" } });
  const { review } = await inProcess(scene);
  await review();
  scene.pull.push({ "a.txt": "mended properly\n" });
  scene.script = (seen) =>
    isRuling(seen) ? ruleEarlier(seen, { ruling: "fixed", path: "a.txt", quote: "mended properly" }) : undefined;
  expect((await review({ model: "openai-compatible/other" })).verdict).toBe("ship");
  scene.pull.push({ "a.txt": "bug_one\n" });
  expect((await review()).verdict).toBe("block");
});
