import { once } from "node:events";
import { createServer } from "node:http";
import { json as readJson } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { onus } from "../support/cli.ts";
import { brokenMean, DIVISION } from "../support/review.ts";

const ANSWER = { receipts: [{ at: "F1", checked: "the division", quote: DIVISION }], findings: [] };

// One streamed tool call in each vendor's format, with 1,000 input tokens of which 900 came from the cache.
const VENDORS = {
  anthropic: {
    key: "ANTHROPIC_API_KEY",
    header: "x-api-key",
    caches: (body) => body.messages[0].content.map((part) => part.cache_control?.type).join() === "ephemeral,",
    events: (name, input) => [
      {
        type: "message_start",
        message: { id: "m", model: "m", role: "assistant", usage: { input_tokens: 100, cache_read_input_tokens: 900 } },
      },
      { type: "content_block_start", index: 0, content_block: { type: "tool_use", id: `t_${name}`, name, input: {} } },
      {
        type: "content_block_delta",
        index: 0,
        delta: { type: "input_json_delta", partial_json: JSON.stringify(input) },
      },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "tool_use" }, usage: { output_tokens: 5 } },
      { type: "message_stop" },
    ],
  },
  openai: {
    key: "OPENAI_API_KEY",
    header: "authorization",
    caches: (body) => Boolean(body.prompt_cache_key) && body.store === false,
    events(name, input) {
      const item = {
        type: "function_call",
        id: `fc_${name}`,
        call_id: `c_${name}`,
        name,
        arguments: JSON.stringify(input),
        status: "completed",
      };
      return [
        { type: "response.output_item.added", output_index: 0, item: { ...item, arguments: "" } },
        { type: "response.output_item.done", output_index: 0, item },
        {
          type: "response.completed",
          response: { usage: { input_tokens: 1000, input_tokens_details: { cached_tokens: 900 }, output_tokens: 5 } },
        },
      ];
    },
  },
  google: {
    key: "GEMINI_API_KEY",
    header: "x-goog-api-key",
    caches: (body) => body.contents[0].parts.length === 2,
    events: (name, args) => [
      {
        candidates: [{ content: { role: "model", parts: [{ functionCall: { name, args } }] }, finishReason: "STOP" }],
        usageMetadata: { promptTokenCount: 1000, cachedContentTokenCount: 900, candidatesTokenCount: 5 },
      },
    ],
  },
};

test.each(Object.entries(VENDORS))(
  "%s: the key, a tool round trip, the cache and the usage",
  async (vendor, { key, header, caches, events }) => {
    const requests = [];
    const server = createServer(async (request, response) => {
      requests.push({ body: await readJson(request), headers: request.headers });
      const reply =
        requests.length === 1 ? events("read", { path: "mean.mjs", before: true }) : events("answer", ANSWER);
      response
        .writeHead(200, { "content-type": "text/event-stream" })
        .end(reply.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close());
    const flags = ["--model", `${vendor}/some-model`, "--base-url", `http://127.0.0.1:${server.address().port}/v1`];
    const { json } = await onus(brokenMean().root, ["review", "--json", "--effort", "low", ...flags], {
      env: { [key]: "test-key" },
    });

    expect(json).toMatchObject({
      errors: [],
      usage: { requests: 2, inputTokens: 2000, cachedTokens: 1800, outputTokens: 10 },
    });
    expect(requests[0].headers[header]).toContain("test-key");
    expect(caches(requests[0].body)).toBe(true);
    expect(JSON.stringify(requests[1].body)).toContain("2\\t  if (list.length === 0)");
    expect(JSON.stringify(requests[0].body)).not.toContain("temperature");
  },
);
