import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { saveArtifact } from "../../src/store/artifacts.ts";
import { runInputs } from "../../src/store/runs.ts";
import { openWorkspace } from "../../src/store/workspace.ts";
import { startGitHub } from "../support/github.ts";
import { claim, startModel } from "../support/model.ts";
import { lacks } from "../support/programs.ts";
import { startStudio } from "../support/studio.ts";
import { expectAccessible, openBrowser } from "./browser.ts";
import { BASE, CHANGE, FAULT, makeShop, SECOND_FAULT } from "./shop.ts";
import { addSnapshot, editFindings } from "./stored.ts";

const MARKUP = "<img src=x class=leak>";

const SUMMARY = `Reworks **prices**. ${MARKUP} ![a](https://example.com/a.png) [b](javascript:b)`;

const FIX = {
  path: "src/cart.js",
  snippet: SECOND_FAULT,
  replacement: "  return items.map((price) => total(price, 0));",
};

// One visit, in order: each test goes on from where the last one left the page.
describe.skipIf(lacks("chromium"))("the page in Chromium", () => {
  const shop = makeShop().write({ [`notes/${MARKUP}.txt`]: `${MARKUP}\nright \u202e left\n` });
  const findings = [
    claim("src/price.js", FAULT, {
      title: `Adds ${MARKUP}`,
      scenario: `A ${MARKUP} in __init__`,
    }),
    claim("src/cart.js", SECOND_FAULT, { title: "Passes the index", severity: "suggestion" }),
  ];
  let finishing = false;
  let model: Awaited<ReturnType<typeof startModel>>;
  let github: Awaited<ReturnType<typeof startGitHub>>;
  let studio: Awaited<ReturnType<typeof startStudio>>;
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  let page: Page;

  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const tab = (name: string) => page.getByRole("tab", { name });
  const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
  const verdict = (name: string) => page.locator(`[data-verdict=${name}]`).waitFor();
  const file = (path: string) => page.locator(`.file[data-path="${path}"]`);
  const confirm = (name: string) => page.getByRole("dialog").getByRole("button", { name }).click();
  const listed = () => page.locator(".rail li");

  async function askAi() {
    await button("Ask AI").click();
    await page.getByLabel("Run the build").uncheck();
    await confirm("Start review");
  }

  beforeAll(async () => {
    model = await startModel((seen) => {
      if (seen.role === "finder") return { findings };
      if (seen.fields.includes("outcomes"))
        return {
          answer: { outcomes: [{ id: /f-\w{8}/.exec(seen.lens)[0], outcome: "fixed", reason: "Done.", edits: [FIX] }] },
        };
      if (seen.role === "other") return finishing ? { answer: { summary: SUMMARY } } : { stall: true };
    });
    github = await startGitHub(BASE);
    studio = await startStudio(shop.root, { args: model.flags, env: github.env });
    browser = await openBrowser();
    page = browser.page;
  });
  afterEach(async () => {
    expect(browser.faults).toEqual([]);
    expect(await page.locator(".leak, [href^=javascript], main img[src^=http]").count()).toBe(0);
  });
  afterAll(() => Promise.all([browser.close(), studio.stop(), model.close(), github.close()]));

  test("Settings indexes the code in place", async () => {
    await page.goto(studio.url);
    await see("No reviews yet");
    expect(page.url()).not.toContain(studio.token);
    await expectAccessible(page, "light");
    await page.getByRole("link", { name: "Settings" }).click();
    await see("Not indexed");
    await button("Index code").click();
    await see("Indexed 3 files");
  });

  test("a change opens on its diff, in cohort order, with no Review tab", async () => {
    await page.getByRole("link", { name: "Onus Studio" }).click();
    await page.getByRole("link", { name: "Uncommitted changes" }).click();
    await file("src/price.js").locator(".added .t-keyword").waitFor();
    expect(await page.locator(".file").first().getAttribute("data-path")).toBe("src/price.js");
    expect(await tab("Review").count()).toBe(0);
    await see("right ‹U+202E› left");

    await file("src/price.js").getByRole("button", { name: "38 unchanged lines" }).click();
    await see("RATE_0");
    await page.keyboard.press("s");
    await page.locator(".split", { hasText: "price - discount" }).filter({ hasText: "price + discount" }).waitFor();
    await page.keyboard.press("j");
    await page.keyboard.press("v");
    await see("1 of 5 viewed");
    await page.reload();
    expect(await file("src/cart.js").getByLabel("Viewed").isChecked()).toBe(true);
    await page.keyboard.press("?");
    await see("Previous file, cohort or finding");
    await page.keyboard.press("Escape");
  });

  test("Ask AI shows live progress; after a kill the page reconnects, and resuming repeats no finished task", async () => {
    await askAi();
    await listed().filter({ hasText: "Passes the index" }).waitFor();
    await see("Write the walkthrough");
    await button("Cancel").waitFor();
    await expectAccessible(page, "dark");

    const finders = () => model.requests.filter(({ role }) => role === "finder").length;
    const before = finders();
    await studio.stop("SIGKILL");
    await see("Reconnecting");
    finishing = true;
    studio = await startStudio(shop.root, studio.again);
    await button("Resume").click();
    await verdict("block");
    expect(finders()).toBe(before);
    await page
      .locator(".artifact .markdown", { hasText: `Reworks prices. ${MARKUP} a b` })
      .locator("strong")
      .waitFor();
    await expectAccessible(page, "light");
  });

  test("findings are read by keyboard, filtered, dismissed in bulk and reopened", async () => {
    await page.keyboard.press("j");
    await page.getByRole("heading", { name: `Adds ${MARKUP}` }).waitFor();
    await page.locator(".finding-detail .marked", { hasText: FAULT }).waitFor();
    await expectAccessible(page, "dark");
    await page.locator(".finding-detail").getByRole("link", { name: "src/price.js:42" }).click();
    await page.locator(".line[data-target] + .inline-finding", { hasText: `A ${MARKUP} in __init__` }).waitFor();
    await expectAccessible(page, "light");

    await tab("Review").click();
    await page.getByLabel("Severity").selectOption("suggestion");
    expect(await listed().count()).toBe(1);
    await page.getByLabel("Severity").selectOption("");
    await page.getByLabel("Select all findings").check();
    await button("Dismiss").click();
    await page.getByLabel("Reason").fill("Intended");
    await confirm("Dismiss");
    await page.getByRole("link", { name: "Correctness: pass" }).waitFor();
    await listed().filter({ hasText: "Passes the index" }).getByRole("link").click();
    await see(/Dismissed by .*: Intended/);
    await button("Reopen").click();
    await page.getByRole("link", { name: "Correctness: warn" }).waitFor();
  });

  test("a finding that starts outside the diff is told in it, and a run that never loaded is no pass", async () => {
    const run = (exitCode, more = {}) => ({ exitCode, output: "", ...more });
    const proof = {
      reproduction: { files: [], command: "node cart.test.js", symptom: "wrong total" },
      head: run(1),
      base: run(0, { neverLoaded: true }),
      fixed: run(0),
    };
    await editFindings(shop.root, (await studio.call("status")).run.id, (finding) => ({
      ...finding,
      locations: [{ path: "src/checkout.js", line: 3, side: "new" }, ...finding.locations],
      evidence: { kind: "proven", trace: "Followed it.", proof },
    }));
    await page.reload();
    await tab("Diff").click();
    await file("src/cart.js").getByLabel("Viewed").uncheck();
    await file("src/cart.js").getByRole("link", { name: "See the proof" }).click();
    await see("Fails at the base");
    await see("Passes with the fix");
    await tab("Diff").click();
    await file("src/cart.js").getByLabel("Viewed").check();
  });

  test("contract changes and snapshots are ruled on, and the verdict follows", async () => {
    await addSnapshot(shop.root, (await studio.call("status")).run.id);
    await tab("Checks").click();
    await page.getByAltText("Button/Primary, after").waitFor();
    await see("1.0.0 → 2.0.0");
    await button("Difference").click();
    await page.getByAltText("Button/Primary, difference").waitFor();
    await button("Slider").click();
    await page.getByRole("slider").waitFor();
    await expectAccessible(page, "light");
    await page.getByRole("region", { name: "API contract" }).getByRole("button", { name: "Approve" }).click();
    await verdict("hold");
    await button("Reject").click();
    await confirm("Reject");
    await verdict("block");
    await page.getByRole("region", { name: "Snapshots" }).getByRole("button", { name: "Undo" }).click();
    await button("Approve").click();
    await page.getByRole("link", { name: "Visual: pass" }).waitFor();
    await page.getByRole("link", { name: "package-lock.json" }).click();
    await file("package-lock.json").getByText('"2.0.0"').waitFor();
  });

  test("a cohort draws its impact; an artifact has revisions, and draws unverified edges dashed", async () => {
    await tab("Cohorts").click();
    await page.locator("svg .box", { hasText: "checkout" }).first().waitFor();

    const review = (await studio.call("status")).run.id;
    const { db } = await openWorkspace(shop.root);
    const ends = [
      { name: "cart", fields: [] },
      { name: MARKUP, fields: [{ name: "id", type: "int" }] },
    ];
    const edge = { from: "cart", to: MARKUP, label: "uses", cardinality: "one-to-many" };
    const edges = [
      { ...edge, support: null },
      { ...edge, support: { path: "src/cart.js", line: 3 } },
    ];
    const diagrams = [
      { kind: "sequence", participants: ends, messages: edges },
      { kind: "entityRelation", entities: ends, relations: edges },
      { kind: "stateMachine", states: ends, initial: "cart", transitions: edges },
    ];
    const artifact = { id: "design", review, title: "Design" };
    saveArtifact(db, { ...artifact, blocks: [{ kind: "table", columns: ["First draft"], rows: [[MARKUP]] }] });
    saveArtifact(db, {
      ...artifact,
      blocks: diagrams.map((diagram) => ({ kind: "diagram", diagram: { ...diagram, title: diagram.kind } })),
    });
    db.close();

    await page.goto(`${studio.origin}/?review=${review}&tab=pr.reviewStudio`);
    await page.getByLabel("Artifact").selectOption("Design");
    for (const { kind } of diagrams) await page.getByRole("img", { name: kind }).waitFor();
    expect([await page.locator(".arrow").count(), await page.locator(".arrow.dashed").count()]).toEqual([7, 3]);
    await page.getByLabel("Revision").selectOption("1");
    await page.getByRole("cell", { name: MARKUP }).waitFor();
  });

  test("a saved layout opens the Review tab, and a moved head offers a new review and clears its file's mark", async () => {
    shop.write({ "src/cart.js": `${CHANGE["src/cart.js"]}export const empty = [];\n` });
    await page.evaluate(() => localStorage.setItem("onus.layout", '{"tab":"pr.reviewStudio"}'));
    await page.goto(`${studio.origin}/?repository=${encodeURIComponent(shop.root)}`);
    await verdict("ship");
    await button("Review what is new").click();
    await page.getByText("This review is stale").waitFor({ state: "detached" });
    const { db } = await openWorkspace(shop.root);
    expect(runInputs(db, (await studio.call("status")).run.id).options.run).toBe("never");
    db.close();
    await tab("Diff").click();
    await see("0 of 5 viewed");
  });

  test("Fix applies a finding to the working tree", async () => {
    await tab("Review").click();
    await listed().filter({ hasText: "Passes the index" }).getByRole("link").click();
    await button("Fix").click();
    await see("Fixed 1 of 1 finding");
    expect(shop.read("src/cart.js")).toContain(FIX.replacement);
    await listed().getByText("Fixed").waitFor();
  });

  test("a pull request shows its bots' round and its CI, and posts one finding after a preview", async () => {
    const pull = github.openPull({ files: CHANGE, title: `Prices ${MARKUP}` });
    pull.comment(
      "chatgpt-codex-connector[bot]",
      `Codex Review: Didn't find any major issues.\n\n**Reviewed commit:** \`${pull.head.slice(0, 10)}\``,
    );
    pull.review("coderabbitai[bot]", {
      body: "**Actionable comments posted: 1**",
      comments: [{ path: "src/cart.js", line: 3, body: "**The index is passed on.**" }],
    });
    github.addCheck(pull.head, {
      name: "tests",
      conclusion: "failure",
      annotations: [{ path: "src/cart.js", line: 3, message: "Wrong total" }],
    });
    await studio.call("addRepository", { path: github.clone().root });
    await page.getByRole("link", { name: "Onus Studio" }).click();
    await page.getByRole("link", { name: "acme/widgets" }).click();
    await page.getByRole("link", { name: `Prices ${MARKUP}` }).click();
    await tab("Bots").click();
    await page.locator(".item", { hasText: "Codex" }).getByText("Clean").waitFor();
    await see("The index is passed on");
    await see("The round is not clean");
    await expectAccessible(page, "dark");

    await askAi();
    await listed().filter({ hasText: "Passes the index" }).getByRole("link").click();
    await button("Post").click();
    await see("with 1 inline comment");
    const posted = () => github.exchanges.filter(({ route }) => /^POST .*reviews$/.test(route));
    expect(posted()).toEqual([]);
    await confirm("Post");
    await see("Posted a review");
    expect(posted()).toMatchObject([{ body: { comments: [{ path: "src/cart.js" }] } }]);
    await tab("Checks").click();
    await page.locator(".item", { hasText: "Wrong total" }).getByRole("link", { name: "src/cart.js:3" }).click();
    await file("src/cart.js").locator("[data-target]").waitFor();
  });

  test("an unknown review is an error state", async () => {
    await page.goto(`${studio.origin}/?review=nothing`);
    await page.getByRole("alert").getByText('No review has the id "nothing"').waitFor();
  });
});
