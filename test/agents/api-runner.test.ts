import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { encode } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { onus } from "../support/cli.ts";
import { defaultAnswer } from "../support/model.ts";
import { makeRepository } from "../support/repository.ts";
import { axisStates, brokenMean, findsTheBug, functions, isLineReader, reviewer } from "../support/review.ts";
import { scratchFolder } from "../support/scratch.ts";

function settings(text: string) {
  const home = scratchFolder();
  writeFileSync(join(home, "config.yaml"), text);
  return { ONUS_HOME: home };
}

test.each([
  [
    "wraps its JSON in prose",
    ({ prompt }) => ({ text: `Sure! ${JSON.stringify(defaultAnswer("finder", prompt))} Done.` }),
  ],
  ["returns nothing", () => ({ text: "" })],
  ["is cut off", () => ({ text: '{"receipts": [', finish: "length" })],
  ["does no work", () => ({ answer: { receipts: [], findings: [] } })],
  [
    "invents its quotes",
    () => ({ answer: { receipts: [{ at: "F1", checked: "all", quote: "looks good to me" }], findings: [] } }),
  ],
])("a model that %s is asked three times, and then the review holds and fails", async (_, script) => {
  const model = await reviewer(script);
  const { exitCode, json } = await model.review(brokenMean().root, ["--fail-on", "hold"]);
  expect([exitCode, json.status, json.verdict, axisStates(json).security]).toEqual([1, "failed", "hold", "partial"]);
  expect(model.requests.filter(isLineReader)).toHaveLength(3);
});

test("a model that mends its answer, or cannot call tools but sends bare JSON, is accepted", async () => {
  const model = await reviewer(({ turn, prompt, role }) =>
    turn === 0 ? { text: "Looks fine." } : { text: JSON.stringify(defaultAnswer(role, prompt)) },
  );
  expect((await model.review(brokenMean().root)).json.verdict).toBe("ship");
});

test("a model that never stops calling tools is stopped", async () => {
  const model = await reviewer(() => ({ tool: "list", input: {} }));
  const { exitCode } = await model.review(brokenMean().root, ["--effort", "low"]);
  expect([exitCode, model.requests.length]).toEqual([1, 33]);
});

test("a failed verifier leaves its critical unverified", async () => {
  const model = await reviewer((seen) => (seen.role === "verifier" ? { status: 400 } : findsTheBug(seen)));
  const { exitCode, json } = await model.review(brokenMean().root);
  expect([exitCode, json.verdict, json.findings[0].evidence.kind]).toEqual([1, "hold", "unverified"]);
});

test("a 401 fails at once and names the key without showing it", async () => {
  const model = await reviewer(() => ({ status: 401, message: "Bad key sk-secret" }));
  const { exitCode, stdout, stderr } = await model.review(brokenMean().root, ["--effort", "high"], {
    ONUS_API_KEY: "sk-secret",
  });
  expect([exitCode, model.requests.length, model.requests[0].headers.authorization]).toEqual([
    1,
    1,
    "Bearer sk-secret",
  ]);
  expect(stderr).toContain("Check ONUS_API_KEY");
  expect(stdout + stderr).not.toContain("sk-secret");
});

test("a 429 is waited out, a 500 is retried, and no temperature is sent", async () => {
  const times: number[] = [];
  const model = await reviewer(({ body }) => {
    times.push(Date.now());
    if ("temperature" in body) return { status: 400 };
    return [{ status: 429, headers: { "retry-after": "1" } }, { status: 500 }][times.length - 1];
  });
  expect((await model.review(brokenMean().root, ["--effort", "low"])).exitCode).toBe(0);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
});

test("a stalled model is given up", async () => {
  const model = await reviewer(() => ({ stall: true }));
  const { exitCode, json } = await model.review(
    brokenMean().root,
    ["--effort", "low"],
    settings("requestTimeoutSeconds: 0.1"),
  );
  expect([exitCode, json.errors[0]]).toEqual([1, expect.stringContaining("sent nothing")]);
});

test("one request warms the cache, then the rest fan out within the bound", async () => {
  let open = 0;
  const opens: number[] = [];
  const model = await reviewer(async () => {
    opens.push(++open);
    await sleep(300);
    open--;
  });
  await model.review(brokenMean().root, [], settings("concurrency: 2"));
  expect([opens[1], Math.max(...opens)]).toEqual([1, 2]);
});

test("prompts are split to fit the window that Ollama reports", async () => {
  const routes = { "/api/generate": {}, "/api/ps": { models: [{ name: "small:latest", context_length: 4096 }] } };
  const model = await reviewer(undefined, { routes });
  const repo = makeRepository({ "a.txt": "a\n" }).write({ "many.mjs": functions(100) });
  const env = { OLLAMA_HOST: new URL(model.url).host };
  const { json } = await onus(repo.root, ["review", "--json", "--effort", "low", "--model", "ollama/small"], { env });
  expect([json.status, json.files[0].coverage]).toEqual(["complete", "read"]);
  expect(model.requests.flatMap(({ shared }) => shared.match(/^\+export/gm))).toHaveLength(100);
  for (const { body } of model.requests) expect(encode(JSON.stringify(body)).length).toBeLessThan(3500);
});

test("a prompt that the server calls too long is halved; a line that fits nowhere stays unread", async () => {
  const model = await reviewer(({ shared }) =>
    shared.match(/^\+/gm)?.length > 150 ? { status: 400, message: "maximum context length exceeded" } : undefined,
  );
  const repo = makeRepository({ "a.txt": "a\n" }).write({
    "many.mjs": functions(100),
    "wide.txt": `${"word ".repeat(200_000)}\n`,
  });
  const { json } = await model.review(repo.root);
  expect(json.files.map(({ coverage }) => coverage)).toEqual(["read", "unread"]);
  expect([json.status, json.verdict]).toEqual(["complete", "hold"]);
});

test("tools stay inside the reviewed tree, and say when they shorten a result", async () => {
  const calls = [
    [
      "read",
      { path: "many.mjs" },
      /\[Onus shortened this result\. The file has 2000 lines; read on with from=\d+\.\]$/,
    ],
    ["read", { path: "mean.mjs", from: 2, to: 2, before: true }, /^2\t {2}if \(list.length/],
    ["read", { path: "../../etc/hostname" }, /No such file/],
    ["read", { path: ".git/config" }, /No such file/],
    ["read", {}, /Bad input/],
    ["search", { pattern: "value \\+ 49\\d;" }, /^many.mjs:1962: {2}return value \+ 490;/],
    ["search", { pattern: "(" }, /search failed/],
    ["search", { pattern: "root", path: "/etc" }, /search failed/],
    ["list", {}, /^many.mjs\nmean.mjs$/],
    ["graph", { symbol: "mean" }, /mean.mjs:1/],
    ["write", {}, /no tool named "write"/],
  ];
  const repo = brokenMean().write({ "many.mjs": functions(500) });
  repo.git("add", "many.mjs");
  repo.git("commit", "--quiet", "-m", "Add many");
  const model = await reviewer(({ turn }) => calls[turn] && { tool: calls[turn][0], input: calls[turn][1] });
  await model.review(repo.root, ["--effort", "low"]);
  expect(model.requests.slice(1).map(({ last }) => last)).toEqual(
    calls.map(([, , result]) => expect.stringMatching(result)),
  );
});
