import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { onus, startOnus } from "../support/cli.ts";
import { startGitHub } from "../support/github.ts";
import { startModel } from "../support/model.ts";
import { startStudio } from "../support/studio.ts";
import { BASE, CHANGE, makeShop } from "./shop.ts";
import { addSnapshot } from "./stored.ts";

const shop = makeShop();
let studio: Awaited<ReturnType<typeof startStudio>>;
let computed: { review: string; [field: string]: ReturnType<typeof JSON.parse> };
beforeAll(async () => {
  // `compute` must leave this model alone; nothing serves it.
  studio = await startStudio(shop.root, { env: { ONUS_MODEL: "openai-compatible/absent" } });
  computed = await studio.call("compute", { run: false });
});
afterAll(() => studio.stop());

const stateOf = ({ axes }, name: string) => axes.find(({ axis }) => axis === name).state;

test("compute gives cohorts and the deterministic axes with no model, and each watch starts with the present value", async () => {
  const { review, cohorts } = computed;
  expect(computed).toMatchObject({ state: "finished", verdict: "block" });
  expect([stateOf(computed, "api-contract"), stateOf(computed, "correctness")]).toEqual(["fail", "unavailable"]);
  expect(cohorts[0]).toMatchObject({ derivation: "graph", files: ["src/price.js", "src/cart.js"] });

  const reaches = (name: string, depth: number) => ({
    nodes: expect.arrayContaining([expect.objectContaining({ name, depth })]),
  });
  const expected = [
    ["cohorts", {}, { cohorts }],
    ["blastRadius", { path: "src/price.js" }, reaches("checkout", 2)],
    ["cohortImpact", { cohort: cohorts[0].key }, reaches("checkout", 1)],
    ["dependencyDiffs", {}, { dependencies: [{ changes: [{ name: "pad", to: "2.0.0", major: true }] }] }],
    ["contractDiffs", {}, { contract: [{ severity: "breaking", path: "/orders" }] }],
    ["ciSignals", {}, { ci: [] }],
    ["visualDiffs", {}, { snapshots: [] }],
    ["axisResults", {}, { verdict: "block" }],
  ] as const;
  for (const [name, input, value] of expected) {
    const answer = await studio.call(name, { review, ...input });
    expect(answer).toMatchObject(value);
    const watch = await studio.watch(`watch${name[0].toUpperCase()}${name.slice(1)}`, { review, ...input });
    expect(await watch.next()).toEqual(answer);
    await watch.close();
  }
});

test("100 watches each get every decision, whether the server or the CLI records it", async () => {
  const { review, contract } = computed;
  const { id } = contract[0];
  const watches = await Promise.all(Array.from({ length: 100 }, () => studio.watch("watchAxisResults", { review })));
  const approved = await studio.call("setContractDecision", { review, id, decision: "approve", reason: "Unused" });
  expect(approved.verdict).toBe("hold");
  await studio.call("setContractDecision", { review, id, decision: "reject" });
  expect((await onus(shop.root, ["decide", id, "approve"])).exitCode).toBe(0);
  for (const watch of watches) {
    const states = [];
    while (states.length < 4) states.push(stateOf(await watch.next(), "api-contract"));
    expect(states).toEqual(["fail", "warn", "fail", "warn"]);
    await watch.close();
  }
});

test("a changed snapshot holds the visual axis until it is approved, and an id of another kind is refused", async () => {
  const { review, contract } = computed;
  const { id, images } = await addSnapshot(shop.root, review);
  expect(stateOf(await studio.call("axisResults", { review }), "visual")).toBe("partial");
  await expect(studio.call("approveVisual", { review, id: contract[0].id })).rejects.toThrow(/404.*no snapshot/);
  expect(stateOf(await studio.call("approveVisual", { review, id }), "visual")).toBe("pass");
  expect(atob((await studio.call("image", { name: images.after })).png)).toMatch(/^.PNG/);
});

test("a review that the CLI runs is followed live, and can be cancelled, while the server writes too", async () => {
  const model = await startModel(() => ({ stall: true }));
  onTestFinished(model.close);
  const { series, files } = await studio.call("change");
  const watch = await studio.watch("watchStatus", { series });
  const cli = startOnus(shop.root, ["review", "--no-run", ...model.flags]);
  const { run } = await watch.until(({ progress }) => progress?.tasks.some(({ state }) => state === "running"));
  await studio.call("setViewed", { series, path: files[0].path, digest: files[0].digest, viewed: true });
  await studio.call("cancel", { review: run.id });
  expect((await watch.until(({ run }) => run.state === "interrupted")).viewed).toHaveLength(1);
  expect((await cli).stdout).toContain("cancelled in the Studio");
  await watch.close();
});

test("committing what was reviewed leaves a review fresh; an edit makes it stale", async () => {
  const { review } = computed;
  shop.commit();
  expect((await studio.call("head", { review })).moved).toBe(false);
  shop.write({ "new.txt": "new\n" });
  expect((await studio.call("head", { review })).moved).toBe(true);
});

test("a pull request is named by repository and number, and its watch follows the head", async () => {
  const github = await startGitHub(BASE);
  const pull = github.openPull({ files: CHANGE, title: "Rework prices" });
  const forPull = await startStudio(github.clone().root, { env: github.env });
  onTestFinished(() => forPull.stop().then(() => github.close()));
  const named = { repository: "acme/widgets", pr: pull.number };
  expect((await forPull.call("openPulls")).pulls).toMatchObject([{ number: 1, title: "Rework prices" }]);

  const first = await forPull.call("compute", { ...named, run: false });
  const watch = await forPull.watch("watchCohorts", named);
  expect(await watch.next()).toMatchObject({ review: first.review, cohorts: first.cohorts });
  const head = pull.push({ "docs/prices.md": "# Prices\n" });
  expect(await forPull.call("head", named)).toEqual({ head, moved: true });
  expect(await forPull.call("compute", { review: first.review, run: false })).toMatchObject({ head });
  const { cohorts } = await watch.until(({ state }) => state === "finished");
  expect(cohorts.flatMap(({ files }) => files)).toContain("docs/prices.md");
  expect(cohorts[0].key).toBe(first.cohorts[0].key);
  await watch.close();
});
