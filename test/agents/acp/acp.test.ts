import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { acpRunner } from "../../../src/agents/runners/acp/acp.ts";
import { shellWord } from "../../../src/core/text.ts";
import { shop } from "../../review/publishing/shop.ts";
import { onus } from "../../support/cli.ts";
import { claim, defaultAnswer } from "../../support/model.ts";

async function standIn(script) {
  const prompts = [];
  const server = createServer(async (request, response) => {
    prompts.push(await json(request));
    response.end(JSON.stringify(await script(prompts.at(-1), prompts)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const agent = fileURLToPath(new URL("stand-in-agent.mjs", import.meta.url));
  return {
    prompts,
    command: [process.execPath, agent, `http://127.0.0.1:${server.address().port}`].map(shellWord).join(" "),
  };
}

const call = (tool, input) => ({ text: `Here you go:\n\`\`\`json\n${JSON.stringify([{ tool, input }])}\n\`\`\`` });

/** In a container with no init, a killed orphan stays as a zombie. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
const hasEnded = (pid) => expect.poll(() => isRunning(pid), { timeout: 10_000 }).toBe(false);

test("an agent reviews through our tools, away from the tree, and is refused all else", async () => {
  const { command, prompts } = await standIn(({ prompt, sessionId }, all) => {
    const [opening] = all.filter((other) => other.sessionId === sessionId);
    if (prompt === opening.prompt) return call("read", { path: "tax.js" });
    return call("answer", defaultAnswer("finder", opening.prompt, [claim("tax.js", "return amount * 0.2;")]));
  });
  const { root } = shop();
  const run = await onus(root, ["review", "--json", "--effort", "low", "--no-run", "--model", `acp:${command}`]);
  expect(run.json, run.stderr).toMatchObject({
    status: "complete",
    findings: [{ locations: [{ path: "tax.js", line: 2 }] }],
  });
  expect(prompts.at(-1).prompt).toMatch(/^Result of read:.*amount \* 0.2/s);
  for (const { mode, files, refusals, pid } of prompts) {
    expect({ mode, files }).toEqual({ mode: "default", files: [".qwen"] });
    expect(refusals).toEqual([{ outcome: { outcome: "selected", optionId: "reject_once" } }, -32601, -32601]);
    await hasEnded(pid);
  }
});

test("an agent that is not installed is refused before any work", async () => {
  const run = await onus(shop().root, ["review", "--model", "acp:no-such-agent --acp"]);
  expect([run.exitCode, run.stderr]).toEqual([1, expect.stringContaining('"no-such-agent" is not on PATH')]);
});

function ask(command, settings = {}) {
  const runner = acpRunner(command, crypto.randomUUID(), { concurrency: 1, ...settings });
  onTestFinished(() => runner.close());
  const task = {
    name: "t",
    role: "r",
    title: "t",
    system: "Count.",
    shared: "",
    lens: "",
    tools: [],
    toolBudget: 0,
    schema: z.object({ n: z.int() }),
  };
  return (signal = new AbortController().signal) =>
    runner.answer(task, { signal, maySpend: () => true, spent() {}, started() {} });
}

test("a refusal, prose and a wrong answer are sent back, a crash costs one task, and a write ends them all", async () => {
  const write = {
    sessionUpdate: "tool_call",
    toolCallId: "2",
    title: "Write a.txt",
    kind: "edit",
    status: "completed",
  };
  const usage = { inputTokens: 900_000, outputTokens: 5, cachedReadTokens: 700 };
  const replies = [
    { update: { ...write, status: "failed" } },
    { text: "Looks fine." },
    call("answer", { n: "one" }),
    {
      text: '{"n": 1}',
      update: { sessionUpdate: "agent_message_chunk", content: { type: "text", text: "" }, _meta: { usage } },
    },
    { die: "Out of memory" },
    { update: write },
  ];
  const { command, prompts } = await standIn(() => replies.shift());
  const answer = ask(command);
  expect(await answer()).toMatchObject({
    kind: "answered",
    answer: { n: 1 },
    usage: { requests: 3, cachedTokens: 700 },
  });
  expect(prompts.slice(1).map(({ prompt }) => prompt)).toEqual([
    expect.stringContaining("are refused"),
    expect.stringContaining("was prose"),
    expect.stringContaining("expected number"),
  ]);
  expect(await answer()).toMatchObject({
    kind: "failed",
    fatal: false,
    error: "The agent stopped (exit 7): Out of memory",
  });
  expect(await answer()).toMatchObject({ kind: "failed", fatal: true, error: expect.stringContaining("Write a.txt") });
  expect(await answer()).toMatchObject({ kind: "failed", fatal: true });
  expect(prompts.map(({ sessions }) => sessions)).toEqual([1, 1, 1, 1, 1, 1]);
});

test("a command that does not speak ACP fails once, and a cancelled task ends its agent", async () => {
  expect(await ask("sleep 60", { requestTimeoutSeconds: 0.2 })()).toMatchObject({
    fatal: true,
    error: expect.stringContaining("speaks ACP"),
  });

  const cancel = new AbortController();
  const { command, prompts } = await standIn(() => new Promise(() => cancel.abort(new Error("Cancelled"))));
  await expect(ask(`${command} with-legacy-modes`)(cancel.signal)).rejects.toThrow("Cancelled");
  expect(prompts[0].mode).toBe("default");
  await hasEnded(prompts[0].pid);
});
