import { expect, test } from "vitest";
import { claim } from "../../support/model.ts";
import { isRuling, ledgerOf, numbered, pullScene, ruleEarlier } from "./scene.ts";

const BASE = { "a.txt": numbered(60), "b.txt": numbered(60), "c.txt": numbered(20) };
const rulings = ({ json }) =>
  Object.fromEntries(json.findings.map(({ summary, earlier }) => [summary, earlier?.ruling]));

test("a blocked pull request is followed from clone to clone until it is approved", async () => {
  const files = { "a.txt": numbered(60, { 30: "bug_one" }), "b.txt": numbered(60, { 5: "smell_one", 50: "old news" }) };
  const scene = await pullScene(BASE, { files });
  const { forge, pull } = scene;

  const first = await scene.review(["--comment", "--fail-on", "block"]);
  expect(first.exitCode, first.stderr).toBe(3);
  expect(first.json.posted.event).toBe("request-changes");
  expect(pull.lineComments.map(({ path, line }) => `${path}:${line}`)).toEqual(["a.txt:30", "b.txt:5"]);

  // The same head: from this clone's store, and in another clone from the ledger.
  for (const clone of [scene.clone, forge.clone({ depth: 1 })]) {
    const again = await scene.review(["--comment", "--fail-on", "block"], clone.root);
    expect([again.exitCode, again.asked.length, again.json.usage.requests], again.stderr).toEqual([3, 0, 0]);
    expect(again.json.id === first.json.id).toBe(clone === scene.clone);
    expect(pull.reviews).toHaveLength(1);
  }

  // A rebase over drift in the same file, seen from a clone that never had the old head.
  forge.repository.pushBase({ "a.txt": `upstream drift\n${numbered(60)}`, "c.txt": "bug_upstream\n" });
  pull.rebase();
  const rebased = await scene.review([], forge.clone().root);
  expect([rebased.json.verdict, rebased.asked.length], rebased.stderr).toEqual(["block", 0]);
  expect(rebased.json.findings[0].locations[0].line).toBe(31);

  // The fix: only it is read, and a new suggestion on old code is dropped.
  pull.push({ "a.txt": `upstream drift\n${numbered(60, { 30: "mended properly" })}` });
  const late = claim("b.txt", "old news", { severity: "suggestion" });
  scene.script = (seen) => {
    if (isRuling(seen)) return ruleEarlier(seen, { ruling: "fixed", path: "a.txt", quote: "mended properly" });
    return seen.role === "finder" ? { findings: [late] } : undefined;
  };
  const fixed = await scene.review(["--comment"]);
  expect(rulings(fixed), fixed.stderr).toEqual({ bug_one: "fixed", smell_one: "standing" });
  expect(fixed.json.discarded).toMatchObject([{ stage: "round" }]);
  expect(fixed.json.files.map(({ coverage }) => coverage)).toEqual(["read", "read"]);
  expect(fixed.asked.filter(isRuling).map(({ lens }) => lens.includes("smell_one"))).toEqual([false]);
  expect(fixed.asked.map(({ shared }) => shared).join()).not.toMatch(/\+upstream drift|bug_upstream|\+old news/);
  expect(pull.lineComments.map(({ resolved }) => resolved)).toEqual([true, false]);
  expect(ledgerOf(pull.reviews[1])).toMatchObject({ round: 2, commit: pull.head, verdict: "ship", event: "comment" });

  // Rulings count only from people with write access, and the author's never yields an approval.
  const smell = fixed.json.findings.find(({ summary }) => summary === "smell_one").id;
  const ruledBy = async (login) => {
    pull.comment(login, `Thanks.\r\n/onus dismiss ${smell} it is meant`);
    const result = await scene.review(["--comment"]);
    expect(result.asked).toEqual([]);
    return [result.json.findings.find(({ id }) => id === smell).status, pull.reviews.at(-1).state];
  };
  expect(await ruledBy("stranger")).toEqual(["open", "COMMENTED"]);
  expect(await ruledBy("author")).toEqual(["dismissed", "COMMENTED"]);
  expect(await ruledBy("maintainer")).toEqual(["dismissed", "APPROVED"]);

  // A full review raises it again, and it stays dismissed.
  scene.script = () => undefined;
  const full = await scene.review(["--comment", "--fresh"], forge.clone().root);
  expect(full.json.findings).toMatchObject([{ id: smell, status: "dismissed" }]);
  expect(pull.lineComments).toHaveLength(2);
});
