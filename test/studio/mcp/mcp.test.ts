import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { findArtifact, reportArtifactId } from "../../../src/store/artifacts.ts";
import { openWorkspace } from "../../../src/store/workspace.ts";
import { PETS } from "../../checks/contract/specs.ts";
import { CHECKOUT_FLOW, shop } from "../../review/publishing/shop.ts";
import { CLI, onus } from "../../support/cli.ts";
import { startGitHub } from "../../support/github.ts";
import { defaultAnswer } from "../../support/model.ts";

async function connect(cwd, env = {}) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], cwd, env: { ...process.env, ...env } }),
  );
  onTestFinished(() => client.close());
  const text = async (name, input, options?) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, {
      timeout: 170_000,
      ...options,
    });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  };
  return { client, text, call: async (name, input, options?) => JSON.parse(await text(name, input, options)) };
}

test("an agent drives a review to its verdict, and nothing that it passes softens it", async () => {
  const { root } = shop({ "openapi.yaml": PETS }).write({
    "openapi.yaml": PETS.replace("type: integer", "type: string"),
  });
  const { client, call, text } = await connect(root);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).join()).not.toMatch(/approve|decide|dismiss|post/);
  for (const softer of [{ gate: ["build"] }, { trust: true }, { model: "acp:true" }])
    await expect(call("start_review", softer)).rejects.toThrow(/Unrecognized key/);

  const progress = [];
  let view = await call(
    "start_review",
    { effort: "medium", fresh: true },
    { onprogress: ({ message }) => progress.push(message) },
  );
  const review = view.id;
  const [{ id: task }] = view.tasks;
  expect(progress.join()).toContain("find");
  expect(await text("call_task_tool", { task, tool: "read", input: { path: "tax.js" } })).toContain("amount * 0.2");
  expect(await call("answer_task", { task, answer: { receipts: [], findings: [] } })).toMatchObject({
    accepted: false,
  });
  const early = await call("finalize_review", { review });
  expect([early.status, early.verdict, early.tasks.length]).toEqual(["waiting", undefined, view.tasks.length]);

  while (view.status === "waiting") {
    for (const { id, role } of view.tasks) {
      const prompt = await text("get_task", { task: id });
      const answer = defaultAnswer(role === "guide" ? "other" : "finder", prompt);
      expect(await call("answer_task", { task: id, answer })).toMatchObject({ accepted: true });
    }
    view = await call("finalize_review", { review });
  }
  expect(view).toMatchObject({ id: review, verdict: "block", awaitingPerson: [expect.stringContaining("Pet.age")] });
  expect(view.axes).toContainEqual({ axis: "correctness", state: "pass", gated: true });
  await expect(call("finalize_review", { review, verdict: "ship" })).rejects.toThrow(/Unrecognized key/);
  await expect(text("get_task", { task })).rejects.toThrow(/No task/);

  // What it writes reaches the report, with support that Onus found itself.
  const cohort = view.cohorts.find(({ files }) => files.includes("tax.js")).key;
  const forged = {
    ...CHECKOUT_FLOW,
    messages: CHECKOUT_FLOW.messages.map((message) => ({ ...message, support: { path: "a.js", line: 1 } })),
  };
  await text("set_cohort_summary", { review, cohort, summary: "Adds tax." });
  const diagram = await call("add_review_diagram", { review, cohort, diagram: forged });
  expect(diagram.messages.map(({ support }) => support)).toEqual([{ path: "cart.js", line: 3 }, null]);
  await call("finalize_review", { review });
  const { db } = await openWorkspace(root);
  const report = () => findArtifact(db, reportArtifactId(review));
  expect(report().blocks).toEqual(
    expect.arrayContaining([
      { kind: "markdown", text: "Adds tax." },
      { kind: "diagram", diagram },
    ]),
  );

  const own = { review, name: "report", title: "All good", blocks: [{ kind: "diagram", diagram: forged }] };
  expect(await call("publish_artifact", own)).toEqual({ id: reportArtifactId(review), revision: 3 });
  expect((await call("finalize_review", { review })).verdict).toBe("block");
  expect(report()).toMatchObject({ title: "All good", blocks: [{ diagram }] });

  await expect(text("set_cohort_summary", { review, cohort: "nope", summary: "x" })).rejects.toThrow(cohort);
  await expect(call("publish_artifact", { ...own, review: "nope" })).rejects.toThrow(/No review has the id/);
  await expect(
    call("publish_artifact", { ...own, blocks: [{ kind: "table", columns: ["a"], rows: [[]] }] }),
  ).rejects.toThrow(/each row/);
  await expect(
    call("add_review_diagram", { review, cohort, diagram: { ...forged, participants: [{ name: "tax" }] } }),
  ).rejects.toThrow(/does not declare/);

  expect(await text("query_graph", { symbol: "tax", review })).toContain("cart.js:3 in checkout");
  expect((await call("blast_radius", { path: "tax.js" })).dependents).toContainEqual(
    expect.objectContaining({ name: "checkout" }),
  );

  // A person's approval takes effect at once.
  await onus(root, ["decide", view.awaitingPerson[0].split(" ")[0], "approve"]);
  expect(await call("get_review", {})).toMatchObject({ verdict: "ship", awaitingPerson: [] });
});

test("read_round says where the bots stand", async () => {
  const github = await startGitHub({ "a.js": "1\n" });
  onTestFinished(() => github.close());
  const pull = github.openPull({ files: { "a.js": "2\n" } });
  const { call } = await connect(github.clone().root, github.env);
  expect(await call("read_round", { pull: "1", bots: ["coderabbit"] })).toMatchObject({
    head: pull.head,
    bots: [{ state: "silent" }],
  });
  expect(github.writes).toEqual([]);
});
